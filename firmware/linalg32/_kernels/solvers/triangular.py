"""Triangular systems."""

from ..._statuses import NOT_FINITE, OK, RANGE, SINGULAR
from ..lines import columns, copy, dot, finite, rows, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def substitute(
    t: "Any", lines: "list[range]", lower: bool, x: "Any", xs: range, unit: bool = False
) -> None:
    """Solve in place with the triangle whose rows are `lines`; its diagonal has no zero."""
    n = len(xs)
    for i in range(n) if lower else range(n - 1, -1, -1):
        start, stop = (0, i) if lower else (i + 1, n)
        value = x[xs[i]] - dot(t, lines[i][start:stop], x, xs[start:stop])
        x[xs[i]] = value if unit else value / t[lines[i][i]]


def solve_triangular(a: "Any", b: "Any", lower: bool, out: "Any") -> int:
    n, count = size(b)
    if not (finite(a.data) and finite(b.data)):
        return NOT_FINITE
    if not all(a.data[i * (n + 1)] for i in range(n)):
        return SINGULAR
    lines = rows(n, n)
    for line in columns(n, count):
        copy(out.data, line, b.data, line)
        substitute(a.data, lines, bool(lower), out.data, line)
    return OK if finite(out.data) else RANGE
