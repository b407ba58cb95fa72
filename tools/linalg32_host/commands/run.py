"""`linalg32 run`"""

import argparse
import os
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
from linalg32_host.link.board_files import BoardFiles
from linalg32_host.link.connection import CTRL_D, Connection
from linalg32_host.link.project import modules_named, names_imported_by, read_bytes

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
    parser.add_argument(
        "--data",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a file that the virtual board starts with; repeat it for more",
    )
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="a MicroPython file")


def run(args: argparse.Namespace) -> int:
    if args.profile and args.port != "virtual":
        raise UserError("--profile counts the virtual board's cycles: add --port virtual")
    if args.data and args.port != "virtual":
        raise UserError("--data is for the virtual board: give a real one files with `mpremote cp`")
    if args.timeout is not None and not args.timeout > 0:
        raise UserError(f"--timeout must be above 0, not {args.timeout:g}")
    source = read_script(args.script)
    data = {place_of(path, args.script.parent): read_bytes(path) for path in args.data}
    modules = modules_named(names_imported_by(source), [args.script.parent])
    with open_chosen_board(args, profiled=args.profile) as board:
        for place, content in data.items():
            BoardFiles(board.connection).write(place, content)
        board.provide(modules)
        path = board.keep_file("script.py", source)
        board.reset(bare=True)
        with profile_printed(board) if args.profile else nullcontext():
            board.start(LAUNCHER.format(path=path))
            try:
                follow(board.connection, args.timeout)
            except BoardError as error:
                traceback = board.with_host_paths(error.traceback)
                traceback = traceback.replace(f'"{path}"', f'"{args.script}"')
                return report(error, traceback + hint(error, board))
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
        return read_bytes(path).decode("utf-8-sig").encode()
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text: save it as UTF-8") from None


def place_of(file: Path, project: Path) -> str:
    """A file's path on the board: as it is from the script's folder, or else its bare name."""
    file, project = Path(os.path.abspath(file)), Path(os.path.abspath(project))
    return f"/{file.relative_to(project) if file.is_relative_to(project) else file.name}"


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


def hint(error: BoardError, board: Board) -> str:
    if error.message == "no module named 'numpy'":
        return "linalg32: on a board, write `from linalg32 import numpy as np`\n"
    if board.emulated and error.kind == "OSError" and error.message.endswith("ENOENT"):
        return "linalg32: the virtual board starts with no files but those given with --data\n"
    return ""


def report(error: BoardError, traceback: str) -> int:
    if error.kind != "SystemExit":
        lines = traceback.splitlines(keepends=True)
        sys.stderr.writelines(line for line in lines if not line.startswith('  File "<stdin>"'))
    elif error.message.isdigit():
        return min(int(error.message), 255)
    else:
        print(error.message, file=sys.stderr)
    return 1
