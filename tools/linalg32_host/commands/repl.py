"""`linalg32 repl`"""

import argparse
import math
import sys
from pathlib import Path

from mpremote.main import State
from mpremote.repl import do_repl

from linalg32_host.commands.options import add_board_options, open_chosen_board
from linalg32_host.commands.run import read_script
from linalg32_host.errors import LinkError, UserError
from linalg32_host.link.project import Modules, all_modules, modules_named, names_imported_by

MOST_UNASKED_KB = 256  # half a minute through a UART
PLAIN_REPL = argparse.Namespace(
    escape_non_printable=False, capture=None, inject_code=None, inject_file=None
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument(
        "project",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="a folder whose modules can be imported, or a script, for itself and those that it "
        "imports (default: this folder)",
    )


def run(args: argparse.Namespace) -> int:
    if not sys.stdin.isatty():
        raise UserError("the REPL needs a terminal: to run a file, use `linalg32 run`")
    modules = chosen_modules(args.project)
    with open_chosen_board(args) as board:
        board.provide(modules)
        board.reset(bare=True)
        board.exec("import linalg32 as la")
        print(f"linalg32 is imported as la, on the {board.backend} backend")
        if modules.sources:
            print(f"You can import {', '.join(modules.top_names())}")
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


def chosen_modules(path: Path | None) -> Modules:
    if path and not path.is_dir():
        return modules_named({path.stem, *names_imported_by(read_script(path))}, [path.parent])
    modules = all_modules(path or Path(), math.inf if path else 1024 * MOST_UNASKED_KB)
    if modules is None:
        print(
            f"This folder has over {MOST_UNASKED_KB} kB of modules, so none is sent. "
            "To import some, name a script or a folder: linalg32 repl main.py"
        )
    return modules or Modules()
