"""`linalg32 run`"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from linalg32_host.commands.options import add_board_options, open_chosen_board
from linalg32_host.errors import BoardError, BoardTimeout, UserError
from linalg32_host.link.connection import CTRL_D, Connection

SECONDS_TO_STOP = 3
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
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="a MicroPython file")


def run(args: argparse.Namespace) -> int:
    source = read_script(args.script)
    with open_chosen_board(args) as board:
        path = board.keep_file("script.py", source)
        board.reset(bare=True)
        board.start(LAUNCHER.format(path=path))
        try:
            follow(board.connection, args.timeout)
        except BoardError as error:
            return report(error, path, args.script)
    return 0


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


def report(error: BoardError, path_on_board: str, script: Path) -> int:
    if error.kind != "SystemExit":
        lines = error.traceback.replace(path_on_board, str(script)).splitlines(keepends=True)
        sys.stderr.writelines(line for line in lines if not line.startswith('  File "<stdin>"'))
    elif error.message.isdigit():
        return min(int(error.message), 255)
    else:
        print(error.message, file=sys.stderr)
    return 1
