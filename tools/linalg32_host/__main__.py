import sys

from linalg32_host.cli import program

sys.exit(program())
