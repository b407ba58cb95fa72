"""Evenly spaced numbers, running sums, differences and covariance."""

from math import ceil

import linalg32 as la

from .._choices.combine import MULTIPLY, SUBTRACT
from .._choices.entry_kind import INDEX, MASK, REAL
from .._choices.reduce import PROD, SUM
from .._functions import Matrix, allocate, as_matrix, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_sequence = function("arange", "arrange.sequence", "start step count out")
_scans = {
    name: function(name, "arrange.scan", "a", "a", operation=operation)
    for name, operation in (("cumsum", SUM), ("cumprod", PROD))
}
_subtract = function("diff", "array.combine", "a a=b", operation=SUBTRACT)
# Each gives a copy in floats, and names its argument if that is not finite.
_copy_m = function("cov", "array.combine", "m=a", b=1, operation=MULTIPLY)
_copy_y = function("cov", "array.combine", "y=a", b=1, operation=MULTIPLY)
_ROUNDING = 2.0**-24  # of one float32
_EXACT = 1 << 24  # float32 holds every integer up to here
_BLOCK = 64  # samples


def _arranging() -> "Any":
    return lazy("_array.arranging")


def arange(start: "Any", stop: "Any" = None, step: "Any" = 1, dtype: "Any" = None) -> Matrix:
    """From start up to, but not including, stop. Whole numbers can serve as indices."""
    if stop is None:
        start, stop = 0, start
    if not step:
        raise ValueError("arange: step is zero")
    is_whole = type(start) is type(stop) is type(step) is int
    if is_whole:
        count = -((start - stop) // step)
        if count > 0 and not (-_EXACT <= start <= _EXACT and -_EXACT < stop <= _EXACT + 1):
            some = [start, start + step, start + (count - 1) * step][:count]
            lazy("_array.integers").refuse_crowded(some)
            is_whole = False
    else:
        # A stop that is a whole number of steps away is left out, whichever way it was rounded.
        doubt = _ROUNDING * (abs(start) + abs(stop) + 3 * abs(stop - start))
        count = ceil((stop - start) / step - doubt / abs(step))
        count = max(count, int((stop - start) / step + 0.5), int((stop - start) / step > 0))
    kind = INDEX if is_whole else REAL
    if dtype is not None and not (is_whole and dtype is int):
        lazy("_array.converting").require_real(dtype, "arange")
        kind = REAL
    count = count if count > 0 else 0
    return _sequence(start, step, count, allocate(count, kind))


def linspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: "Any" = None,
) -> "Any":
    """`num` numbers from start to stop. With `retstep`, also the step between them."""
    if dtype is not None:
        lazy("_array.converting").require_real(dtype, "linspace")
    result, gaps = allocate(num), max(1, num - 1 if endpoint else num)
    step, half = stop / gaps - start / gaps, (gaps + 1) // 2
    if retstep and num < (2 if endpoint else 1):
        raise ValueError("linspace: %d numbers have no step" % num)
    if (abs(start) + abs(stop)) * gaps <= _EXACT and not (start % 1 or stop % 1):
        # Only the division rounds, so a point that is a whole number comes out as one.
        la.divide(_sequence(start * gaps, stop - start, num, result), gaps, result)
    else:
        # Each half is measured from its own end, so both ends are exact.
        _sequence(start, step, min(half, num), result[:half])
        if num > half:
            last = stop if endpoint else stop - step
            result[half:] = _sequence(last, -step, num - half)[::-1]
        if start == -stop and not gaps % 2:
            result[half] = 0
    return (result, step) if retstep else result


def _running(a: "Any", axis: "int | None", out: "Any", name: str) -> Matrix:
    a = as_matrix(a)
    result = allocate(a.size if axis is None else a.shape).load(a.reshape(-1))
    _scans[name](result if axis is None else _arranging().along(result, axis, name))
    return _arranging().into(out, result, name)


def cumsum(a: "Any", axis: "int | None" = None, out: "Matrix | None" = None) -> Matrix:
    """Running sums along an axis, or of all entries row by row."""
    return _running(a, axis, out, "cumsum")


def cumprod(a: "Any", axis: "int | None" = None, out: "Matrix | None" = None) -> Matrix:
    """Running products along an axis, or of all entries row by row."""
    return _running(a, axis, out, "cumprod")


def diff(a: "Any", n: int = 1, axis: int = -1) -> Matrix:
    """Each entry less the one before it along an axis, n times over."""
    a = as_matrix(a)
    if n < 0:
        raise ValueError("diff: n is at least 0")
    by_rows = _arranging().checked_axis(axis, a, "diff")
    less = la.not_equal if a._entry_kind == MASK else _subtract  # as numpy does for a mask
    for _ in range(n):
        a = less(a[:, 1:], a[:, :-1]) if by_rows else less(a[1:], a[:-1])
    return a if n else a.copy()


def cov(
    m: "Any", y: "Any" = None, rowvar: bool = True, bias: bool = False, ddof: "int | None" = None
) -> "Any":
    """The covariance of variables that are rows, or without `rowvar` columns. Of one, a float."""
    m, y = as_matrix(m), y if y is None else as_matrix(y)
    x = _copy_m(m if rowvar else m.T)
    if y is not None:
        x = la.vstack((x, _copy_y(y if rowvar else y.T)))
    x = x if x.ndim == 2 else x[None]
    count = x.shape[1]
    freedom = count - ((0 if bias else 1) if ddof is None else ddof)
    if freedom <= 0:
        raise ValueError("cov: too few samples: shape %s" % (m.shape,))
    x -= la.mean(x, 1, None, True)
    x -= la.mean(x, 1, None, True)  # the rounding of the first mean, which grows with its size
    # Short sums, each then added to the total, keep the rounding of long data down.
    part = x[:, :_BLOCK]
    total = part @ part.T
    lost = allocate(total.shape)
    for start in range(_BLOCK, count, _BLOCK):
        part = x[:, start : start + _BLOCK]
        term = la.add(part @ part.T, lost, lost)
        before, total = total, total + term
        lost -= total - before
    total = total / freedom
    return total.item() if len(x) == 1 else total
