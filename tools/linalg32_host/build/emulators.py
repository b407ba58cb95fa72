"""The last step of `make setup`: put both emulated boards in the cache."""

import sys

from linalg32_host.build.qemu import qemu
from linalg32_host.build.virtual_board import build_firmware, build_plugin
from linalg32_host.emulators.unix_board import unix_interpreter
from linalg32_host.errors import UserError


def main() -> str | None:
    try:
        qemu()
        build_plugin()
        build_firmware()
    except UserError as error:
        return str(error)
    try:
        unix_interpreter()
    except UserError as error:
        print(f"Tests on the second interpreter will be skipped. {error}", file=sys.stderr)
    return None


if __name__ == "__main__":
    sys.exit(main())
