"""Options that several sub-commands share."""

import argparse
from contextlib import AbstractContextManager

from linalg32_host.emulators.virtual_board import DEFAULT_HEAP_KB
from linalg32_host.errors import UserError
from linalg32_host.link import BACKENDS, Board, open_board


def add_port(parser: argparse.ArgumentParser, default: str = "auto") -> None:
    parser.add_argument(
        "--port",
        default=default,
        help="a serial device, 'auto' for the one board that is plugged in, or 'virtual' "
        "(default: %(default)s)",
    )


def add_board_options(parser: argparse.ArgumentParser, default_port: str = "auto") -> None:
    add_port(parser, default_port)
    parser.add_argument("--backend", choices=BACKENDS, default="native", help="default: native")
    parser.add_argument(
        "--heap",
        type=int,
        metavar="KB",
        help=f"the virtual board's heap (default: {DEFAULT_HEAP_KB})",
    )


def open_chosen_board(
    args: argparse.Namespace, profiled: bool = False
) -> AbstractContextManager[Board]:
    if args.heap is not None and args.port != "virtual":
        raise UserError("--heap sizes the virtual board only: drop it, or add --port virtual")
    return open_board(args.port, args.backend, args.heap, profiled=profiled)
