"""Gaussian elimination in place, and solving with what it leaves."""

from ..lines import add_multiple, swap
from .triangular import substitute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def eliminate(x: "Any", lines: "list[range]", complete: bool = False) -> "tuple[Any, Any]":
    """Factor in place, with a unit L. Returns the row and the column that each step swapped in.

    The pivot is the largest entry left in its column; with `complete`, in any column.
    """
    m, n = len(lines), len(lines[0])
    row_swaps, column_swaps = [], []
    for k in range(min(m, n)):
        column = k
        if complete:
            column = max(range(k, n), key=lambda j: max(abs(x[line[j]]) for line in lines[k:]))
            for line in lines:
                x[line[k]], x[line[column]] = x[line[column]], x[line[k]]
        row = max(range(k, m), key=lambda i: abs(x[lines[i][k]]))
        swap(x, lines[k], lines[row])
        row_swaps.append(row)
        column_swaps.append(column)
        pivot, rest = x[lines[k][k]], lines[k][k + 1 :]
        for line in lines[k + 1 :] if pivot else ():
            if x[line[k]]:
                x[line[k]] /= pivot
                add_multiple(x, line[k + 1 :], -x[line[k]], x, rest)
    return row_swaps, column_swaps


def solve_in_place(
    factors: "Any",
    lines: "list[range]",
    before: "Any",
    after: "Any",
    x: "Any",
    xs: range,
    transposed: bool = False,
) -> None:
    """`lines` are the factors' rows, `before` the row swaps and `after` the column swaps. To solve
    with the transpose, give the columns, and the swaps the other way round."""
    n = len(xs)
    _permute(x, xs, before, range(n))
    substitute(factors, lines, True, x, xs, not transposed)
    substitute(factors, lines, False, x, xs, transposed)
    _permute(x, xs, after, range(n - 1, -1, -1))


def _permute(x: "Any", xs: range, swaps: "Any", steps: range) -> None:
    for k in steps:
        if swaps[k] != k:
            i, j = xs[k], xs[int(swaps[k])]
            x[i], x[j] = x[j], x[i]
