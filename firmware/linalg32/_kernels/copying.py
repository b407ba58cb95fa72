"""Move entries without looking at them."""

from .._status import ARGUMENT, OK, SHAPE
from .lines import size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def copy_strided(
    m: int,
    n: int,
    source: "Any",
    start: int,
    down: int,
    across: int,
    out: "Any",
    out_start: int,
    out_down: int,
    out_across: int,
) -> int:
    """Copy an m by n block; each side has its first index and its steps down and across."""
    x, y = source.data, out.data
    if not (
        _inside(x, m, n, start, down, across) and _inside(y, m, n, out_start, out_down, out_across)
    ):
        return ARGUMENT
    for i in range(m):
        here, there = start + i * down, out_start + i * out_down
        for j in range(n):
            y[there + j * out_across] = x[here + j * across]
    return OK


def _inside(data: "Any", m: int, n: int, start: int, down: int, across: int) -> bool:
    if None in (m, n, start, down, across) or m < 1 or n < 1:
        return False
    down, across = (m - 1) * down, (n - 1) * across
    lowest = start + min(down, 0) + min(across, 0)
    return lowest >= 0 and start + max(down, 0) + max(across, 0) < len(data)


def transpose(a: "Any", out: "Any") -> int:
    if out.shape != a.shape[1:] + a.shape[:1]:
        return SHAPE
    m, n = size(a)
    return copy_strided(m, n, a, 0, n, 1, out, 0, 1, m)


def copy_block(source: "Any", out: "Any", row: int, col: int) -> int:
    """A vector goes into a matrix as a row, and into a vector from index row + col."""
    if row is None or col is None or row < 0 or col < 0:
        return ARGUMENT
    m, n = ((1,) + source.shape)[-2:]
    height, width = ((1,) + out.shape)[-2:]
    if len(out.shape) == 1:
        row, col = 0, row + col
    if row + m > height or col + n > width:
        return SHAPE
    return copy_strided(m, n, source, 0, n, 1, out, row * width + col, width, 1)
