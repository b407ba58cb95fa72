"""numpy's functions of a sampled signal."""

from math import pi

import linalg32 as la

from .._choices.entry_kind import MASK
from .._functions import NUMBER, Matrix, as_matrix, function
from .._statuses import ARGUMENT
from ._operands import along, vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_convolve = function("convolve", "signals.convolve", "a v start count")
_INCREASING = {ARGUMENT: "xp is numbers that increase"}
_interp = function("interp", "signals.interp", "x xp fp", notes=_INCREASING)


def convolve(a: "Any", v: "Any", mode: str = "full") -> Matrix:
    """The convolution of two vectors: "full", "same" as the longer, or "valid" overlaps only."""
    a, v = as_matrix(a), as_matrix(v)
    if a._entry_kind == v._entry_kind == MASK:
        raise TypeError("convolve: a and v are both masks: use .astype(float) on one")
    n, m = (len(a), len(v)) if len(a) > len(v) else (len(v), len(a))
    if mode == "full":
        return _convolve(a, v, 0, max(n + m - 1, 0))
    if mode == "same":
        return _convolve(a, v, (m - 1) // 2, n)
    if mode == "valid":
        return _convolve(a, v, m - 1, n - m + 1)
    raise ValueError("convolve: mode is 'full', 'same' or 'valid', not %r" % (mode,))


def correlate(a: "Any", v: "Any", mode: str = "valid") -> Matrix:
    """The sums of products as v slides along a, with the modes of `convolve`."""
    a, v = la.asarray(a), la.asarray(v)
    # numpy slides the shorter one, which decides where "same" cuts.
    return (
        convolve(a[::-1], v, mode)[::-1].copy() if len(v) > len(a) else convolve(a, v[::-1], mode)
    )


def interp(x: "Any", xp: "Any", fp: "Any", left: "Any" = None, right: "Any" = None) -> "Any":
    """Straight lines between the points (xp, fp), at x. Outside them, `left` and `right`."""
    result = _interp(x, xp, fp)
    if left is not None:
        result = la.where(la.less(x, xp[0]), left, result)
    return result if right is None else la.where(la.greater(x, xp[-1]), right, result)


def gradient(f: "Any", spacing: "Any" = 1, *, axis: "int | None" = None) -> "Any":
    """Central differences, one-sided at the ends; a pair for a matrix with no axis."""
    f = la.asarray(f, float)
    if axis is None and f.ndim == 2:
        if not isinstance(spacing, NUMBER):
            raise TypeError("gradient: give the axis that these coordinates lie along")
        return gradient(f, spacing, axis=0), gradient(f, spacing, axis=1)
    result = la.zeros(f.shape)
    x, to = along(f, axis or 0, "gradient").T, along(result, axis or 0, "gradient").T
    if x.shape[-1] < 2:
        raise ValueError("gradient: too few samples: shape %s" % (f.shape,))
    share: Any = 0.5  # of the slope after a sample
    if not isinstance(spacing, NUMBER):
        spacing = la.diff(vector(spacing, "gradient", "spacing", x.shape[-1]))
        share = spacing[:-1] / (spacing[:-1] + spacing[1:])
    slopes = la.diff(x) / spacing
    to[..., 1:-1] = slopes[..., :-1] * (1 - share) + slopes[..., 1:] * share
    to[..., 0], to[..., -1] = slopes[..., 0], slopes[..., -1]
    return result


def trapezoid(y: "Any", x: "Any" = None, dx: float = 1, axis: int = -1) -> "Any":
    """The integral along an axis by the trapezoid rule, over the points x or steps of dx."""
    y = along(la.asarray(y, float), axis, "trapezoid").T
    widths = dx if x is None else la.diff(vector(x, "trapezoid", "x", y.shape[-1]))
    return la.sum((y[..., 1:] + y[..., :-1]) * widths / 2, -1)


def unwrap(p: "Any", *, axis: int = -1, period: float = 2 * pi) -> Matrix:
    """Angles with whole periods added, so that no step is longer than half of one."""
    result = la.array(p, float)
    angles = along(result, axis, "unwrap")
    turns = la.diff(angles, 1, 0) / period
    angles[1:] -= la.cumsum(la.sign(turns) * la.ceil(abs(turns) - 0.5), 0) * period
    return result


def logspace(
    start: float, stop: float, num: int = 50, endpoint: bool = True, base: float = 10.0
) -> Matrix:
    """`base` to the powers that `linspace` gives."""
    return la.power(base, la.linspace(start, stop, num, endpoint))


def _window(M: int, constant: float, first: float, second: float = 0) -> Matrix:
    angles = la.linspace(-pi, pi, M) if M > 1 else la.zeros(max(M, 0))
    return la.cos(angles) * first + la.cos(2 * angles) * second + constant


def hanning(M: int) -> Matrix:
    """The Hann window of M points."""
    return _window(M, 0.5, 0.5)


def hamming(M: int) -> Matrix:
    """The Hamming window of M points."""
    return _window(M, 0.54, 0.46)


def blackman(M: int) -> Matrix:
    """The Blackman window of M points."""
    return _window(M, 0.42, 0.5, 0.08)


def pad(
    array: "Any", pad_width: "Any", mode: str = "constant", *, constant_values: float = 0
) -> Matrix:
    """A copy with more entries before and after each axis."""
    if mode not in ("constant", "edge", "reflect", "wrap"):
        raise ValueError("pad: mode is 'constant', 'edge', 'reflect' or 'wrap', not %r" % (mode,))
    result = la.asarray(array)
    widths = la.full((result.ndim, 2), pad_width)
    if not isinstance(constant_values, NUMBER) or la.any(widths != la.abs(la.floor(widths))):
        raise ValueError("pad: widths are whole numbers from 0 up, and the constant is one number")
    pairs = [(int(before), int(after)) for before, after in widths]
    if mode == "constant":
        shape = [n + before + after for n, (before, after) in zip(result.shape, pairs)]
        padded = la.full(tuple(shape), constant_values, result.dtype)
        if result.size:
            la.copy_block(result, padded, *[before for before, _ in pairs])
        return padded
    for axis, (before, after) in enumerate(pairs):
        n = result.shape[axis]
        places = la.arange(-before, n + after)
        if mode == "wrap":
            la.remainder(places, n, places)
        elif mode == "reflect" and n > 1:
            la.subtract(n - 1, abs(places % (2 * n - 2) - (n - 1)), places)
        else:
            la.clip(places, 0, n - 1, places)
        result = result[:, places] if axis else result[places]
    return result
