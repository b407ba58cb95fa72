"""Polynomial fits, kept as Chebyshev series over the data's own range, where float32 suffices."""

from ._arithmetic import multiply
from ._backend import binding
from ._indexing import copy_strided
from ._matrix import NUMBER, Matrix, allocate, as_matrix, check, lazy, matrix
from ._status import SHAPE
from ._triangle import rotate_rows, solve_last_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_chebyshev = binding.kernel("chebyshev")
_BLOCK = 64  # rows in memory at a time


def _mapping(low: float, high: float) -> "tuple[float, float]":
    """The centre and half width of a domain, halved first so that neither overflows."""
    return low / 2 + high / 2, high / 2 - low / 2 or 1.0


class Polynomial:
    """The same function as numpy.polynomial.Chebyshev(chebyshev, domain)."""

    def __init__(self, chebyshev: "Any", domain: "Any" = (-1, 1)) -> None:
        self.chebyshev, ends = matrix(chebyshev, (-1,)), matrix(domain, 2).data
        for values in (self.chebyshev, ends):
            multiply(values, 1)  # which refuses NaN and infinity
        self.domain = (ends[0], ends[1])
        self._operands = (self.chebyshev,) + _mapping(*self.domain)
        self._x, self._y = allocate((1,)), allocate((1,))

    def __call__(self, x: "Any", out: "Matrix | None" = None) -> "Any":
        single = isinstance(x, NUMBER) and out is None
        if single:
            self._x.data[0] = x
            x, out = self._x, self._y
        elif not isinstance(x, Matrix):
            x = matrix(x)
        if out is None:
            out = allocate(x.shape)
        series, centre, half = self._operands
        status = _chebyshev(x, out, series, centre, half)
        if status:
            check(status, "polynomial", x, out)
        return out.data[0] if single else out

    def __repr__(self) -> str:
        return "Polynomial(%s, %s)" % (self.chebyshev.tolist(), self.domain)

    @property
    def coef(self) -> Matrix:
        """As numpy.polyfit gives them: powers of x itself, highest first. They may cancel badly."""
        series, centre, half = self._operands
        count = len(series)
        times_t = lazy("_build").eye(count + 1)
        times_t = (times_t[1:, :-1] - centre * times_t[1:, 1:]) / half
        term, total = allocate((count,)), allocate((count,))
        term[-1] = 1
        before = times_t @ term
        for j in range(count):
            if j:
                before, term = term, 2 * (times_t @ term) - before
            total += series[j] * term
        return total


def polyfit(x: "Any", y: "Any", deg: int, w: "Any" = None) -> Polynomial:
    """The polynomial p that minimises the sum of (w * (p(x) - y))**2."""
    if type(deg) is not int:
        raise TypeError("polyfit: deg is an integer")
    if deg < 0:
        raise ValueError("polyfit: deg is negative")
    x, y = as_matrix(x), as_matrix(y)
    w = None if w is None else as_matrix(w)
    count, width = len(x.data), deg + 2
    if not x.shape == y.shape == (count,) or (w is not None and w.shape != x.shape):
        check(SHAPE, "polyfit of vectors", x, y, w)
    if count > deg:
        domain = min(x.data), max(x.data)
        series, rank = solve_last_column(_triangle(x, y, w, width, *_mapping(*domain)))
        if rank > deg:
            return Polynomial(series, domain)
    message = "polyfit: degree %d needs %d clearly different values of x" % (deg, deg + 1)
    if count > deg:
        message += "; these repeat, have no weight, or crowd in a small part of their range"
    raise lazy("_errors").LinAlgError(message)


def _triangle(x: Matrix, y: Matrix, w: "Any", width: int, centre: float, half: float) -> Matrix:
    total, block = allocate((width, width)), allocate((width, width))
    for start in range(0, len(x), _BLOCK):
        count = min(_BLOCK, len(x) - start)
        if not start or count < _BLOCK:
            part, rows = allocate((count, 1)), allocate((count, width))
        copy_strided(1, count, x, start, 0, 1, part, 0, 0, 1)
        check(_chebyshev(part, rows, None, centre, half), "polyfit")
        copy_strided(1, count, y, start, 0, 1, rows, width - 1, 0, width)
        if w is not None:
            copy_strided(1, count, w, start, 0, 1, part, 0, 0, 1)
            multiply(rows, part, rows)
        check(rotate_rows(rows, block) or rotate_rows(block, total), "polyfit")
    return total
