"""Time a statement on a board: the host's half of on_board/stopwatch.py."""

from collections.abc import Sequence
from typing import NamedTuple

from linalg32_host.link import Board
from linalg32_host.link.on_board import source_of

TICKS_PERIOD = 1 << 30  # time.ticks_cpu() wraps every few seconds


class Reading(NamedTuple):
    cycles: int
    allocated: int | None  # bytes; None if the statement filled the heap and was collected


class Stopwatch:
    def __init__(self, board: Board) -> None:
        board.exec(source_of("stopwatch"))
        self.board = board
        self.megahertz = board.get("__import__('machine').freq()") // 1_000_000

    def measure(
        self,
        setup: str,
        statement: str,
        names: Sequence[str],
        runs: int,
        timeout: float,
        collecting: bool = False,
    ) -> Reading:
        """The last of `runs` runs. `names` are the board's globals that the code uses.

        Unless `collecting`, the collector is off for as long as the heap lasts.
        """
        call = f"measure({setup!a}, {statement!a}, {list(names)!a}, {runs}, {collecting})"
        ticks, microseconds, allocated = self.board.get(call, timeout)
        return Reading(unwrapped(ticks, microseconds * self.megahertz), allocated)


def unwrapped(ticks: int, estimate: int) -> int:
    return ticks + round((estimate - ticks) / TICKS_PERIOD) * TICKS_PERIOD
