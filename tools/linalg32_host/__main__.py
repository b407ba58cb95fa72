import sys

from linalg32_host.cli import main

sys.exit(main())
