"""Functions of one entry that need no series."""

from math import ceil, copysign, floor, isfinite, isinf, isnan, sqrt

from ..._choices.map import ISNAN
from ..._statuses import ARGUMENT, NOT_FINITE
from ..lines import NAN, finite
from ..steps.broadcasting import apply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _nearest_whole(x: float) -> float:
    """The even one, of two that are as near."""
    low = floor(x)
    return low + (x - low > 0.5 or (x - low == 0.5 and low % 2 == 1))


# In the order of the manifest's choices.
_MAP = (
    lambda x: -x,
    abs,
    lambda x: copysign(1, x) if x else 0,
    lambda x: sqrt(x) if x >= 0 else NAN,
    lambda x: x * x,
    lambda x: copysign(floor(x), x),  # an int has no -0.0
    lambda x: copysign(ceil(x), x),
    lambda x: copysign(_nearest_whole(x), x),
    lambda x: not x,
    isnan,
    isinf,
    isfinite,
)


def map(a: "Any", out: "Any", operation: int) -> int:
    if operation not in range(len(_MAP)):
        return ARGUMENT
    if operation < ISNAN and not finite(a.data):
        return NOT_FINITE
    return apply(_MAP[operation], out, a)
