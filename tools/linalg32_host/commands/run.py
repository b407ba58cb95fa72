"""`linalg32 run`"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from linalg32_host.commands.options import add_board_options, open_chosen_board
from linalg32_host.emulators.breakdown import Breakdown
from linalg32_host.emulators.profile import Profile
from linalg32_host.emulators.virtual_board import VirtualBoard
from linalg32_host.errors import BoardError, BoardRestarted, BoardTimeout, UserError
from linalg32_host.link import Board
from linalg32_host.link.connection import CTRL_D, Connection
from linalg32_host.link.project import modules_named, names_imported_by

SECONDS_TO_STOP = 3
PROFILE_HEADING = "Modelled cycles on the virtual board, which is not an ESP32-S3 chip:"
# The raw REPL swallows SystemExit, so its value travels in an ordinary exception of that name.
LAUNCHER = """\
try:
 execfile({path!a})
except SystemExit as error:
 if error.value: raise type('SystemExit', (Exception,), {{}})(error.value)
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="default: no limit")
    parser.add_argument(
        "--profile", action="store_true", help="say where the cycles went; virtual board only"
    )
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="a MicroPython file")


def run(args: argparse.Namespace) -> int:
    if args.profile and args.port != "virtual":
        raise UserError("--profile counts the virtual board's cycles: add --port virtual")
    source = read_script(args.script)
    modules = modules_named(names_imported_by(source), [args.script.parent])
    with open_chosen_board(args, profiled=args.profile) as board:
        board.provide(modules)
        path = board.keep_file("script.py", source)
        board.reset(bare=True)
        with profile_printed(board) if args.profile else nullcontext():
            board.start(LAUNCHER.format(path=path))
            try:
                follow(board.connection, args.timeout)
            except BoardError as error:
                traceback = board.with_host_paths(error.traceback)
                return report(error, traceback.replace(f'"{path}"', f'"{args.script}"'))
    return 0


@contextmanager
def profile_printed(board: Board) -> Iterator[None]:
    """It is printed however the script ends, since a control loop ends only by Ctrl-C."""
    assert isinstance(board.device, VirtualBoard)
    before: Profile | None = board.device.profile()
    try:
        yield
    except BoardRestarted:  # the counts went with it
        before = None
        raise
    finally:
        if before:
            print(
                f"\n{PROFILE_HEADING}\n{Breakdown(before, board.device.profile())}", file=sys.stderr
            )


def read_script(path: Path) -> bytes:
    try:
        return path.read_text(encoding="utf-8-sig").encode()
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text: save it as UTF-8") from None


def follow(connection: Connection, timeout: float | None) -> None:
    held = bytearray()

    def show(byte: bytes) -> None:
        held.extend(byte.replace(CTRL_D, b""))
        # A carriage return waits, in case it is half of the board's line ending.
        if byte in (CTRL_D, b"\n") or not (byte == b"\r" or connection.has_more_output()):
            text = held.replace(b"\r\n", b"\n")
            held.clear()  # first, or Ctrl-C during the write would print it twice
            sys.stdout.buffer.write(text)
            sys.stdout.buffer.flush()

    try:
        connection.wait(timeout, show)
    except BoardTimeout:
        if timeout is None:
            raise
        raise UserError(f"the script was still running after {timeout:g} s") from None
    except KeyboardInterrupt:
        connection.interrupt()  # so that the script's own clean-up runs
        with suppress(UserError):
            connection.wait(SECONDS_TO_STOP, show)
        raise


def report(error: BoardError, traceback: str) -> int:
    if error.kind != "SystemExit":
        lines = traceback.splitlines(keepends=True)
        sys.stderr.writelines(line for line in lines if not line.startswith('  File "<stdin>"'))
    elif error.message.isdigit():
        return min(int(error.message), 255)
    else:
        print(error.message, file=sys.stderr)
    return 1
