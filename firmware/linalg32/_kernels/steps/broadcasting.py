"""Walk over operands that numpy would broadcast to one shape."""

from array import array
from math import isnan

from ..._statuses import OK, RANGE, UNDEFINED
from ..lines import finite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def stretched(a: "Any", whole: "Any") -> "Any":
    """The entry of `a` for each entry of `whole`, row by row."""
    if len(a.data) == len(whole.data):
        return a.data
    (rows, columns), (height, width) = ((1, 1) + whole.shape)[-2:], ((1, 1) + a.shape)[-2:]
    down, across = width if height > 1 else 0, 1 if width > 1 else 0
    return (a.data[i * down + j * across] for i in range(rows) for j in range(columns))


def apply(function: "Any", out: "Any", *sides: "Any") -> int:
    """out = function(*sides). A result that is not finite is refused, and changes no input."""
    in_place = any([side.data is out.data for side in sides])
    try:
        result = array("f", out.data) if in_place else out.data
    except MemoryError:  # with no room for a copy, rehearse
        result, entry, status = out.data, array("f", (0,)), OK
        for value in map(function, *[stretched(side, out) for side in sides]):
            entry[0] = value
            if status != UNDEFINED and not finite(entry):
                status = UNDEFINED if isnan(value) else RANGE
        if status:
            return status
    for i, value in enumerate(map(function, *[stretched(side, out) for side in sides])):
        result[i] = value
    if not finite(result):
        return UNDEFINED if any(map(isnan, result)) else RANGE
    if result is not out.data and len(result):
        memoryview(out.data)[:] = result
    return OK
