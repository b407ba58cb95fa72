"""numpy's other statistics."""

import linalg32 as la

from .._choices.entry_kind import INDEX
from .._choices.reduce import SUM
from .._functions import NUMBER, as_matrix, function
from .._loading import lazy
from ._operands import along, vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_whole_sum = function("sum", "reduce.reduce", "a axis", "out", INDEX, operation=SUM, ddof=0)


def count_nonzero(a: "Any", axis: "int | None" = None) -> "Any":
    """How many entries are not zero."""
    return _whole_sum(la.where(a, 1, 0), axis)


def ptp(a: "Any", axis: "int | None" = None, out: "Any" = None, keepdims: bool = False) -> "Any":
    """The largest entry less the smallest."""
    return la.subtract(la.max(a, axis, None, keepdims), la.min(a, axis, None, keepdims), out)


def average(a: "Any", axis: "int | None" = None, weights: "Any" = None) -> "Any":
    """The mean, with a weight for each entry or for each place along the axis."""
    if weights is None:
        return la.mean(a, axis)
    a, weights = as_matrix(a), la.asarray(weights, float)
    if weights.shape != a.shape:
        if axis is None:
            raise lazy("_explaining").mismatch("average", a.shape, weights.shape)
        weights = vector(weights, "average", "weights", len(along(a, axis, "average")))
        weights = along(weights[:, None], axis, "average")
    return la.divide(la.sum(a * weights, axis), la.sum(weights, axis))


def quantile(a: "Any", q: "Any", axis: "int | None" = None) -> "Any":
    """The value below which the share q of the entries lies, by linear interpolation."""
    ordered = along(la.sort(a, axis), axis or 0, "quantile")

    def at(share: float) -> "Any":
        if not 0 <= share <= 1 or not len(ordered):
            raise ValueError("quantile: a is empty, or q is out of range")
        low, part = divmod(share * (len(ordered) - 1), 1)
        below, above = ordered[int(low)], ordered[min(int(low) + 1, len(ordered) - 1)]
        return la.add(below, la.subtract(above, below) * part)

    return at(q) if isinstance(q, NUMBER) else la.array([at(share) for share in q])


def percentile(a: "Any", q: "Any", axis: "int | None" = None) -> "Any":
    """As `quantile`, with q from 0 to 100."""
    return quantile(a, la.divide(q, 100), axis)


def corrcoef(x: "Any", y: "Any" = None, rowvar: bool = True) -> "Any":
    """The correlation of variables that are rows, or without `rowvar` columns."""
    c = la.cov(x, y, rowvar)
    if isinstance(c, NUMBER):
        return la.divide(c, c)
    spread = la.sqrt(la.diagonal(c))
    return la.clip(c / spread / spread[:, None], -1, 1)


def nansum(a: "Any", axis: "int | None" = None) -> "Any":
    """The sum of the entries that are not NaN."""
    return la.sum(la.where(la.isnan(a), 0, a), axis)


def nanmean(a: "Any", axis: "int | None" = None) -> "Any":
    """The mean of the entries that are not NaN."""
    return la.divide(nansum(a, axis), la.sum(la.logical_not(la.isnan(a)), axis))


def _without_nan(reduction: "Any", a: "Any", axis: "int | None") -> "Any":
    a = as_matrix(a)
    lines = a.reshape(-1) if axis is None else along(a, axis, "a reduction").T
    missing = la.isnan(lines)
    if lines.ndim == 1:
        return reduction(lines[la.logical_not(missing)])
    # All lines at once, and then one by one those that hold a NaN.
    is_spoilt = la.any(missing, 1)
    result = reduction(la.where(is_spoilt[:, None], False, lines), 1)
    for i in la.arange(len(lines))[is_spoilt]:
        result[i] = _without_nan(reduction, lines[i], None)
    return result


def nanstd(a: "Any", axis: "int | None" = None, *, ddof: int = 0) -> "Any":
    """The standard deviation of the entries that are not NaN."""
    return _without_nan(lambda lines, axis=None: la.std(lines, axis, ddof=ddof), a, axis)


def nanmedian(a: "Any", axis: "int | None" = None) -> "Any":
    """The median of the entries that are not NaN."""
    return _without_nan(la.median, a, axis)


def nanmin(a: "Any", axis: "int | None" = None) -> "Any":
    """The smallest entry that is not NaN."""
    return _without_nan(la.min, a, axis)


def nanmax(a: "Any", axis: "int | None" = None) -> "Any":
    """The largest entry that is not NaN."""
    return _without_nan(la.max, a, axis)
