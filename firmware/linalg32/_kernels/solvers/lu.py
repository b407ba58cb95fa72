"""LU with pivoting. The solver's `factors` hold n rows of L and U, then swaps and scales."""

from math import frexp, ldexp

from ..._choices.state import READY
from ..._noise_level import noise_level
from ..._statuses import NOT_FINITE, NOT_READY, OK, RANGE, SINGULAR
from ..lines import columns, copy, finite, largest, length, rows, set_identity, size, swap
from ..steps.noise import least_singular_value
from ..steps.running import careful_sum, times_power
from .balancing import FROM_COLUMNS, FROM_FIT, FROM_ROWS, balance, scale_by_largest, scaled
from .elimination import eliminate, solve_in_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COMFORTABLE = ldexp(1, -10)  # a least singular value for which no better scaling is sought
_COMFORTABLE_IF_SPARSE = ldexp(1, -4)  # scaling by rows alone can miss the units of those


def lu(a: "Any", P: "Any", L: "Any", U: "Any") -> int:
    m, n = size(a)
    k = min(m, n)
    if not finite(a.data):
        return NOT_FINITE
    x, swaps = a.data[:], columns(m, m)
    set_identity(P.data, swaps)
    for i, best in enumerate(eliminate(x, rows(m, n))[0]):
        swap(P.data, swaps[i], swaps[best])
    for i in range(m):
        for j in range(n):
            if j < k:
                L.data[i * k + j] = x[i * n + j] if j < i else i == j
            if i < k:
                U.data[i * n + j] = x[i * n + j] if j >= i else 0
    return OK if finite(x) else RANGE


class _Factors:
    """The parts of the solver's `factors`."""

    def __init__(self, factors: "Any") -> None:
        n = size(factors)[0] - 9
        self.x, self.lines = factors.data, rows(n, n)
        parts = [memoryview(self.x)[i * n : i * n + n] for i in range(n, n + 4)]
        self.row_swaps, self.column_swaps, self.by_row, self.by_column = parts

    def factor(self, a: "Any") -> bool:
        """Try ever more careful scalings, and keep the best. False if none makes `a` regular."""
        scale_by_largest(a, self.lines, self.by_row, self.by_column)
        is_sparse = not all(a)
        if self._try_scales(a) > (_COMFORTABLE_IF_SPARSE if is_sparse else _COMFORTABLE):
            return True
        # On a dense matrix every start leads to the same scales, unless it runs out of range.
        noise = noise_level(len(self.lines))
        best, best_start = 0.0, FROM_COLUMNS
        for start in range(FROM_FIT if is_sparse else FROM_ROWS, FROM_COLUMNS + 1):
            balance(a, self.by_row, self.by_column, start)
            least = self._try_scales(a)
            if least > (_COMFORTABLE_IF_SPARSE if is_sparse else noise):
                return True
            if least > best:
                best, best_start = least, start
        if best_start != FROM_COLUMNS:
            balance(a, self.by_row, self.by_column, best_start)
            self._try_scales(a)
        return best > noise

    def _entry(self, a: "Any", i: int, j: int) -> float:
        return scaled(a[self.lines[i][j]], self.by_row[i], self.by_column[j])

    def _try_scales(self, a: "Any") -> float:
        """Factor `a` under the stored scales. Returns its least singular value, on unit columns."""
        x, n = self.x, len(self.lines)
        down = columns(n, n)
        # Partial pivoting will do, unless it lets the entries grow.
        for complete in (False, True):
            for i in range(n):
                for j in range(n):
                    x[i * n + j] = self._entry(a, i, j)
            lengths = [length(x, line) for line in down]
            row_swaps, column_swaps = eliminate(x, self.lines, complete)
            if all(largest(x, down[j][: j + 1]) <= n * lengths[j] for j in range(n)):
                break
        for k in range(n):
            self.row_swaps[k], self.column_swaps[k] = row_swaps[k], column_swaps[k]
        if not all(x[i * (n + 1)] for i in range(n)):
            return 0.0

        def solve(y: "Any", transposed: bool) -> None:
            if not transposed:
                solve_in_place(x, self.lines, row_swaps, column_swaps, y, range(n))
            for j in range(n):
                y[j] *= lengths[j]
            if transposed:
                solve_in_place(x, down, column_swaps, row_swaps, y, range(n), True)

        def multiply(y: "Any") -> "list[float]":
            y = [y[j] / lengths[j] for j in range(n)]
            return [careful_sum(self._entry(a, i, j) * y[j] for j in range(n)) for i in range(n)]

        return least_singular_value(n, solve, multiply)


def lu_factor(a: "Any", factors: "Any", state: "Any") -> int:
    if not finite(a.data):
        return NOT_FINITE
    state[READY] = 0
    state[READY] = _Factors(factors).factor(a.data)
    return OK if state[READY] else SINGULAR


def lu_solve(b: "Any", out: "Any", factors: "Any", state: "Any") -> int:
    n, count = size(b)
    if not state[READY]:
        return NOT_READY
    if not finite(b.data):
        return NOT_FINITE
    parts, x, across = _Factors(factors), out.data, rows(n, count)
    for i in range(n):
        copy(x, across[i], b.data, across[i], parts.by_row[i])
    for line in columns(n, count):
        solve_in_place(parts.x, parts.lines, parts.row_swaps, parts.column_swaps, x, line)
    for i in range(n):
        copy(x, across[i], x, across[i], parts.by_column[i])
    return OK if finite(x) else RANGE


def solve(a: "Any", b: "Any", out: "Any", factors: "Any") -> int:
    state = [0]
    return lu_factor(a, factors, state) or lu_solve(b, out, factors, state)


def inv(a: "Any", out: "Any", factors: "Any") -> int:
    set_identity(out.data, rows(*out.shape))
    return solve(a, out, out, factors)


def determinant(a: "Any", value: "Any", power_of_two: "Any", factors: "Any") -> int:
    if not finite(a.data):
        return NOT_FINITE
    parts = _Factors(factors)
    parts.factor(a.data)
    fraction, exponent = 1.0, 0
    for i, line in enumerate(parts.lines):
        pivot, power = frexp(parts.x[line[i]])
        if (parts.row_swaps[i] != i) != (parts.column_swaps[i] != i):
            pivot = -pivot
        fraction, carry = frexp(fraction * pivot)
        exponent += power + carry - frexp(parts.by_row[i])[1] - frexp(parts.by_column[i])[1] + 2
    if power_of_two is not None:
        power_of_two.data[0], exponent = exponent if fraction else 0, 0
    value.data[0] = times_power(fraction, exponent)
    return OK if finite(value.data) else RANGE
