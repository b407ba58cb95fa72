"""Symmetric banded matrices, scaled so that the largest entry is near 1.

Row i of `band` holds a[i, i - b - 1 : i + 1] for b >= 1 off-diagonals. Its first entry is zero:
room for the one entry that a rotation pushes out of the band.
"""

from math import ldexp, sqrt

from ..._statuses import NOT_CONVERGED, OK, RANGE, SHAPE
from ..lines import EPS, dot, finite, hypot, rotate, size, swap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NEGLIGIBLE = ldexp(1, -40)  # far below rounding, and its square is still in range
_MAX_STEPS = 60


def band_values(band: "Any", w: "Any", work: "Any") -> int:
    """Rotations make the band tridiagonal, and QL finishes."""
    n, width = size(band)
    if width < 3:
        return SHAPE
    a, b = band.data, width - 2
    for column in range(n - 2):
        for row in range(min(column + b, n - 1), column + 1, -1):
            _chase(a, n, b, row, column)
    d, e = w.data, work.data
    for i in range(n):
        d[i] = a[(i + 1) * width - 1]
        e[i] = a[(i + 2) * width - 2] if i + 1 < n else 0
    if not _diagonalize(d, e):
        return NOT_CONVERGED
    for i in range(1, n):  # in place, since a list of floats takes five times the room
        value = d[i]
        while i and d[i - 1] > value:
            d[i] = d[i - 1]
            i -= 1
        d[i] = value
    return OK


def _chase(a: "Any", n: int, b: int, row: int, column: int) -> None:
    """Rotate a[row, column] into the row above, then likewise each entry that this pushes out of
    the band, b rows further down (Schwarz 1968)."""
    down = b + 1
    while row < n:
        at = (row + 1) * down + column
        f, g = a[at - down], a[at]
        a[at] = 0
        if abs(g) < _NEGLIGIBLE:
            return
        a[at - down] = r = sqrt(f * f + g * g)
        c, s = f / r, g / r
        corner = at + row - 1 - column  # a[row, row - 1]
        rotate(a, range(at + 1 - down, corner - down), range(at + 1, corner), c, s)
        first, between, second = a[corner - down], a[corner], a[corner + 1]
        turned = s * (second - first) + 2 * c * between
        a[corner - down], a[corner + 1] = first + s * turned, second - s * turned
        a[corner] = c * turned - between
        below = range(corner + down, corner + down * min(down, n - row), down)
        rotate(a, below, range(below.start + 1, below.stop + 1, down), c, s)
        row, column = row + b, row - 1


def _diagonalize(d: "Any", e: "Any") -> bool:
    """Implicit QL with Wilkinson's shift on diagonal d and off-diagonal e, which ends in 0."""
    for top in range(len(d)):
        for _ in range(_MAX_STEPS):
            end = top
            while abs(e[end]) > _NEGLIGIBLE + 0.5 * EPS * abs(d[end]):
                end += 1
            if end == top:
                break
            _ql_step(d, e, top, end)
        else:
            return False
    return True


def _ql_step(d: "Any", e: "Any", top: int, end: int) -> None:
    half_gap, between = 0.5 * (d[top + 1] - d[top]), e[top]
    root = sqrt(half_gap * half_gap + between * between)
    g = d[end] - d[top] + between * between / (half_gap + (root if half_gap >= 0 else -root))
    c, s, moved = 1.0, 1.0, 0.0
    for i in range(end - 1, top - 1, -1):
        f, between = s * e[i], c * e[i]
        e[i + 1] = r = hypot(f, g)
        c, s = (g / r, f / r) if r else (1.0, 0.0)
        g = d[i + 1] - moved
        turned = s * (d[i] - g) + 2 * c * between
        moved = s * turned
        d[i + 1] = g + moved
        g = c * turned - between
    d[top] -= moved
    e[top], e[end] = g, 0


def band_solve(band: "Any", shift: float, x: "Any", work: "Any") -> int:
    """Elimination with row swaps. It raises tiny pivots, since inverse iteration asks for a matrix
    that is singular but for rounding."""
    n, width = size(band)
    b = width - 2
    span = 2 * b + 1
    if b < 1:
        return SHAPE
    # Each row of `work` starts at its first entry that is not yet eliminated.
    a, u, y = band.data, work.data, x.data
    for i in range(n):
        for at in range(span):
            j = max(0, i - b) + at
            entry = a[(max(i, j) + 1) * (b + 1) + min(i, j)] if j <= i + b and j < n else 0
            u[i * span + at] = entry - shift if i == j else entry
    for k in range(n):
        top, candidates = k * span, range(k, min(k + b + 1, n))
        best = max(candidates, key=lambda i: abs(u[i * span]))
        swap(u, range(top, top + span), range(best * span, best * span + span))
        y[k], y[best] = y[best], y[k]
        if abs(u[top]) < EPS:
            u[top] = -EPS if u[top] < 0 else EPS
        for i in candidates[1:]:
            row = i * span
            factor = u[row] / u[top]
            for at in range(1, span):
                u[row + at - 1] = u[row + at] - factor * u[top + at]
            u[row + span - 1] = 0
            y[i] -= factor * y[k]
    for k in range(n - 1, -1, -1):
        top = k * span
        y[k] = (y[k] - dot(u, range(top + 1, top + min(span, n - k)), y, range(k + 1, n))) / u[top]
    return OK if finite(y) else RANGE
