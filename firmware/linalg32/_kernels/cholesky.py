"""Cholesky factorisation from the lower triangle."""

from math import sqrt

from .._status import INDEFINITE, NOT_FINITE, OK, RANGE, SHAPE
from .lines import EPS, columns, copy, dot, finite, length, rows, size
from .triangular import CHECKED, check_solvable, inverse_norm, substitute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SUSPECT = 1 / 64  # a pivot below this share of its diagonal entry may be rounding noise


def cholesky(a: "Any", L: "Any", work: "Any", state: "Any") -> int:
    n = a.shape[0]
    if not a.shape == L.shape == (n, n):
        return SHAPE
    if not finite(a.data):
        return NOT_FINITE
    state[0] = 0
    x, lines, suspect = L.data, rows(n, n), False
    for j in range(n):
        done = lines[j][:j]
        pivot = a.data[j * (n + 1)] - dot(x, done, x, done)
        if not pivot > 0:
            return INDEFINITE
        suspect = suspect or pivot < _SUSPECT * a.data[j * (n + 1)]
        x[j * (n + 1)] = root = sqrt(pivot)
        for i in range(j + 1, n):
            x[i * n + j] = (a.data[i * n + j] - dot(x, lines[i][:j], x, done)) / root
            x[j * n + i] = 0
    if suspect and _is_singular(x, n):
        return INDEFINITE
    state[0] = CHECKED if suspect else 1
    return OK


def _solve(L: "Any", n: int, x: "Any", line: range) -> None:
    substitute(L, rows(n, n), True, x, line)
    substitute(L, columns(n, n), False, x, line)


def _is_singular(L: "Any", n: int) -> bool:
    """Whether the matrix, scaled to a unit diagonal, is within rounding of a singular one."""
    scales = [length(L, line) for line in rows(n, n)]

    def solve(x: "Any", transposed: bool) -> None:
        for i in range(n):
            x[i] *= scales[i]
        _solve(L, n, x, range(n))
        for i in range(n):
            x[i] *= scales[i]

    return not inverse_norm(n, solve) * EPS < 1


def cholesky_solve(b: "Any", out: "Any", L: "Any", work: "Any", state: "Any") -> int:
    n, count = size(b)
    if L.shape != (n, n) or out.shape != b.shape:
        return SHAPE
    status = check_solvable(state, b, _is_singular, L, n)
    if status:
        return status
    for line in columns(n, count):
        copy(out.data, line, b.data, line)
        _solve(L.data, n, out.data, line)
    return OK if finite(out.data) else RANGE
