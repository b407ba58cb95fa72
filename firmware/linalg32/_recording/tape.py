"""What each phase of making a plan hands to the next, packed into bytes to spare the heap.

A number is an int, and so takes no heap either. From 0 up it is a place, which gets its value at
run time. A negative one stands for `constants[~number]`.

A view is (home, shape, offset, down, across), by steps in entries. Its home is the index of a
Matrix from outside, or ARENA, where the offset is a place. A single number has the shape ().
"""

from array import array

from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ARENA = -1
ALARMS = 2  # the first places; see program.py
MOST_PLACES = 1 << 20  # entries.py has twenty bits for one
ZERO, ONE, MINUS_ONE, NOTHING = -1, -2, -3, -4  # NOTHING is -0.0: adding it changes no number
_MOST_SHARED = 96  # further constants are stored each time that they come
_INTEGER, _SEQUENCE, _THING, _REPEAT = range(4)  # the last: so many more ints by the same step


def advice() -> "Any":
    return lazy("_recording.advice")


def size_of(shape: "Any") -> int:
    return (shape + (1,))[0] * (shape + (1, 1))[1]


def dense(shape: "Any", first: int) -> "Any":
    """A view of the arena, row by row from a place on."""
    return ARENA, shape, first, (shape + (1, 1))[1], 1


def indices(view: "Any", shape: "Any" = None) -> "Any":
    """Where a view's entries are in its home, row by row; broadcast to `shape` if that is given."""
    _, own, offset, down, across = view
    rows, columns = ((1, 1) + own)[-2:]
    across = 0 if columns == 1 else across if len(own) == 2 else down
    down = 0 if rows == 1 else down
    rows, columns = ((1, 1) + (own if shape is None else shape))[-2:]
    for i in range(rows):
        for j in range(columns):
            yield offset + i * down + j * across


class Tape:
    """It packs ints, sequences, bytes that are packed already, and by index any other `things`."""

    def __init__(self, things: "list[Any]") -> None:
        self.things, self.place_count = things, ALARMS
        self.constants, self._shared = array("f"), {}  # type: Any, dict[Any, int]
        for x in 0.0, 1.0, -1.0, -0.0:
            self.constant(x)

    def constant(self, x: float) -> int:
        x = array("f", (x,))[0]
        key = x if x and x == x else str(x)  # the two zeros are equal, and NaN is not
        if key in self._shared:
            return self._shared[key]
        self.constants.append(x)
        if len(self._shared) < _MOST_SHARED:
            self._shared[key] = -len(self.constants)
        return -len(self.constants)

    def new_places(self, count: int) -> int:
        """The first of so many."""
        first = self.place_count
        self.place_count += count or 1
        if self.place_count > MOST_PLACES:
            raise advice().for_cause("long")
        return first

    def pack(self, x: "Any", length: "int | None" = None) -> bytes:
        """With a length, x is any iterable, and is packed as a list that is never made."""
        out = bytearray()
        self._pack(out, x, length)
        return bytes(out)

    def _pack(self, out: bytearray, x: "Any", length: "int | None" = None) -> None:
        if type(x) is int:
            _put(out, _INTEGER, 2 * x if x >= 0 else ~(2 * x))
        elif type(x) is bytes:
            out.extend(x)
        elif length is not None or isinstance(x, (tuple, list)):
            _put(out, _SEQUENCE, 2 * (len(x) if length is None else length) + (type(x) is tuple))
            last, step, repeats = None, None, 0  # type: Any, Any, int
            for item in x:
                difference = item - last if type(item) is type(last) is int else None
                if difference is not None and difference == step:
                    repeats += 1
                else:
                    if repeats:
                        _put(out, _REPEAT, repeats)
                    self._pack(out, item)
                    repeats = 0
                last, step = item, difference
            if repeats:
                _put(out, _REPEAT, repeats)
        else:
            known = [i for i, thing in enumerate(self.things) if thing is x]
            _put(out, _THING, known[0] if known else len(self.things))
            self.things += [] if known else [x]

    def unpack(self, packed: bytes) -> "Any":
        """One by one, all that these bytes hold."""
        stream = iter(packed)
        for byte in stream:
            yield self._unpack(stream, *_take(stream, byte))

    def _unpack(self, stream: "Any", kind: int, amount: int) -> "Any":
        if kind == _INTEGER:
            return ~(amount >> 1) if amount & 1 else amount >> 1
        if kind == _THING:
            return self.things[amount]
        items, repeats = [0] * (amount >> 1), 0  # type: list[Any], int
        for at in range(len(items)):
            if not repeats:
                kind, repeats = _take(stream, next(stream))
            if kind == _REPEAT:
                items[at], repeats = 2 * items[at - 1] - items[at - 2], repeats - 1
            else:
                items[at], repeats = self._unpack(stream, kind, repeats), 0
        return tuple(items) if amount & 1 else items


def _put(out: bytearray, kind: int, amount: int) -> None:
    """Seven bits to a byte, whose eighth says that more follow."""
    word = amount << 2 | kind
    while word > 127:
        out.append(word & 127 | 128)
        word >>= 7
    out.append(word)


def _take(stream: "Any", byte: int) -> "tuple[int, int]":
    word, shift = byte & 127, 7
    while byte > 127:
        byte = next(stream)
        word, shift = word | (byte & 127) << shift, shift + 7
    return word & 3, word >> 2
