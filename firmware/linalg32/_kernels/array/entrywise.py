"""Arithmetic entry by entry, with numpy's broadcasting."""

from math import isfinite, isnan

from ..._choices.combine import LESS
from ..._statuses import ARGUMENT, NOT_FINITE
from ..lines import INFINITY, finite
from ..steps.broadcasting import apply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# In the order of the manifest's choices.
COMBINE = (
    lambda x, y: x + y,
    lambda x, y: x - y,
    lambda x, y: x * y,
    lambda x, y: x / y if y else INFINITY,
    min,
    max,
    lambda x, y: bool(x and y),
    lambda x, y: bool(x or y),
    lambda x, y: bool(x) != bool(y),
    lambda x, y: x < y,
    lambda x, y: x > y,
    lambda x, y: x == y,
    lambda x, y: x <= y,
    lambda x, y: x >= y,
    lambda x, y: x != y,
)


def combine(a: "Any", b: "Any", out: "Any", operation: int) -> int:
    if operation not in range(len(COMBINE)):
        return ARGUMENT
    for side in a.data, b.data:
        if any(map(isnan, side)) if operation >= LESS else not finite(side):
            return NOT_FINITE
    return apply(COMBINE[operation], out, a, b)


def add_scaled(x: "Any", y: "Any", alpha: float) -> int:
    if not (finite(x.data) and finite(y.data) and isfinite(alpha)):
        return NOT_FINITE
    return apply(lambda x, y: y + alpha * x, y, x, y)
