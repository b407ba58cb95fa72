"""Sampled signals: values between the samples, and convolution."""

from array import array

from ..._statuses import ARGUMENT, NOT_FINITE, OK, RANGE
from ..lines import dot, finite
from ..steps.broadcasting import stretched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _value_at(x: float, xp: "Any", fp: "Any") -> float:
    low, high = 0, len(xp) - 1
    if not xp[low] < x < xp[high]:
        return fp[low if x <= xp[low] else high]
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if x < xp[middle] else (middle, high)
    return fp[low] + (x - xp[low]) / (xp[high] - xp[low]) * (fp[high] - fp[low])


def interp(x: "Any", out: "Any", xp: "Any", fp: "Any") -> int:
    points = xp.data
    if not (finite(x.data) and finite(points) and finite(fp.data)):
        return NOT_FINITE
    if not len(points) or any(points[i - 1] >= points[i] for i in range(1, len(points))):
        return ARGUMENT
    if not finite(array("f", (points[-1] - points[0],))):
        return RANGE
    for i, value in enumerate(stretched(x, out)):
        out.data[i] = _value_at(value, points, fp.data)
    return OK if finite(out.data) else RANGE


def convolve(a: "Any", v: "Any", start: int, count: int, out: "Any") -> int:
    n, m = len(a.data), len(v.data)
    if start is None or not 0 <= start <= n + m - 1 - count:
        return ARGUMENT
    if not (finite(a.data) and finite(v.data)):
        return NOT_FINITE
    for k in range(start, start + count):
        first, end = max(0, k - m + 1), min(n, k + 1)
        out.data[k - start] = dot(a.data, range(first, end), v.data, range(k - first, k - end, -1))
    return OK if finite(out.data) else RANGE
