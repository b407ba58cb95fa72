"""`linalg32 install`"""

import argparse

from linalg32_host.commands.options import add_port
from linalg32_host.errors import UserError
from linalg32_host.install.installer import Installer
from linalg32_host.link import BACKENDS
from linalg32_host.link.connection import connect


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser)
    parser.add_argument(
        "--backend",
        choices=BACKENDS,
        default="native",
        help="'python' leaves out the native module (default: native, if it works there)",
    )


def run(args: argparse.Namespace) -> int:
    if args.port == "unix":  # its /lib is the host's
        raise UserError("install needs a board: use --port auto, virtual or a serial device")
    with connect(args.port) as connection:
        backend = Installer(connection).install(native=args.backend == "native")
    print(f"Installed in /lib/linalg32. The self-test passed. Backend: {backend}")
    return 0
