"""numpy's statistics, polynomials and functions of a sampled signal."""

from math import pi

import linalg32 as la

from .._functions import NUMBER, Matrix, as_matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _along(a: Matrix, axis: int, name: str) -> Matrix:
    return lazy("_array.arranging").along(a, axis, name)


def _vector(values: "Any", name: str, parameter: str, size: "int | None" = None) -> Matrix:
    a = la.asarray(values, float)
    if a.ndim != 1 or not a.size or size not in (None, a.size):
        wanted = "a vector" if size is None else "shape (%d,)" % size
        raise ValueError("%s: give %s %s, not shape %s" % (name, parameter, wanted, a.shape))
    return a


def reciprocal(x: "Any", out: "Matrix | None" = None) -> "Any":
    """1 / x."""
    if type(x) is int or getattr(x, "dtype", None) in (int, bool):
        raise TypeError("reciprocal: numpy's drops the fraction for integers; write 1 / x")
    return la.divide(1, x, out)


def trunc(x: "Any", out: "Matrix | None" = None) -> "Any":
    """Without the fraction."""
    return la.where(la.less(x, 0), la.ceil(x), la.floor(x), out)


def inner(a: "Any", b: "Any") -> "Any":
    """Sums of products along the last axes."""
    return la.dot(a, b if isinstance(b, NUMBER) else as_matrix(b).T)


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
        weights = _vector(weights, "average", "weights", len(_along(a, axis, "average")))
        weights = _along(weights[:, None], axis, "average")
    return la.divide(la.sum(a * weights, axis), la.sum(weights, axis))


def quantile(a: "Any", q: "Any", axis: "int | None" = None) -> "Any":
    """The value below which the share q of the entries lies, by linear interpolation."""
    ordered = _along(la.sort(a, axis), axis or 0, "quantile")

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


def vander(x: "Any", N: "int | None" = None, increasing: bool = False) -> Matrix:
    """A column for each of the first N powers of x, the highest first."""
    x = _vector(x, "vander", "x")
    result = la.ones((len(x), len(x) if N is None else N))
    powers = result if increasing else result[:, ::-1]
    powers[:, 1:] = x[:, None]
    la.cumprod(powers, 1, powers)
    return result


def polyval(p: "Any", x: "Any") -> "Any":
    """The polynomial with these coefficients, the highest power first, at x."""
    result = la.multiply(x, 0)
    for coefficient in _vector(p, "polyval", "p"):
        result = la.add(la.multiply(result, x), coefficient)
    return result


def polyfit(x: "Any", y: "Any", deg: int, *, w: "Any" = None) -> Matrix:
    """The least-squares coefficients, the highest power first. `w` weighs each residual."""
    x = _vector(x, "polyfit", "x")
    y = _vector(y, "polyfit", "y", len(x))
    if deg < 0:
        raise ValueError("polyfit: deg is at least 0")
    # Powers of raw x are too nearly dependent for float32, so the fit is made on -1 to 1.
    centre, half = la.max(x) / 2 + la.min(x) / 2, la.max(x) / 2 - la.min(x) / 2 or 1
    terms = vander((x - centre) / half, deg + 1)
    if w is not None:
        w = _vector(w, "polyfit", "w", len(x))
        terms, y = terms * w[:, None], y * w
    mapped, _, rank, _ = la.lstsq(terms, y)
    if rank <= deg:
        raise la.LinAlgError("polyfit: x does not determine a polynomial of degree %d" % deg)
    mapped += la.lstsq(terms, y - terms @ mapped)[0]  # the small high terms gain a digit
    result = mapped[:1].copy()
    for coefficient in mapped[1:]:
        result = convolve(result, (1 / half, -centre / half))
        result[-1] += coefficient
    return result


def convolve(a: "Any", v: "Any", mode: str = "full") -> Matrix:
    """The convolution of two vectors: "full", "same" as the longer, or "valid" overlaps only."""
    if mode not in ("full", "same", "valid"):
        raise ValueError("convolve: mode is 'full', 'same' or 'valid', not %r" % (mode,))
    if la.asarray(a).dtype is la.asarray(v).dtype is bool:
        raise TypeError("convolve: a and v are both masks: use .astype(float) on one")
    a, v = _vector(a, "convolve", "a"), _vector(v, "convolve", "v")
    if len(v) > len(a):
        a, v = v, a
    n, m = len(a), len(v)
    full = la.zeros(n + m - 1)
    for i, weight in enumerate(v):
        la.add_scaled(full[i : i + n], weight, a)
    if mode == "full":
        return full
    return (full[m - 1 : n] if mode == "valid" else full[(m - 1) // 2 :][:n]).copy()


def interp(x: "Any", xp: "Any", fp: "Any", left: "Any" = None, right: "Any" = None) -> "Any":
    """Straight lines between the points (xp, fp), at x. Outside them, `left` and `right`."""
    xp = _vector(xp, "interp", "xp")
    fp = _vector(fp, "interp", "fp", len(xp))
    if len(xp) < 2 or not la.all(la.diff(xp) > 0):
        raise ValueError("interp: xp is two or more numbers that increase")
    inside = la.clip([x] if isinstance(x, NUMBER) else x, xp[0], xp[-1])
    # A binary search for all entries at once.
    below, step = la.zeros(inside.shape, int), 1
    while 2 * step < len(xp):
        step *= 2
    while step:
        trial = la.minimum(below + step, len(xp) - 2).astype(int)
        la.where(xp[trial] <= inside, trial, below, below)
        step //= 2
    part = (inside - xp[below]) / la.diff(xp)[below]
    result = fp[below] * (1 - part) + fp[1:][below] * part
    for value, is_outside in (left, la.less(x, xp[0])), (right, la.greater(x, xp[-1])):
        if value is not None:
            la.where(is_outside, value, result, result)
    return result[0] if isinstance(x, NUMBER) else result


def gradient(f: "Any", spacing: float = 1, *, axis: "int | None" = None) -> "Any":
    """Central differences of evenly spaced samples, one-sided at the ends; a pair for a matrix."""
    f = la.asarray(f, float)
    if not isinstance(spacing, NUMBER):
        raise TypeError("gradient: the spacing is one number")
    if axis is None and f.ndim == 2:
        return gradient(f, spacing, axis=0), gradient(f, spacing, axis=1)
    result = la.zeros(f.shape)
    x, to = _along(f, axis or 0, "gradient"), _along(result, axis or 0, "gradient")
    if len(x) < 2:
        raise ValueError("gradient: too few samples: shape %s" % (f.shape,))
    to[1:-1], to[0], to[-1] = (x[2:] - x[:-2]) / 2, x[1] - x[0], x[-1] - x[-2]
    return la.divide(result, spacing, result)


def trapezoid(y: "Any", x: "Any" = None, dx: float = 1, axis: int = -1) -> "Any":
    """The integral along an axis by the trapezoid rule, over the points x or steps of dx."""
    y = _along(la.asarray(y, float), axis, "trapezoid").T
    widths = dx if x is None else la.diff(_vector(x, "trapezoid", "x", y.shape[-1]))
    return la.sum((y[..., 1:] + y[..., :-1]) * widths / 2, -1)


def unwrap(p: "Any", *, axis: int = -1, period: float = 2 * pi) -> Matrix:
    """Angles with whole periods added, so that no step is longer than half of one."""
    result = la.array(p, float)
    angles = _along(result, axis, "unwrap")
    angles[1:] -= la.cumsum(la.rint(la.diff(angles, 1, 0) / period), 0) * period
    return result
