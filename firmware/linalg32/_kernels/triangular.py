"""Triangular systems, and the condition of a product of triangles."""

from array import array

from .._status import NOT_FINITE, NOT_READY, OK, RANGE, SHAPE, SINGULAR
from .lines import INFINITY, columns, copy, dot, finite, rows, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHECKED = 2  # a plan is ready, and the condition of its factor has been judged


def substitute(
    t: "Any", lines: "list[range]", lower: bool, x: "Any", xs: range, unit: bool = False
) -> None:
    """Solve in place with the triangle whose rows are `lines`; its diagonal has no zero."""
    n = len(xs)
    for i in range(n) if lower else range(n - 1, -1, -1):
        start, stop = (0, i) if lower else (i + 1, n)
        value = x[xs[i]] - dot(t, lines[i][start:stop], x, xs[start:stop])
        x[xs[i]] = value if unit else value / t[lines[i][i]]


def inverse_norm(n: int, solve: "Any") -> float:
    """Estimate the 1-norm of an inverse from `solve(x, transposed)` (Hager 1984)."""
    # Uneven entries, because a null vector is often at right angles to a regular pattern.
    x = array("f", ((i * 40503 + 21011 & 0xFFFF) / 32768 - 1 for i in range(n)))
    solve(x, False)
    for i in range(n):
        x[i] = -1 if x[i] < 0 else 1
    solve(x, True)
    if not finite(x):
        return INFINITY
    worst = max(range(n), key=lambda i: abs(x[i]))
    for i in range(n):
        x[i] = i == worst
    solve(x, False)
    return sum(abs(value) for value in x) if finite(x) else INFINITY


def check_solvable(state: "Any", b: "Any", is_singular: "Any", factor: "Any", n: int) -> int:
    """Whether a plan can solve for b. Only the first solve after a run judges the condition."""
    if not state[0]:
        return NOT_READY
    if not finite(b.data):
        return NOT_FINITE
    if state[0] != CHECKED:
        if is_singular(factor.data, n):
            return SINGULAR
        state[0] = CHECKED
    return OK


def solve_triangular(a: "Any", b: "Any", out: "Any", lower: bool, transposed: bool) -> int:
    """`lower` tells which triangle of `a` counts; with `transposed`, solve with its transpose."""
    n, count = size(b)
    if a.shape != (n, n) or out.shape != b.shape:
        return SHAPE
    if not (finite(a.data) and finite(b.data)):
        return NOT_FINITE
    if not all(a.data[i * (n + 1)] for i in range(n)):
        return SINGULAR
    lines = columns(n, n) if transposed else rows(n, n)
    for line in columns(n, count):
        copy(out.data, line, b.data, line)
        substitute(a.data, lines, bool(lower) != bool(transposed), out.data, line)
    return OK if finite(out.data) else RANGE
