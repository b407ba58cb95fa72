"""Matrix and cross products."""

from .._status import NOT_FINITE, OK, RANGE, SHAPE
from .lines import columns, dot, finite, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def matmul(a: "Any", b: "Any", out: "Any", transpose_a: bool, transpose_b: bool) -> int:
    """As in numpy, a vector is a row on the left and a column on the right."""
    left = _lines(a, transpose_a)
    right = _lines(b, not transpose_b)
    shape = (len(left),) * (len(a.shape) - 1) + (len(right),) * (len(b.shape) - 1)
    if len(left[0]) != len(right[0]) or out.shape != (shape or (1,)):
        return SHAPE
    if not (finite(a.data) and finite(b.data)):
        return NOT_FINITE
    result, at = out.data, 0
    for row in left:
        for column in right:
            result[at] = dot(a.data, row, b.data, column)
            at += 1
    return OK if finite(result) else RANGE


def _lines(a: "Any", by_columns: bool) -> "list[range]":
    if len(a.shape) == 1:
        return rows(1, len(a.data))
    return columns(*a.shape) if by_columns else rows(*a.shape)


def cross(a: "Any", b: "Any", out: "Any") -> int:
    if not a.shape == b.shape == out.shape == (3,):
        return SHAPE
    x, y = a.data, b.data
    if not (finite(x) and finite(y)):
        return NOT_FINITE
    for i in range(3):
        out.data[i] = x[i - 2] * y[i - 1] - x[i - 1] * y[i - 2]
    return OK if finite(out.data) else RANGE
