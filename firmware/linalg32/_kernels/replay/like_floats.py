"""Single numbers in a recorded plan behave as the Python floats that they stand in for."""

from ..._choices.combine import DIVIDE
from ..._statuses import ARGUMENT, OK, ZERO_DIVISOR
from ..array.entrywise import COMBINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def like_floats(a: float, b: float, out: "Any", operation: int) -> int:
    if operation not in range(len(COMBINE)):
        return ARGUMENT
    if operation == DIVIDE and not b:
        return ZERO_DIVISOR
    out.data[0] = COMBINE[operation](a, b)
    return OK
