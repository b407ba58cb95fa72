"""The Python state that a function can reach. A plan would not repeat a change to it."""

import struct
import sys
from array import array

from .._functions import NUMBER, Matrix, Unknown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORD = struct.calcsize("P")
_LONGEST_ARRAY = 64  # longer ones are buffers, which hardware may be filling
_MISSING = object()


def _word(holder: "Any", i: int) -> "Any":
    """MicroPython has no __self__ or __closure__, so they are read from the object itself."""
    return __import__("uctypes").bytearray_at(id(holder) + i * _WORD, _WORD)


def _held(holder: "Any", i: int) -> "Any":
    word = _word(holder, i)
    return struct.unpack("O", word)[0] if any(word) else _MISSING


class _Cell:
    """A variable that a closure shares, as an object with that one attribute."""

    def __init__(self, cell: "Any") -> None:
        self._cell = cell

    @property
    def cell_contents(self) -> "Any":
        return _held(self._cell, 1)

    @cell_contents.setter
    def cell_contents(self, value: "Any") -> None:
        _word(self._cell, 1)[:] = bytes(_WORD) if value is _MISSING else struct.pack("O", value)


def _inside(function: "Any") -> "tuple[Any, Any]":
    """What a function is bound to, and its cells."""
    kind = type(function).__name__
    if kind == "bound_method":  # its type, the function, and self
        return (_held(function, 2), _held(function, 1)), ()
    if kind == "closure":  # its type, the function, a count, and the cells
        count = struct.unpack("P", _word(function, 2))[0]
        return (_held(function, 1),), [_Cell(_held(function, 3 + i)) for i in range(count)]
    if kind == "method":
        return (function.__self__, function.__func__), ()
    return (), getattr(function, "__closure__", None) or ()


def _is_ours(names: "Any") -> bool:
    return str(names.get("__name__")).split(".")[0] == "linalg32"


def _contents(holder: "Any") -> "Any":
    """A copy, one level deep."""
    if isinstance(holder, (list, array, bytearray)):
        return holder[:]
    if isinstance(holder, (dict, set)):
        return holder.copy()
    if hasattr(type(holder), "cell_contents"):
        return {"cell_contents": holder.cell_contents}
    return dict(holder.__dict__)


class Surroundings:
    """Globals, closures, instances and containers as they are now, from some objects on."""

    def __init__(self, *roots: "Any") -> None:
        self._copies: list[tuple[Any, Any]] = []
        seen, waiting = set(), list(roots)  # type: set[int], list[Any]
        while waiting:
            x = waiting.pop()
            if id(x) not in seen:
                seen.add(id(x))
                waiting += [y for y in self._visit(x) if not isinstance(y, NUMBER)]

    def _visit(self, x: "Any") -> "Any":
        if isinstance(x, tuple):
            return x
        if isinstance(x, (array, bytearray)):
            self._copies += [(x, x[:])] if len(x) <= _LONGEST_ARRAY else []
            return ()
        if type(x).__name__ in ("function", "closure", "bound_method", "method"):
            bound, cells = _inside(x)
            names = getattr(x, "__globals__", None)
            if names is None or _is_ours(names):
                return bound
            return list(bound) + list(cells) + [names]
        if type(x) is type(sys):
            return [x.__dict__] if hasattr(x, "__file__") and not _is_ours(x.__dict__) else ()
        is_container = isinstance(x, (list, dict, set)) or hasattr(type(x), "cell_contents")
        if isinstance(x, (Matrix, Unknown)) or not (is_container or hasattr(x, "__dict__")):
            return ()
        if isinstance(x, type) and getattr(x, "__module__", "linalg32").startswith("linalg32"):
            return ()
        copy = _contents(x)
        self._copies.append((x, copy))
        return list(copy.values() if isinstance(copy, dict) else copy) + [type(x)]

    def restore(self) -> "Any":
        """Undo every change. Gives the holder, key and old value of one, if there was any."""
        found = None
        for holder, old in self._copies:
            new = _contents(holder)
            if not isinstance(old, dict):
                if not _is_same(old, new):
                    found = found or (holder, None, None)
                    _refill(holder, old)
                continue
            for key in set(old) | set(new):
                value = old.get(key, _MISSING)
                if not _is_alike(value, new.get(key, _MISSING)):
                    found = (
                        (holder, key, value) if not found or isinstance(value, Matrix) else found
                    )
                    _put(holder, key, value)
        return found


def _is_alike(a: "Any", b: "Any") -> bool:
    return a is b or (type(a) is type(b) and type(a) in (int, float, str) and a == b)


def _is_same(old: "Any", new: "Any") -> bool:
    if isinstance(old, list):
        return len(old) == len(new) and all(map(_is_alike, old, new))
    return old == new if isinstance(old, set) else bytes(old) == bytes(new)


def _refill(holder: "Any", old: "Any") -> None:
    if isinstance(holder, set):
        holder.clear()
        holder.update(old)
    else:
        holder[:] = old


def _put(holder: "Any", key: "Any", value: "Any") -> None:
    if isinstance(holder, dict):
        holder.pop(key) if value is _MISSING else holder.update({key: value})
    elif value is _MISSING and key != "cell_contents":
        delattr(holder, key)
    else:
        setattr(holder, key, value)
