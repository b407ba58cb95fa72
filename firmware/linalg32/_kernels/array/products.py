"""Matrix and cross products, and the trace."""

from ..._statuses import NOT_FINITE, OK, RANGE, SHAPE
from ..lines import dot, finite
from ..steps.running import careful_sum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def matmul(a: "Any", b: "Any", out: "Any", transpose_a: bool, transpose_b: bool) -> int:
    """As in numpy, a vector is a row on the left and a column on the right."""
    height, inner, between, along = _layout(a, transpose_a)
    right = _lines(b, not transpose_b)
    if inner != len(right[0]):
        return SHAPE
    if not (finite(a.data) and finite(b.data)):
        return NOT_FINITE
    x, y, result, at = a.data, b.data, out.data, 0
    for start in range(0, height * between, between):
        # One at a time: a list of a tall matrix's rows can outweigh the matrix.
        row = range(start, start + inner * along, along)
        for column in right:
            result[at] = dot(x, row, y, column)
            at += 1
    return OK if finite(result) else RANGE


def _layout(a: "Any", by_columns: bool) -> "tuple[int, int, int, int]":
    """How many lines, their length, and the steps between them and along them."""
    m, n = ((1,) + a.shape)[-2:]
    return (n, m, 1, n) if by_columns and len(a.shape) == 2 else (m, n, n, 1)


def _lines(a: "Any", by_columns: bool) -> "list[range]":
    count, length, between, along = _layout(a, by_columns)
    return [range(at, at + length * along, along) for at in range(0, count * between, between)]


def cross(a: "Any", b: "Any", out: "Any") -> int:
    x, y = a.data, b.data
    if not (finite(x) and finite(y)):
        return NOT_FINITE
    for i in range(3):
        out.data[i] = x[i - 2] * y[i - 1] - x[i - 1] * y[i - 2]
    return OK if finite(out.data) else RANGE


def trace(a: "Any", out: "Any") -> int:
    m, n = a.shape
    diagonal = [a.data[i * (n + 1)] for i in range(min(m, n))]
    if not finite(diagonal):
        return NOT_FINITE
    out.data[0] = careful_sum(diagonal)
    return OK if finite(out.data) else RANGE
