"""The `linalg32` command."""

import argparse
import importlib
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version

from linalg32_host.errors import UserError

# Each is a module in commands/, imported only when it is asked for.
COMMANDS = {
    "run": "run a script on a board, with the library and your modules in place",
    "repl": "open a board's REPL, with the library and your modules in place",
    "flash": "write MicroPython to an ESP32-S3",
    "install": "install the library on a board",
    "check": "try your own matrix on a board and compare with numpy",
    "bench": "time the library on a board, against its budgets and Eigen",
    "demo": "decompose a matrix on a board and compare with numpy",
}
INTERRUPTED, BROKEN_PIPE = 130, 141


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="linalg32", description="Float32 linear algebra for MicroPython on the ESP32-S3."
    )
    parser.add_argument("--version", action="version", version=version("linalg32"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            module = importlib.import_module(f"linalg32_host.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        return args.run(args)
    except UserError as error:
        print(f"linalg32: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("linalg32: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as in `linalg32 run ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE


def program() -> int:
    """`main` as a process of its own, which tidies the board when it is told to end, too."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return main()
