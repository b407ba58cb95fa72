"""Polynomial fits, kept as Chebyshev series over the data's own range, where float32 suffices."""

from math import isfinite

import linalg32 as la

from .._backend import kernel
from .._errors import check
from .._functions import NUMBER, Matrix, allocate, as_matrix, function
from .._loading import lazy
from .._samples import mismatch
from ._triangle import rotate_rows, solve_last_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_series_at = function("polynomial", "streams.chebyshev_sum", "x out series centre half")
_terms_at = kernel("streams", "chebyshev_terms")
_READY = NUMBER + (Matrix,)
_BLOCK = 64 if la.backend == "native" else 16  # rows in memory at a time
# Terms that are nearer than this to dependent get huge factors, which cancel: rounding those would
# move p(x) by a thousandth of y.
_CROWDED = 1 / 65536
_EXACT = 1 << 24  # float32 holds every integer up to here
_HAS_DOUBLES = float(_EXACT + 1) != float(_EXACT)


def _plain(values: "Any") -> "Any":
    """Ranges, and numpy's and ulab's values, as Python's own numbers with all their digits."""
    if type(values) is range:  # MicroPython's own iteration wraps around at 2**30
        return [values.start + i * values.step for i in range(len(values))]
    is_foreign = not isinstance(values, Matrix) and hasattr(values, "tolist")
    return values.tolist() if is_foreign else values


def _rounded(values: "Any") -> Matrix:
    """As a Matrix, timestamps too: `_measured_from` reads them again in full."""
    try:
        return as_matrix(values)
    except ValueError:
        return lazy("_array.converting").convert(values, True)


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
        near = la.float32(origin)
        return (rounded - near) + _minus(near, origin)
    at, data = 0, rounded.data
    # No kernel can do this, since float32 cannot hold its operands.
    for row in values if rounded.ndim == 2 else (values,):
        for value in _plain(row):
            data[at] = _minus(_plain(value), origin)
            at += 1
    return rounded


def _require_finite(values: Matrix, name: str) -> None:
    lazy("_dense.scaling").largest(values, name)


def _ends(values: "Any", rounded: Matrix) -> "tuple[Any, Any]":
    """The lowest and the highest of a vector, with all their digits."""
    _require_finite(rounded, "polyfit")
    if rounded is values:
        return la.min(rounded), la.max(rounded)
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
        self.chebyshev = la.matrix(chebyshev, (-1,))
        for values in (self.chebyshev, la.matrix(domain, 2)):
            _require_finite(values, "Polynomial")
        low, high = map(_plain, domain)
        self._origin, self._centre, self._half = _mapping(low, high)
        if abs(self._origin) >= _EXACT and low == int(low) and high == int(high):
            low, high = int(low), int(high)  # a float would print with too few digits
        self.domain = low, high

    def __call__(self, x: "Any", out: "Matrix | None" = None) -> "Any":
        """A float for a number, and a Matrix for anything else."""
        if self._origin:
            x = _plain(x)
            is_number = isinstance(x, NUMBER)
            x = (
                _minus(x, self._origin)
                if is_number
                else _measured_from(self._origin, x, _rounded(x))
            )
        elif not isinstance(x, _READY):
            x = _plain(x)
        return _series_at(x, out, self.chebyshev, self._centre, self._half)

    def __repr__(self) -> str:
        return "Polynomial(%s, %s)" % (self.chebyshev.tolist(), self.domain)

    @property
    def coef(self) -> Matrix:
        """As numpy.polyfit gives them: powers of x itself, highest first. They may cancel badly."""
        count, centre = len(self.chebyshev), self._centre + self._origin
        # It multiplies a polynomial's coefficients by t = (x - centre) / half.
        times_t = (la.eye(count, k=1) - la.eye(count) * centre) / self._half
        term, total = allocate((count,)), allocate((count,))
        term[-1] = 1
        before = times_t @ term
        for j in range(count):
            if j:
                before, term = term, (times_t @ term) * 2 - before
            total += term * self.chebyshev[j]
        return total


def polyfit(x: "Any", y: "Any", deg: int, w: "Any" = None) -> Polynomial:
    """The polynomial p that minimises the sum of (w * (p(x) - y))**2."""
    if type(deg) is not int:
        raise TypeError("polyfit: deg is an integer")
    if deg < 0:
        raise ValueError("polyfit: deg is negative")
    lazy("_dense.lstsq")  # now, since its pack needs a large block of the heap
    given_x, given_y = _plain(x), _plain(y)
    x, y = _rounded(given_x), _rounded(given_y)
    w = None if w is None else as_matrix(w)
    count, width = x.size, deg + 2
    if not x.shape == y.shape == (count,) or (w is not None and w.shape != x.shape):
        raise mismatch("polyfit of vectors", *[a.shape for a in (x, y, w) if a is not None])
    if count > deg:
        domain = _ends(given_x, x)
        origin, centre, half = _mapping(*domain)
        level = 0 if y is given_y else _origin(*_ends(given_y, y))
        x, y = _measured_from(origin, given_x, x), _measured_from(level, given_y, y)
        series, rank = solve_last_column(_triangle(x, y, w, width, centre, half), _CROWDED)
        if rank > deg:
            series[0] += level
            return Polynomial(series, domain)
    message = "polyfit: degree %d needs %d clearly different values of x" % (deg, deg + 1)
    if count > deg:
        message += "; these repeat, have no weight, or crowd in a small part of their range"
    raise la.LinAlgError(message)


def _triangle(x: Matrix, y: Matrix, w: "Any", width: int, centre: float, half: float) -> Matrix:
    total, block = allocate((width, width)), allocate((width, width))
    room = allocate((min(_BLOCK, len(x)), width))
    for start in range(0, len(x), _BLOCK):
        stop = min(start + _BLOCK, len(x))
        rows = room[: stop - start]
        check(_terms_at(x[start:stop], rows[:, :-1], centre, half), "polyfit")
        rows[:, -1] = y[start:stop]
        if w is not None:
            la.multiply(rows, w[start:stop, None], rows)
        rotate_rows(rows, block, "polyfit")
        rotate_rows(block, total, "polyfit")
    return total
