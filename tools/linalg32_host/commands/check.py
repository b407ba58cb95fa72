"""`linalg32 check`: run one operation on the user's matrix, and compare with numpy."""

import argparse
from pathlib import Path

import numpy as np

from linalg32_host import accuracy
from linalg32_host.charts import new_figure
from linalg32_host.check import plot
from linalg32_host.check.delimited import Layout
from linalg32_host.check.matrix_file import read_matrix
from linalg32_host.check.numerals import MARKS
from linalg32_host.check.operations import OPERATIONS
from linalg32_host.commands.options import add_board_options, open_chosen_board
from linalg32_host.errors import BoardError, UserError
from linalg32_host.link import DEFAULT_SECONDS, Board
from linalg32_host.link.stopwatch import Stopwatch
from linalg32_host.variants import variants

# Generous, for an emulator on a busy computer: the time-out only has to end a hang.
SECONDS_PER_STEP = {"native": 2e-5, "python": 1e-2}


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a count")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help=".npy, Matrix Market or delimited text")
    parser.add_argument("--op", choices=OPERATIONS, default="svd", help="default: svd")
    parser.add_argument(
        "--rhs", type=Path, metavar="FILE", help="b for solve and lstsq (default: the last column)"
    )
    parser.add_argument("--plot", action="store_true", help="draw the spectrum and convergence")
    parser.add_argument("--plot-file", type=Path, metavar="FILE", help="default: NAME-check.png")
    add_board_options(parser)
    text = parser.add_argument_group("delimited text", "needed only when a message asks for them")
    text.add_argument("--skip-rows", type=_count, metavar="N", help="lines above the numbers")
    text.add_argument("--skip-columns", type=_count, metavar="N", help="columns left of them")
    text.add_argument("--decimal", choices=MARKS, metavar="MARK", help="the decimal mark: . or ,")


def run(args: argparse.Namespace) -> int:
    inputs = _read_inputs(args)
    figure = new_figure(9, 3.6) if args.plot or args.plot_file else None
    m, n = inputs["a"].shape
    timeout = DEFAULT_SECONDS + SECONDS_PER_STEP[args.backend] * m * n * min(m, n)
    with open_chosen_board(args) as board:
        print(f"{args.op} on the {board.backend} backend; {board.firmware}")
        try:
            accurate = _check(board, args.op, inputs, timeout)
            if figure:
                values, left = plot.convergence(board, args.op.startswith("eig"), timeout)
                path = args.plot_file or Path(f"{args.file.stem}-check.png")
                expected = np.linalg.svd(inputs["a"].astype(float), compute_uv=False)
                plot.draw(figure, path, values, expected, left)
                print(f"The plot is in {path}")
        except BoardError as error:
            raise _explained(error, board, args.op) from error
    return 0 if accurate else 1


def _read_inputs(args: argparse.Namespace) -> dict[str, np.ndarray]:
    a = _read(args.file, Layout(args.skip_rows, args.skip_columns, args.decimal))
    if not OPERATIONS[args.op].has_right_side:
        if args.rhs:
            raise UserError(f"{args.op} has no right-hand side: use --op solve or --op lstsq")
        return {"a": a}
    if args.rhs:
        b = _read(args.rhs, Layout(decimal=args.decimal))
        return {"a": a, "b": b.ravel() if 1 in b.shape and b.size == len(a) else b}
    if a.shape[1] == 1 or (args.op == "solve" and a.shape[1] != len(a) + 1):
        raise UserError(f"{args.op} needs b: add it as a last column, or pass --rhs FILE")
    print("b is the last column")
    return {"a": a[:, :-1], "b": a[:, -1]}


def _read(path: Path, layout: Layout) -> np.ndarray:
    values, notes = read_matrix(path, layout)
    print("; ".join([f"{path}: {len(values)}x{values.shape[1]}", *notes]))
    return values


def _check(board: Board, name: str, inputs: dict[str, np.ndarray], timeout: float) -> bool:
    operation, stopwatch = OPERATIONS[name], Stopwatch(board)
    for variable, values in inputs.items():
        board.put(variable, values)
    call = f"la.{name}({', '.join(inputs)})"
    answer = board.get(call, timeout)  # this also loads the modules, which is then not timed
    reading = stopwatch.measure("pass", call, list(inputs), 1, timeout)
    parts = answer if isinstance(answer, tuple) else [answer]
    results = dict(zip(operation.results, parts, strict=False))  # of lstsq's four, x alone

    with np.printoptions(precision=7, threshold=100, linewidth=100):
        for label, values in results.items():
            print(f"\n{label} =\n{values}")
    print()
    if operation.reference:
        expected = operation.reference(*(values.astype(float) for values in inputs.values()))
        error = np.abs(results[operation.compared] - expected).max() / (np.abs(expected).max() or 1)
        print(f"{operation.compared} differs from numpy's by {error:.1e} of its largest entry")
    ratios = getattr(accuracy, name)(*inputs.values(), *results.values())
    accurate = accuracy.worst(ratios) <= accuracy.LIMIT
    listed = ", ".join(f"{label} {ratio:.2f}" for label, ratio in ratios.items() if ratio)
    verdict = "within" if accurate else "OVER"
    print(f"Error ratios, {verdict} the limit of {accuracy.LIMIT:g}: {listed or 'all 0'}")

    clocks = sorted(
        {v.clock_mhz for v in variants().values()} if board.emulated else {stopwatch.megahertz}
    )
    times = ", ".join(f"{reading.cycles / mhz / 1000:,.3f} ms at {mhz} MHz" for mhz in clocks)
    print(f"Cycles: {reading.cycles:,}{' modelled' if board.emulated else ''} ({times})")
    heap = (
        "more than is free, in temporaries"
        if reading.allocated is None
        else f"{reading.allocated:,} bytes"
    )
    print(f"Heap allocated: {heap}")
    return accurate


def _explained(error: BoardError, board: Board, name: str) -> UserError:
    if error.kind != "MemoryError":
        return UserError(f"{name} refuses this matrix: {error}")
    with_psram = variants()["octal"].heap_kb
    advice = f"--heap {with_psram} emulates PSRAM" if board.emulated else "use a board with PSRAM"
    return UserError(f"{name} of this matrix does not fit in the board's heap: {advice}")
