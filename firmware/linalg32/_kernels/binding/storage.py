"""Where a Matrix's entries are, for a Matrix of either backend."""

from array import array

from ..._choices.entry_kind import INDEX, REAL
from ..._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Shape = tuple[int, ...]

_TINY, _SMALL = 64, 256
_blank = [b""]  # the last small size, so that a run of such arrays has no garbage between them


class Dense:
    """A matrix as a Python kernel sees it: its entries row by row, and its shape."""

    def __init__(self, data: "Any", shape: "Shape") -> None:
        self.data, self.shape = data, shape


def count_entries(shape: "Shape") -> int:
    return shape[0] * shape[1] if len(shape) == 2 else shape[0] if shape else 1


def as_number(value: float, entry_kind: int) -> "Any":
    """An entry as a float; or as an int or a bool, if it is of that kind and value."""
    if entry_kind == REAL or not abs(value) < 1 << 30 or value != int(value):
        return value
    return int(value) if entry_kind == INDEX else bool(value) if value in (0, 1) else value


def make_room() -> None:
    lazy("_kernels.binding.room").make_room()


def new_array(count: int) -> "array[float]":
    """Zeros."""
    try:
        return _zeros(count)
    except MemoryError:
        make_room()
    return _zeros(count)


def _zeros(count: int) -> "array[float]":
    if count <= _SMALL:
        blank = _blank[0]
        if len(blank) != 4 * count:
            blank = bytes(4 * count)
        if count <= _TINY:
            _blank[0] = blank
        return array("f", blank)
    # A large array made from bytes would take twice its size for a moment.
    data = array("f", range(count))
    entries, done = memoryview(data), 1
    while done < count:
        entries[done : 2 * done] = entries[: min(done, count - done)]
        done *= 2
    return data


def places(a: "Any") -> "Iterator[int]":
    """The index in the array of each entry, row by row."""
    (_, offset, down, across), (rows, columns) = a._layout, (a.shape + (1,))[:2]
    if columns == 1:
        rows, columns, across = 1, rows, down
    for i in range(rows):
        yield from range(offset + i * down, offset + i * down + columns * across, across)


def window(a: "Any") -> "memoryview | None":
    """The entries where they are, if they lie row by row without gaps."""
    data, offset, down, across = a._layout
    is_dense = (down, across) == ((a.shape + (1,))[1], 1)
    return memoryview(data)[offset : offset + a.size] if is_dense else None


def gather(a: "Any") -> "array[float]":
    data, entries = a._layout[0], new_array(a.size)
    for i, place in enumerate(places(a)):
        entries[i] = data[place]
    return entries


def scatter(a: "Any", entries: "Any") -> None:
    data = a._layout[0]
    for place, value in zip(places(a), entries):
        data[place] = value


def shares_memory(a: "Any", b: "Any") -> bool:
    """Whether two matrices have an entry in common."""
    if not (hasattr(a, "_layout") and hasattr(b, "_layout")) or a._layout[0] is not b._layout[0]:
        return False
    taken = bytearray(len(a._layout[0]))
    for place in places(a):
        taken[place] = 1
    return any(taken[place] for place in places(b))
