"""LU with partial pivoting. `factors` holds n rows of L and U, then pivots and scales."""

from math import frexp, ldexp

from .._status import NOT_FINITE, NOT_READY, OK, RANGE, SHAPE, SINGULAR
from .lines import (
    EPS,
    INFINITY,
    add_multiple,
    columns,
    copy,
    finite,
    largest,
    power_toward,
    rows,
    set_identity,
    size,
    swap,
)
from .triangular import inverse_norm, substitute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COMFORTABLE = ldexp(1, 12)  # a condition number that no better scaling is sought for
_BALANCING_PASSES = 40


def _eliminate(x: "Any", lines: "list[range]") -> "list[int]":
    """Factor in place, with a unit L. Returns the row that each step swapped in."""
    pivots = []
    for k in range(min(len(lines), len(lines[0]))):
        best = max(range(k, len(lines)), key=lambda i: abs(x[lines[i][k]]))
        pivots.append(best)
        swap(x, lines[k], lines[best])
        pivot, rest = x[lines[k][k]], lines[k][k + 1 :]
        for line in lines[k + 1 :] if pivot else ():
            if x[line[k]]:
                x[line[k]] /= pivot
                add_multiple(x, line[k + 1 :], -x[line[k]], x, rest)
    return pivots


def lu(a: "Any", P: "Any", L: "Any", U: "Any") -> int:
    m, n = size(a)
    k = min(m, n)
    if (P.shape, L.shape, U.shape) != ((m, m), (m, k), (k, n)):
        return SHAPE
    if not finite(a.data):
        return NOT_FINITE
    x, swaps = a.data[:], columns(m, m)
    set_identity(P.data, swaps)
    for i, best in enumerate(_eliminate(x, rows(m, n))):
        swap(P.data, swaps[i], swaps[best])
    for i in range(m):
        for j in range(n):
            if j < k:
                L.data[i * k + j] = x[i * n + j] if j < i else i == j
            if i < k:
                U.data[i * n + j] = x[i * n + j] if j >= i else 0
    return OK if finite(x) else RANGE


def _layout(factors: "Any") -> "Any":
    """The rows of the factors, then the pivots, the row scales and the column scales."""
    n = size(factors)[1] - 1
    x, lines = memoryview(factors.data), rows(n + 3, n)
    return [lines[:n]] + [x[line.start : line.stop] for line in lines[n:]]


def _factor_scaled(a: "Any", factors: "Any") -> float:
    """Factor `a` under the stored scales. Returns its estimated condition number."""
    lines, pivots, by_row, by_column = _layout(factors)
    x, n = factors.data, len(lines)
    for i in range(n):
        for j in range(n):
            x[i * n + j] = _scaled(a[i * n + j], by_row[i], by_column[j])
    down = columns(n, n)
    norm = max(sum(abs(x[i]) for i in line) for line in down)
    for i, best in enumerate(_eliminate(x, lines)):
        pivots[i] = best
    if not all(x[i * (n + 1)] for i in range(n)):
        return INFINITY

    def solve(y: "Any", transposed: bool) -> None:
        substitute(x, down if transposed else lines, True, y, range(n), not transposed)
        substitute(x, down if transposed else lines, False, y, range(n), transposed)

    return norm * inverse_norm(n, solve)


def _scaled(value: float, first: float, second: float) -> float:
    """The product, in an order that cannot underflow on the way."""
    return value * max(first, second) * min(first, second)


def _balance(a: "Any", sides: "Any") -> None:
    """Scale rows and columns in turn until their magnitudes sum to about 1 (Sinkhorn 1964)."""
    for lines, own, _ in sides:
        for i, line in enumerate(lines):
            own[i] = power_toward(largest(a, line)) if own is sides[0][1] else 1
    for _ in range(_BALANCING_PASSES):
        drift = 0.0
        for lines, own, other in (sides[1], sides[0]):
            for i, line in enumerate(lines):
                total = 0.0
                for j, at in enumerate(line):
                    if a[at]:
                        total += _scaled(abs(a[at]), own[i], other[j])
                if 0 < total < INFINITY and ldexp(1, -126) < own[i] / total < ldexp(1, 126):
                    own[i] /= total
                    drift = max(drift, abs(total - 1))
        if drift < 0.1:
            break
    for _, own, _ in sides:
        for i in range(len(own)):
            own[i] = 1 / power_toward(own[i])  # a power of two scales without rounding


def _factor(a: "Any", factors: "Any") -> float:
    """Factor under ever more careful scalings, until one will do. Returns the condition number."""
    lines, _, by_row, by_column = _layout(factors)
    n = len(lines)
    for i in range(n):
        by_row[i], by_column[i] = power_toward(largest(a, lines[i])), 1
    condition = _factor_scaled(a, factors)
    if condition < _COMFORTABLE:
        return condition
    sides = [(lines, by_row, by_column), (columns(n, n), by_column, by_row)]
    for order in (sides, (sides[1], sides[0])):
        _balance(a, order)
        condition = _factor_scaled(a, factors)
        if condition * EPS < 1:
            break
    return condition


def _check(a: "Any", factors: "Any") -> int:
    n = a.shape[0]
    if a.shape != (n, n) or factors.shape != (n + 6, n + 1):
        return SHAPE
    return OK if finite(a.data) else NOT_FINITE


def lu_factor(a: "Any", factors: "Any", state: "Any") -> int:
    status = _check(a, factors)
    if status:
        return status
    state[0] = 0
    state[0] = _factor(a.data, factors) * EPS < 1
    return OK if state[0] else SINGULAR


def lu_solve(b: "Any", out: "Any", factors: "Any", state: "Any") -> int:
    n, count = size(b)
    if factors.shape != (n + 6, n + 1) or out.shape != b.shape:
        return SHAPE
    if not state[0]:
        return NOT_READY
    if not finite(b.data):
        return NOT_FINITE
    lines, pivots, by_row, by_column = _layout(factors)
    x, across = out.data, rows(n, count)
    for i in range(n):
        copy(x, across[i], b.data, across[i], by_row[i])
    for i in range(n):
        swap(x, across[i], across[int(pivots[i])])
    for line in columns(n, count):
        substitute(factors.data, lines, True, x, line, True)
        substitute(factors.data, lines, False, x, line)
    for i in range(n):
        copy(x, across[i], x, across[i], by_column[i])
    return OK if finite(x) else RANGE


def determinant(a: "Any", factors: "Any", out: "Any") -> int:
    """out gets a fraction and a power of two, whose product may be past float32's range."""
    status = _check(a, factors)
    if status:
        return status
    _factor(a.data, factors)
    lines, pivots, by_row, by_column = _layout(factors)
    fraction, exponent = 1.0, 0
    for i, line in enumerate(lines):
        pivot, power = frexp(factors.data[line[i]])
        fraction, carry = frexp(fraction * (pivot if pivots[i] == i else -pivot))
        exponent += power + carry - frexp(by_row[i])[1] - frexp(by_column[i])[1] + 2
    out.data[0], out.data[1] = fraction, exponent if fraction else 0
    return OK if finite(out.data) else RANGE
