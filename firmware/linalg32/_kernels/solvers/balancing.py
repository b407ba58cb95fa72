"""Scales for the rows and columns of a square matrix that take its units out."""

from array import array
from math import frexp, ldexp

from ..lines import INFINITY, columns, largest, power_toward, rows
from .elimination import eliminate, solve_in_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Where the search starts: from a fit to all entries, each row's largest entry, or each column's.
FROM_FIT, FROM_ROWS, FROM_COLUMNS = range(3)
_PASSES = 40


def scaled(value: float, first: float, second: float) -> float:
    """The product, in an order that cannot underflow on the way."""
    return value * max(first, second) * min(first, second)


def scale_by_largest(a: "Any", lines: "list[range]", own: "Any", other: "Any") -> None:
    for i, line in enumerate(lines):
        own[i], other[i] = power_toward(largest(a, line)), 1


def balance(a: "Any", by_row: "Any", by_column: "Any", start: int) -> None:
    """Scale rows and columns in turn until their magnitudes sum to about 1 (Sinkhorn 1964)."""
    n = len(by_row)
    sides = [(rows(n, n), by_row, by_column), (columns(n, n), by_column, by_row)]
    if start == FROM_COLUMNS:
        sides.reverse()
    if start == FROM_FIT:
        _fit_scales(a, by_row, by_column)
    else:
        scale_by_largest(a, *sides[0])
    for _ in range(_PASSES):
        drift = 0.0
        for lines, own, other in reversed(sides):
            for i, line in enumerate(lines):
                total = 0.0
                for j, at in enumerate(line):
                    if a[at]:
                        total += scaled(abs(a[at]), own[i], other[j])
                if 0 < total < INFINITY and ldexp(1, -126) < own[i] / total < ldexp(1, 126):
                    own[i] /= total
                    drift = max(drift, abs(total - 1))
        if drift < 0.1:
            break
    for own in (by_row, by_column):
        for i in range(n):
            own[i] = 1 / power_toward(own[i])  # a power of two scales without rounding


def _fit_scales(a: "Any", by_row: "Any", by_column: "Any") -> None:
    """The scales that bring the logarithms of the entries that are not zero nearest to 0, by least
    squares (Curtis and Reid 1972). It undoes any units at once, where passes over a long, sparse
    matrix would carry them along it one row at a time."""
    n = len(by_row)
    lines = rows(n, n)
    # The normal equations for the columns. They leave a common factor free, which this pins.
    normal = array("f", (0 if at % (n + 1) else ldexp(1, -16) for at in range(n * n)))
    shifts = array("f", [0] * n)
    for line in lines:
        row = _logarithms(a, line)
        total = sum(row.values())
        for j in row:
            shifts[j] += total / len(row) - row[j]
            normal[j * (n + 1)] += 1
            for k in row:
                normal[j * n + k] -= 1 / len(row)
    solve_in_place(normal, lines, *eliminate(normal, lines), shifts, range(n))
    for i, line in enumerate(lines):
        row = _logarithms(a, line)
        by_row[i] = _power(-sum(row[j] + shifts[j] for j in row) / (len(row) or 1))
        by_column[i] = _power(shifts[i])


def _logarithms(a: "Any", line: range) -> "dict[int, float]":
    """Roughly, to base 2, by column."""
    parts = ((j, frexp(abs(a[at]))) for j, at in enumerate(line) if a[at])
    return {j: exponent + 2 * fraction - 2 for j, (fraction, exponent) in parts}


def _power(exponent: float) -> float:
    return 2.0 ** max(-126, min(126, exponent))
