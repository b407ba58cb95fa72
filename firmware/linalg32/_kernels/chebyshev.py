"""Chebyshev polynomials, by their three-term recurrence."""

from array import array

from .._status import NOT_FINITE, OK, RANGE, SHAPE
from .lines import finite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def chebyshev(x: "Any", out: "Any", series: "Any", centre: float, half: float) -> int:
    """At each t = (x - centre) / half: the sum of `series`, or with None a row T0(t), T1(t), ...

    x: a Matrix, or a number for one point. out: of x's shape, or with None a row for each point.
    """
    points, shape = (x.data, x.shape) if hasattr(x, "data") else (array("f", (x,)), (1,))
    count = out.shape[-1] if series is None else len(series.data)
    if out.shape != (shape if series is not None else (len(points), count)):
        return SHAPE
    if not finite(points):
        return NOT_FINITE
    if not half:
        return RANGE
    for i, value in enumerate(points):
        t = (value - centre) / half
        total, before, term = 0.0, t, 1.0
        for j in range(count):
            if series is None:
                out.data[i * count + j] = term
            else:
                total += series.data[j] * term
            before, term = term, 2 * t * term - before
        if series is not None:
            out.data[i] = total
    return OK if finite(out.data) else RANGE
