"""Run the benchmark's jobs on a board."""

import ast
import functools
import itertools
import sys
from collections.abc import Sequence
from statistics import median

import numpy as np

from linalg32_host.bench import eigen
from linalg32_host.bench.cases import CASES, Case
from linalg32_host.bench.inputs import Problem, inputs
from linalg32_host.bench.results import Results, Timing, label
from linalg32_host.bench.selection import Job
from linalg32_host.errors import BoardError, BoardRestarted, BoardTimeout
from linalg32_host.link import Board, open_board
from linalg32_host.link.stopwatch import Reading, Stopwatch
from linalg32_host.variants import variants

TIMEOUT_SECONDS = 900
# A short call is timed as the mean of a loop of up to so many calls, and so many cycles.
MOST_REPEATS, LOOP_CYCLES = 20, 1_000_000
_inputs = functools.lru_cache(maxsize=16)(inputs)


def heap_kb(problem: Problem) -> int:
    """That of a board without PSRAM for small problems, then room for 32 matrices more."""
    m, n = problem.dimensions
    plain, largest = variants()["generic"].heap_kb, variants()["octal"].heap_kb
    return plain if m * n <= 256 else min(plain + 32 * 4 * m * n // 1024, largest)


@functools.cache
def input_names(case: Case) -> list[str]:
    tree = ast.parse(f"{case.setup}\n{case.statement}")
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return sorted(used & set(inputs(Problem(2), 0)))


def put_matrix(board: Board, name: str, values: np.ndarray) -> None:
    """The link fills a Matrix through `.data`, after which every call has an array to check."""
    board.put(name, values)
    board.exec(f"{name} = {name}.copy()")


class Trial:
    """One job in a fresh interpreter: allocating costs more with each module that is loaded."""

    def __init__(self, board: Board, job: Job) -> None:
        board.reset()
        self.board, self.job = board, job
        self.stopwatch = Stopwatch(board)
        self._called = False
        self.repeats = 1  # of the last measurement

    def stage(self, seed: int) -> tuple[str, str, list[str]]:
        """Send the inputs. Returns the setup, the statement and the names, for the stopwatch."""
        case, problem = CASES[self.job.case], self.job.problem
        names = input_names(case)
        for name in names:
            put_matrix(self.board, name, _inputs(problem, seed)[name])
        setup = f"m, n = {problem.dimensions}\n{case.setup}"
        return setup, case.statement, names

    def looped(self, statement: str) -> str:
        return f"for _ in range({self.repeats}): {statement}" if self.repeats > 1 else statement

    def measure(self, seed: int) -> Reading:
        """One call alone would pay for a cold look-up cache, and for the allocator's first search
        through a heap that has just been collected. A user's loop does not."""
        # A first run loads the modules; on silicon it also fills the caches.
        runs = 1 if self._called and self.board.emulated else 2
        self._called = True
        setup, statement, names = self.stage(seed)
        once = self.stopwatch.measure(setup, statement, names, runs, TIMEOUT_SECONDS)
        if CASES[self.job.case].repeatable:
            self.repeats = max(1, min(MOST_REPEATS, LOOP_CYCLES // max(once.cycles, 1)))
        if self.repeats == 1:
            return once
        loop, empty = (
            self.stopwatch.measure(first, self.looped(body), names, 1, TIMEOUT_SECONDS, True).cycles
            for first, body in [(f"{setup}\n{statement}", statement), ("pass", "pass")]
        )
        return Reading(round((loop - empty) / self.repeats), once.allocated)


def run_jobs(
    port: str, jobs: Sequence[Job], seeds: Sequence[int], with_eigen: bool, results: Results
) -> None:
    """Add each job's timing to `results` as it completes, so that a broken run keeps its part."""

    def board_for(job: Job) -> tuple[str, int]:
        return job.backend, heap_kb(job.problem) if port == "virtual" else 0

    ordered = sorted(jobs, key=lambda job: (board_for(job), job.problem))
    for (backend, heap), board_jobs in itertools.groupby(ordered, board_for):
        with open_board(port, backend, heap) as board:
            board.start_afresh()
            results.about["Board"] = f"{board.firmware}, {Stopwatch(board).megahertz} MHz"
            for problem, group in itertools.groupby(board_jobs, lambda job: job.problem):
                print(f"Timing {problem} on the {backend} backend", file=sys.stderr)
                for job in group:
                    _run_job(board, job, job.seeds(seeds), with_eigen, results)


def _run_job(
    board: Board, job: Job, seeds: Sequence[int], with_eigen: bool, results: Results
) -> None:
    trial = Trial(board, job)
    try:
        cycles, allocated = zip(*map(trial.measure, seeds), strict=True)
    except (BoardError, BoardRestarted, BoardTimeout) as error:
        if isinstance(error, BoardError) and error.kind == "MemoryError" and not board.emulated:
            results.too_large.append(job)
        else:
            results.errors[label(job)] = str(error)
        return
    peer, peer_cycles = CASES[job.case].eigen, None
    if with_eigen and peer and job.backend == "native" and job.problem.shape == "square":
        peer_cycles = round(median(eigen.cycles(job.problem, seed)[peer] for seed in seeds))
    most = None if None in allocated else max(allocated)
    results.timings[job] = Timing(round(median(cycles)), most, peer_cycles)
