"""Where a Matrix's entries are, for a Matrix of either backend."""

import gc
import sys
from array import array

from ..._choices.entry_kind import INDEX, REAL
from ..._loading import _loaded, home_of, twins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Shape = tuple[int, ...]

_TINY, _SMALL = 64, 256
_OWN = ("__module__", "__qualname__", "__dict__", "__weakref__", "__doc__")  # of any class
_RESERVE = 512
_reserve: "list[Any]" = [bytearray(_RESERVE)]  # so that make_room can run in a full heap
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
    """Give back to the heap the code that holds no state. It loads again when it is next called."""
    _reserve[0] = None
    twins.clear()
    la = sys.modules["linalg32"]
    # The native core must find its functions while the heap is locked.
    all_python = la.backend == "python"
    for name in list(sys.modules):
        parts = name.split(".")
        if len(parts) < 3 or parts[0] != "linalg32" or parts[2] == "binding":
            continue
        if parts[1] == "_kernels" or (all_python and parts[1] in ("_array", "_choices")):
            _forget(sys.modules.get(".".join(parts[:-1])), parts[-1:])
            sys.modules.pop(name, None)
            _loaded.pop(".".join(parts[1:]), None)
    if all_python:
        for owner in la, la._hooks:
            names = [name for name in owner.__dict__ if _is_from_array(owner._HOMES, name)]
            _forget(owner, names)
        methods = la._hooks.Methods
        _forget(methods, [name for name in methods.__dict__ if name not in _OWN])
    gc.collect()
    _reserve[0] = bytearray(_RESERVE)


def _is_from_array(homes: str, name: str) -> bool:
    try:
        return home_of(homes, name, "")[0].startswith("_array")
    except AttributeError:
        return False


def _forget(owner: "Any", names: "list[str]") -> None:
    for name in names:
        if name in getattr(owner, "__dict__", ()):
            delattr(owner, name)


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
