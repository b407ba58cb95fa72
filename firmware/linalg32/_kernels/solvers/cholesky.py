"""Cholesky factorisation from the lower triangle."""

from math import copysign, sqrt

from ..._choices.state import READY
from ..._noise_level import noise_level
from ..._statuses import INDEFINITE, NOT_FINITE, NOT_READY, OK, RANGE, UPPER_TRIANGLE
from ..lines import columns, copy, dot, finite, rows, size
from ..steps.noise import least_singular_value
from ..steps.running import careful_sum
from .triangular import substitute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# On the way we solve L y = b, where b holds the roots of the diagonal, with signs chosen to make y
# grow. For a matrix within rounding of a singular one, |y|**2 reaches half a million or more.
_SAFE_GROWTH = 16384


def cholesky(a: "Any", L: "Any", work: "Any", state: "Any") -> int:
    n = a.shape[0]
    if not finite(a.data):
        return NOT_FINITE
    state[READY] = 0
    x, lines, y = L.data, rows(n, n), work.data
    for j in range(n):
        done = lines[j][:j]
        pivot = a.data[j * (n + 1)] - dot(x, done, x, done)
        if not pivot > 0:
            return INDEFINITE
        x[j * (n + 1)] = root = sqrt(pivot)
        rest = -dot(x, done, y, range(j))
        y[j] = (rest + copysign(sqrt(a.data[j * (n + 1)]), rest)) / root
        for i in range(j + 1, n):
            x[i * n + j] = (a.data[i * n + j] - dot(x, lines[i][:j], x, done)) / root
            x[j * n + i] = 0
    if not dot(y, range(n), y, range(n)) <= _SAFE_GROWTH and _is_semidefinite(a.data, x, n):
        return INDEFINITE
    if _is_upper_triangle(a.data, n):
        return UPPER_TRIANGLE
    state[READY] = 1
    return OK


def _is_upper_triangle(a: "Any", n: int) -> bool:
    """Whether a has entries above its diagonal and none below, so was meant to be read there."""
    if any(a[i * n + j] for i in range(n) for j in range(i)):
        return False
    # Entries under 2**-13 of their two rows' scale are rounding, as they are for eigh.
    roots = [sqrt(a[i * (n + 1)]) for i in range(n)]
    return any(abs(a[j * n + i]) > roots[i] / 8192 * roots[j] for i in range(n) for j in range(i))


def _solve(L: "Any", n: int, x: "Any", line: range) -> None:
    substitute(L, rows(n, n), True, x, line)
    substitute(L, columns(n, n), False, x, line)


def _is_semidefinite(a: "Any", L: "Any", n: int) -> bool:
    """Whether the matrix, scaled to a unit diagonal, is within rounding of a singular one."""
    roots = [sqrt(a[i * (n + 1)]) for i in range(n)]

    def solve(x: "Any", transposed: bool) -> None:
        for i in range(n):
            x[i] *= roots[i]
        _solve(L, n, x, range(n))
        for i in range(n):
            x[i] *= roots[i]

    def multiply(x: "Any") -> "list[float]":
        x = [x[j] / roots[j] for j in range(n)]
        return [
            careful_sum(a[max(i, j) * n + min(i, j)] * x[j] for j in range(n)) / roots[i]
            for i in range(n)
        ]

    return not least_singular_value(n, solve, multiply) > noise_level(n)


def cholesky_solve(b: "Any", out: "Any", L: "Any", state: "Any") -> int:
    n, count = size(b)
    if not state[READY]:
        return NOT_READY
    if not finite(b.data):
        return NOT_FINITE
    for line in columns(n, count):
        copy(out.data, line, b.data, line)
        _solve(L.data, n, out.data, line)
    return OK if finite(out.data) else RANGE
