"""`linalg32 repl`"""

import argparse
import sys

from mpremote.main import State
from mpremote.repl import do_repl

from linalg32_host.commands.options import add_board_options, open_chosen_board
from linalg32_host.errors import LinkError, UserError

PLAIN_REPL = argparse.Namespace(
    escape_non_printable=False, capture=None, inject_code=None, inject_file=None
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)


def run(args: argparse.Namespace) -> int:
    if not sys.stdin.isatty():
        raise UserError("the REPL needs a terminal: to run a file, use `linalg32 run`")
    with open_chosen_board(args) as board:
        board.reset(bare=True)
        board.exec("import linalg32 as la")
        print(f"linalg32 is imported as la, on the {board.backend} backend")
        state = State()
        state.transport = board.connection.transport
        with board.connection.plain_port():
            try:
                lost = do_repl(state, PLAIN_REPL)
            except OSError:
                lost = True
        if lost:
            raise LinkError(f"lost the board on {board.connection.port}: check its cable")
    return 0
