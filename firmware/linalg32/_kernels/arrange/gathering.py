"""Entries by their indices, and indices by their entries."""

from ..._statuses import ARGUMENT, OK, OUT_OF_BOUNDS
from ..lines import size
from ..steps.broadcasting import stretched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _places(rows: "Any", columns: "Any", whole: "Any", a: "Any") -> "Any":
    """The place in `a` for each entry of `whole`; None for indices that choose none."""
    m, n = size(a)
    for i, j in zip(stretched(rows, whole), stretched(columns, whole)):
        is_inside = -m <= i < m and -n <= j < n and i == int(i) and j == int(j)
        yield int(i) % m * n + int(j) % n if is_inside else None


def take(rows: "Any", columns: "Any", out: "Any", a: "Any") -> int:
    for i, place in enumerate(_places(rows, columns, out, a)):
        if place is None:
            return OUT_OF_BOUNDS
        out.data[i] = a.data[place]
    return OK


def put(rows: "Any", columns: "Any", values: "Any", a: "Any") -> int:
    if None in _places(rows, columns, values, a):
        return OUT_OF_BOUNDS
    for place, value in zip(_places(rows, columns, values, a), values.data):
        a.data[place] = value
    return OK


def find(a: "Any", count: int, rows: "Any", columns: "Any") -> int:
    n, found = size(a)[1], 0
    for place, value in enumerate(a.data):
        if value and found < count:
            rows.data[found], columns.data[found] = divmod(place, n)
            found += 1
    return OK if found == count else ARGUMENT
