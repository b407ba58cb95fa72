"""How many of a run of sorted values lie above a bar."""

from math import ldexp

from ._matrix import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._matrix import Matrix

TINY = ldexp(1, -126)
INFINITY = float("inf")


def count_leading(limit: int, holds: "Callable[[int], bool]") -> int:
    """How many of 0, 1 ... limit - 1 pass a test that, once failed, keeps failing."""
    low = 0
    while low < limit:
        middle = (low + limit) // 2
        if holds(middle):
            low = middle + 1
        else:
            limit = middle
    return low


def count_above(S: "Matrix", share: float) -> int:
    """How many of the descending values exceed `share` of the first."""
    values = S.data
    bar = share * values[0]
    if values[-1] > bar:
        return len(values)
    return count_leading(len(values) - 1, lambda i: values[i] > bar)


def non_negative(value: "Any", name: str) -> float:
    if not isinstance(value, NUMBER):
        raise TypeError("%s is a number, not %s" % (name, type(value).__name__))
    if not 0 <= value < INFINITY:
        raise ValueError("%s is finite and at least 0, not %r" % (name, value))
    return value
