"""Entries that each follow from those before, and sorting."""

from ..._choices.reduce import SUM
from ..._statuses import NOT_FINITE, OK, RANGE
from ..lines import columns, finite, size
from ..steps.running import products, sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def sequence(start: float, step: float, count: int, out: "Any") -> int:
    if not finite((start, step)):
        return NOT_FINITE
    for i in range(count):
        out.data[i] = start + i * step
    return OK if finite(out.data) else RANGE


def scan(a: "Any", operation: int) -> int:
    x = a.data
    if not finite(x):
        return NOT_FINITE
    for line in columns(*size(a)):
        for at, value in zip(line, (sums if operation == SUM else products)(x[i] for i in line)):
            x[at] = value
    return OK if finite(x) else RANGE


def sort(a: "Any", order: "Any") -> int:
    if not finite(a.data):
        return NOT_FINITE
    for line in columns(*size(a)):
        pairs = sorted((a.data[at], row) for row, at in enumerate(line))
        for at, (value, row) in zip(line, pairs):
            a.data[at] = value
            if order is not None:
                order.data[at] = row
    return OK
