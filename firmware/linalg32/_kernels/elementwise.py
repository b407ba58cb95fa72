"""Arithmetic entry by entry, with numpy's broadcasting."""

from array import array
from math import sqrt

from .._status import ARGUMENT, NOT_FINITE, OK, RANGE, SHAPE
from .lines import INFINITY, finite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OPERATIONS = (
    lambda x, y: x + y,
    lambda x, y: x * y,
    lambda x, y: x / y if y else INFINITY,
    max,
    lambda x, y: sqrt(max(x, y, 0)),
)


def elementwise(a: "Any", b: "Any", out: "Any", operation: int, factor: float) -> int:
    """out = a (operation) b; in a sum, b counts `factor` times. A refusal changes nothing."""
    if operation not in range(len(_OPERATIONS)):
        return ARGUMENT
    m, n = ((1,) + out.shape)[-2:]
    sides = []
    for side in (a, b):
        is_number = not hasattr(side, "shape") or isinstance(side, float)
        height, width = (1, 1) if is_number else ((1,) + side.shape)[-2:]
        if height not in (1, m) or width not in (1, n):
            return SHAPE
        values = array("f", (side,)) if is_number else side.data
        sides.append((values, width if height > 1 else 0, 1 if width > 1 else 0))
    (x, x_down, x_across), (y, y_down, y_across) = sides
    if not (finite(x) and finite(y) and finite(array("f", (factor,)))):
        return NOT_FINITE
    plain = operation or factor == 1
    function: Any = _OPERATIONS[operation] if plain else lambda x, y: x + factor * y
    result = array("f", out.data)
    for i in range(m):
        left, right = i * x_down, i * y_down
        for at in range(i * n, i * n + n):
            result[at] = function(x[left], y[right])
            left += x_across
            right += y_across
    if not finite(result):
        return RANGE
    memoryview(out.data)[:] = result
    return OK


def add_scaled(y: "Any", alpha: float, x: "Any") -> int:
    return elementwise(y, x, y, 0, alpha)
