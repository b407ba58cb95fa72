"""Polynomial fits, kept as Chebyshev series over the data's own range, where float32 suffices."""

from math import isfinite

from ._arithmetic import add, multiply, subtract
from ._backend import binding
from ._indexing import copy_strided
from ._matrix import NUMBER, Matrix, allocate, as_matrix, check, lazy, matrix
from ._status import SHAPE
from ._triangle import rotate_rows, solve_last_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_chebyshev = binding.kernel("chebyshev")
_norms = binding.kernel("norms")
_BLOCK = 64  # rows in memory at a time
_EXACT = 1 << 24  # float32 holds every integer up to here
_HAS_DOUBLES = float(_EXACT + 1) != float(_EXACT)


def _plain(values: "Any") -> "Any":
    """Ranges, and numpy's and ulab's values, as Python's own numbers with all their digits."""
    if type(values) is range:  # MicroPython's own iteration wraps around at 2**30
        return [values.start + i * values.step for i in range(len(values))]
    is_foreign = hasattr(values, "tolist") and not isinstance(values, Matrix)
    return values.tolist() if is_foreign else values


def _minus(value: "Any", origin: "Any") -> "Any":
    """Subtract before anything is rounded: a float would round an integer beside it."""
    if isinstance(value, float) and isinstance(origin, int) and isfinite(value):
        whole = int(value)
        return whole - origin + (value - whole)
    return value - origin


def _origin(low: "Any", high: "Any") -> "Any":
    """What to subtract from values in this range to save their digits; 0 if there is no need."""
    if abs(low) / 8 <= abs(high / 2 - low / 2):
        return 0
    if abs(low) >= _EXACT // 2:
        return int(low)
    return low if _HAS_DOUBLES else 0


def _measured_from(origin: "Any", values: "Any", rounded: Matrix) -> Matrix:
    """values - origin, where `rounded` is `values` as a Matrix. A copy is overwritten."""
    if not origin:
        return rounded
    if rounded is values:
        near = matrix((origin,)).data[0]
        return add(subtract(rounded, near), _minus(near, origin))
    at, data = 0, rounded.data
    # No kernel can do this, since float32 cannot hold its operands.
    for row in values if len(rounded.shape) == 2 else (values,):
        for value in _plain(row):
            data[at] = _minus(_plain(value), origin)
            at += 1
    return rounded


def _ends(values: "Any", rounded: Matrix) -> "tuple[Any, Any]":
    """The lowest and the highest of a vector, with all their digits."""
    check(_norms(rounded, allocate((1,)), 0, None), "polyfit")  # refuses NaN and infinity
    values = rounded.data if rounded is values else values
    return _plain(min(values)), _plain(max(values))


def _mapping(low: "Any", high: "Any") -> "tuple[Any, float, float]":
    """The origin of a domain, its centre from there, and its half width."""
    origin = _origin(low, high)
    if origin:
        low, high = _minus(low, origin), _minus(high, origin)
    return origin, low / 2 + high / 2, high / 2 - low / 2 or 1.0  # halved first, for the range


class Polynomial:
    """The same function as numpy.polynomial.Chebyshev(chebyshev, domain)."""

    def __init__(self, chebyshev: "Any", domain: "Any" = (-1, 1)) -> None:
        self.chebyshev = matrix(chebyshev, (-1,))
        for values in (self.chebyshev, matrix(domain, 2)):
            multiply(values, 1)  # which refuses NaN and infinity
        low, high = map(_plain, domain)
        origin, centre, half = _mapping(low, high)
        if abs(origin) >= _EXACT and low == int(low) and high == int(high):
            low, high = int(low), int(high)  # a float would print with too few digits
        self.domain = low, high
        self._operands = self.chebyshev, origin, centre, half
        self._y = allocate((1,))

    def __call__(self, x: "Any", out: "Matrix | None" = None) -> "Any":
        """A float for a number, and a Matrix for anything else."""
        series, origin, centre, half = self._operands
        if isinstance(x, Matrix):
            if origin:
                x = _measured_from(origin, x, x)
        elif isinstance(x, NUMBER) and out is None:
            out = self._y
            # Callbacks run only at branches, so the value is read before the status is tested.
            status = _chebyshev(_minus(x, origin) if origin else x, out, series, centre, half)
            value = out.data[0]
            return self((x,)).data[0] if status else value
        else:
            x = _plain(x)
            if isinstance(x, NUMBER) and out is None:
                return self(x)
            x = _measured_from(origin, x, matrix(x))
        if out is None:
            out = allocate(x.shape)
        status = _chebyshev(x, out, series, centre, half)
        if status:
            check(status, "polynomial", x, out)
        return out

    def __repr__(self) -> str:
        return "Polynomial(%s, %s)" % (self.chebyshev.tolist(), self.domain)

    @property
    def coef(self) -> Matrix:
        """As numpy.polyfit gives them: powers of x itself, highest first. They may cancel badly."""
        series, origin, centre, half = self._operands
        centre += origin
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
    given_x, given_y = _plain(x), _plain(y)
    x, y = as_matrix(given_x), as_matrix(given_y)
    w = None if w is None else as_matrix(w)
    count, width = len(x.data), deg + 2
    if not x.shape == y.shape == (count,) or (w is not None and w.shape != x.shape):
        check(SHAPE, "polyfit of vectors", x, y, w)
    if count > deg:
        domain = _ends(given_x, x)
        origin, centre, half = _mapping(*domain)
        level = 0 if y is given_y else _origin(*_ends(given_y, y))
        x, y = _measured_from(origin, given_x, x), _measured_from(level, given_y, y)
        series, rank = solve_last_column(_triangle(x, y, w, width, centre, half))
        if rank > deg:
            series.data[0] += level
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
