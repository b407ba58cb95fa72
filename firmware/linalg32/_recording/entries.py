"""What is known of the entries of each Matrix that the function uses while it is recorded.

An entry of a Matrix that the function made is a constant, or else a NaN that holds the place of its
value. So nothing here holds on to such a Matrix, and it is collected as in any other call.
"""

import gc
from struct import pack_into, unpack_from

from .tape import ARENA, ZERO, Tape, indices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MARK = 0x7FE  # the top twelve bits of such a NaN, which no arithmetic gives


class Entries:
    """`outside` has the owners that were reached by name, and `written` the keys of some homes."""

    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self.outside: list[Any] = []
        self.written: set[int] = set()
        self._homes: dict[int, tuple[int, int]] = {}  # with their first place, by key
        self._seen: set[int] = set()  # the ids of their owners
        self._made: set[int] = set()  # ids; no owner that is older can have that of a dead one

    def note_origin(self, a: "Any", is_made: bool) -> None:
        """Of a new owner: whether the function made it, or it shares an array from outside."""
        (self._made.add if is_made else self._made.discard)(id(a))

    def add_argument(self, a: "Any") -> None:
        self._seen.add(id(a))
        self._homes[key(a)] = ARENA, self._tape.new_places(a.size)

    def is_made(self, a: "Any") -> bool:
        return id(owner(a)) in self._made

    def is_constant(self, a: "Any") -> bool:
        if not self.is_made(a):
            return False
        data = a._layout[0]
        return all(_number(data, i) <= 0 for i in _indices(a))

    def has_written_outside(self) -> bool:
        return any([key(a) in self.written for a in self.outside])

    def view(self, a: "Any", writes: bool = False) -> "Any":
        """Of an argument, or of a Matrix from outside."""
        if id(owner(a)) not in self._seen:
            self._seen.add(id(owner(a)))
            gc.collect()  # it gets an array for good, which must not land above the garbage
        if key(a) not in self._homes:
            self._homes[key(a)] = len(self.outside), 0
            self.outside.append(owner(a))
        if writes:
            self.written.add(key(a))
        (home, first), (_, offset, down, across) = self._homes[key(a)], a._layout
        return home, a.shape, first + offset, down, across

    def read(self, a: "Any", shape: "Any" = None) -> "Any":
        """The numbers of a Matrix that the function made, one by one."""
        data, constant = a._layout[0], self._tape.constant
        return (_number(data, i) or constant(data[i]) for i in _indices(a, shape))

    def write(self, a: "Any", numbers: "Any") -> None:
        data = a._layout[0]
        for i, x in zip(_indices(a), numbers):
            if x < 0:
                data[i] = self._tape.constants[~x]
            else:
                pack_into("<HH", data, 4 * i, x & 0xFFFF, _MARK << 4 | x >> 16)


def key(a: "Any") -> int:
    """The same for all that share an array."""
    return id(a._layout[0])


def owner(a: "Any") -> "Any":
    return a._plain if a.base is None else a.base


def _indices(a: "Any", shape: "Any" = None) -> "Any":
    return indices((None, a.shape) + a._layout[1:], shape)


def _number(data: "Any", i: int) -> int:
    """0 for a constant other than zero, which the tape has yet to name."""
    low, high = unpack_from("<HH", data, 4 * i)
    return (high & 15) << 16 | low if high >> 4 == _MARK else 0 if low or high else ZERO
