"""Set entries without looking at them."""

from ..._statuses import ARGUMENT, OK, SHAPE
from ..lines import size
from ..steps.broadcasting import stretched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def copy(a: "Any", out: "Any") -> int:
    if len(a.data) == len(out.data) > 0:
        memoryview(out.data)[:] = a.data
    else:
        for i, value in enumerate(stretched(a, out)):
            out.data[i] = value
    return OK


def transpose(a: "Any", out: "Any") -> int:
    m, n = size(a)
    for i, value in enumerate(a.data):
        out.data[i % n * m + i // n] = value
    return OK


def copy_block(source: "Any", out: "Any", row: "Any", col: "Any") -> int:
    if row is None or col is None or row < 0 or col < 0:
        return ARGUMENT
    (m, n), (height, width) = ((1,) + source.shape)[-2:], ((1,) + out.shape)[-2:]
    if len(out.shape) == 1:
        row, col = 0, row + col
    if row + m > height or col + n > width:
        return SHAPE
    for i, value in enumerate(source.data):
        out.data[(row + i // n) * width + col + i % n] = value
    return OK


def select(condition: "Any", a: "Any", b: "Any", out: "Any") -> int:
    sides = [stretched(side, out) for side in (condition, a, b)]
    for i, (is_true, x, y) in enumerate(zip(*sides)):
        out.data[i] = x if is_true else y
    return OK


def eye(n: int, m: "Any", k: "Any", out: "Any") -> int:
    if k is None:
        return ARGUMENT
    width = out.shape[-1]
    for i in range(len(out.data)):
        out.data[i] = i % width - i // width == k
    return OK
