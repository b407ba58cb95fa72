"""Whole programs and single calls: means over a loop, garbage collection included."""

import re
import sys
from collections.abc import Callable, Sequence
from statistics import median

from linalg32_host.bench import eigen_programs, programs
from linalg32_host.bench.budgets import CALLS
from linalg32_host.bench.inputs import Problem, inputs
from linalg32_host.bench.results import CallTiming, ProgramTiming, Results
from linalg32_host.bench.runner import TIMEOUT_SECONDS, put_matrix
from linalg32_host.errors import BoardError, BoardRestarted, BoardTimeout
from linalg32_host.link import Board, open_board
from linalg32_host.link.stopwatch import Stopwatch

HEAP_KB = 200
REPEATS = 200
CALL_SIZES = (3, 8)
# What the single calls refer to. Each is made only if it is named, to keep the heap as a user's is.
_OPERANDS = {
    "A": "a",
    "B": "b",
    "C": "la.ones((2, 2))",
    "v": "y",
    "x": "la.zeros(len(a))",
    "lists": "a.tolist()",
    "svd": "la.SVD(*a.shape)",
    "lu": "la.LU(len(a))",
}
_INPUTS = ["a", "b", "y", "sym", "spd"]


def load_program(board: Board, name: str) -> None:
    """Afterwards the board has `step` and `arguments`, and nothing else of another program."""
    board.reset()
    board.exec(programs.source(name))
    board.exec("from linalg32 import numpy as np\nstep, arguments = make(np)", TIMEOUT_SECONDS)


def time_programs(port: str, names: Sequence[str], with_eigen: bool, results: Results) -> None:
    with open_board(port, "native", HEAP_KB) as board:
        can_plan = board.get("hasattr(la, 'plan')")
        for name in names:
            print(f"Timing the program {name}", file=sys.stderr)
            written = _noting_errors(results, name, _step_cycles, board, name, False)
            if written is None:
                continue
            planned = None
            if can_plan:
                planned = _noting_errors(
                    results, f"{name} as la.plan", _step_cycles, board, name, True
                )
            eigen = eigen_programs.cycles(name) if with_eigen else None
            results.programs[name] = ProgramTiming(written, planned, eigen)


def time_calls(
    port: str, calls: Sequence[tuple[str, int]], seeds: Sequence[int], results: Results
) -> None:
    with open_board(port, "native", HEAP_KB) as board:
        print("Timing single calls", file=sys.stderr)
        for call, n in calls:
            plan = CALLS[call].plan
            used = seeds if plan or "eigh" in call else seeds[:1]  # the others do fixed work
            cycles, plan_cycles = (
                _noting_errors(results, f"{text}, n = {n}", _call_cycles, board, text, n, used)
                if text
                else None
                for text in (call, plan)
            )
            if cycles is not None:
                results.calls[call, n] = CallTiming(cycles, plan_cycles)


def _noting_errors(
    results: Results, subject: str, measure: Callable[..., int], *arguments: object
) -> int | None:
    try:
        return measure(*arguments)
    except (BoardError, BoardRestarted, BoardTimeout, programs.Disagreement) as error:
        results.errors[subject] = str(error)
        return None


def _step_cycles(board: Board, name: str, as_plan: bool) -> int:
    load_program(board, name)
    # Named one by one, since a call with * allocates.
    names = "".join(f"x{i}, " for i in range(board.get("len(arguments)")))
    function = "la.plan(step, *arguments)" if as_plan else "step"
    setup, call = f"{names}= arguments; f = {function}", f"f({names})"
    cycles = _mean(board, setup, call, ["step", "arguments"], programs.STEPS, as_plan)
    programs.require_agreement(name, "linalg32", programs.STEPS + 1, board.get("arguments[0]"))
    return cycles


def _call_cycles(board: Board, call: str, n: int, seeds: Sequence[int]) -> int:
    named = set(re.findall(r"(?<![.\w])\w+", call))
    setup = "; ".join(["pass", *(f"{x} = {_OPERANDS[x]}" for x in _OPERANDS if x in named)])
    board.reset()
    means = []
    for seed in seeds:
        values = inputs(Problem(n), seed)
        for name in _INPUTS:
            put_matrix(board, name, values[name])
        means.append(_mean(board, setup, call, _INPUTS, REPEATS))
    return round(median(means))


def _mean(
    board: Board, setup: str, call: str, names: list[str], count: int, locked: bool = False
) -> int:
    """Less the empty loop. One call comes first, to load what it needs."""
    stopwatch = Stopwatch(board)

    def total(first: str, body: str) -> int:
        loop = f"for _ in range({count}): {body}"
        if locked:
            loop = f"heap_lock()\ntry:\n {loop}\nfinally:\n heap_unlock()"
            first += "\nfrom micropython import heap_lock, heap_unlock"
        return stopwatch.measure(first, loop, names, 1, TIMEOUT_SECONDS, collecting=True).cycles

    return round((total(f"{setup}\n{call}", call) - total("pass", "pass")) / count)
