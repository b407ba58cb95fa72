"""The checks that linalg32.numpy's own functions share."""

import linalg32 as la

from .._functions import NUMBER, Matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def along(a: Matrix, axis: int, name: str) -> Matrix:
    return lazy("_array.arranging").along(a, axis, name)


def vector(values: "Any", name: str, parameter: str, size: "int | None" = None) -> Matrix:
    a = la.asarray(values, float)
    if a.ndim != 1 or not a.size or size not in (None, a.size):
        wanted = "a vector" if size is None else "shape (%d,)" % size
        raise ValueError("%s: give %s %s, not shape %s" % (name, parameter, wanted, a.shape))
    return a


def floats(x: "Any") -> "Any":
    """A number as it is, and anything else as a Matrix of floats. Both take operators."""
    return x if isinstance(x, NUMBER) else la.asarray(x, float)
