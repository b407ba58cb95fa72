"""The steps of a plan as they are recorded, before anything has its place in the arena.

A number is a float if it is known already, and otherwise an int from 1 up, which names a value
and takes no heap. A place is either a register, which is negative and written once, or an entry of
a block: block * MAX_ARENA + index.
"""

from array import array
from math import isfinite

from .._loading import lazy
from .._statuses import MAX_ARENA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Block 0 holds the two alarms, which turn NaN at a fault, and then the constants.
BAD_INPUT, BAD_RESULT = 0, 1
REGISTERS = 1  # the block that the registers end up in
NOTHING = -0.0  # adding it changes no number, not even a zero's sign
_MOST_VALUES = 30_000  # storage.py keeps them in 16 bits


def advice() -> "Any":
    return lazy("_recording.advice")


def is_value(x: "Any") -> bool:
    return type(x) is int


class Program:
    """Steps are runs of multiply-adds, as arrays of places, or pairs of a doer and its operands.

    An operand is a `view`, a tuple that holds the place of one number, or a setting.
    """

    def __init__(self) -> None:
        self.steps: list[Any] = []
        self.sizes = [2, 0]
        # The first entries of blocks that no other block may share a place with.
        self.presets: dict[int, Any] = {0: array("f", (0, 0))}
        self.homes: dict[int, int] = {}  # registers that are entries of such blocks
        self._run = array("i")
        self._constants: dict[bytes, int] = {}
        self._unchecked: set[int] = set()
        self._register = 0
        # By value. One that is sound is finite, unless an alarm is up.
        self._places, self._is_sound = array("i", (0,)), bytearray(1)
        self._in_blocks: dict[int, int] = {}  # the values that are entries of blocks, by place
        self.sound_blocks: set[int] = set()
        self.squares: set[int] = set()

    def _new_value(self, place: int, is_sound: bool) -> int:
        if len(self._places) == _MOST_VALUES:
            raise advice().for_cause("long")
        self._places.append(place)
        self._is_sound.append(is_sound)
        return len(self._places) - 1

    def entry(self, block: int, index: int) -> int:
        """The value that an entry of a block has now."""
        place = block * MAX_ARENA + index
        if place not in self._in_blocks:
            self._in_blocks[place] = self._new_value(place, block in self.sound_blocks)
        return self._in_blocks[place]

    def vacate(self, block: int, indices: "Any") -> None:
        """Moves their values to registers, since these entries are about to be overwritten."""
        self.sound_blocks.discard(block)
        for index in indices:
            x = self._in_blocks.pop(block * MAX_ARENA + index, None)
            if x:
                self.move(self._new_register(), x)
                self._places[x] = self._register

    def block(self, size: int, first_entries: "Any" = None) -> int:
        if size > MAX_ARENA:
            raise advice().for_cause("large")
        if first_entries is not None:
            self.presets[len(self.sizes)] = first_entries
        self.sizes.append(size)
        return len(self.sizes) - 1

    def preset(self, numbers: "Any") -> int:
        """A block that holds these numbers, and is never written again."""
        entries, block = array("f"), len(self.sizes)
        for place, x in enumerate(numbers, block * MAX_ARENA):
            entries.append(0 if is_value(x) else x)
            if not is_value(x):
                continue
            if self._places[x] < 0 and self._places[x] not in self.homes:
                self.homes[self._places[x]] = place
            else:
                self.move(place, x)
        return self.block(len(entries), entries)

    def place_of(self, x: "Any") -> int:
        if is_value(x):
            return self._places[x]
        key = bytes(array("f", (x,)))  # which tells the two zeros apart
        if key not in self._constants:
            self._constants[key] = self.sizes[0]
            self.presets[0].append(x)
            self.sizes[0] += 1
        return self._constants[key]

    def _emit(self, out: int, a: "Any", b: "Any", c: int) -> None:
        for place in out, self.place_of(a), self.place_of(b), c:
            self._run.append(place)

    def _new_register(self) -> int:
        self._register -= 1
        return self._register

    def move(self, place: int, x: "Any") -> None:
        self._emit(place, x, 1.0, self.place_of(NOTHING))

    def require_finite(self, x: "Any") -> None:
        if self._is_sound[x] if is_value(x) else isfinite(x):
            return
        self._emit(BAD_INPUT, x, 0.0, BAD_INPUT)
        if is_value(x):
            self._is_sound[x] = True

    def multiply_add(self, a: "Any", b: "Any", c: "Any", checks: bool) -> "Any":
        """a * b + c. If it `checks`, a result that is not finite is a fault, as in a kernel."""
        if is_value(b):
            a, b = b, a
        adds_nothing = not is_value(c) and c == 0
        if not is_value(a):
            if is_value(c) and a * b == 0:
                return c
            if not is_value(c) and isfinite(array("f", (a * b + c,))[0]):
                return array("f", (a * b + c,))[0]
        elif not is_value(b):
            if b == 0 and self._is_sound[a]:
                return 0.0 if adds_nothing else c
            if b == 1 and adds_nothing:
                return a
        is_sound = checks or (b == -1 and adds_nothing and self._is_sound[a] == 1)
        result = self._new_value(self._new_register(), is_sound)
        self._emit(self._register, a, b, self.place_of(c))
        if checks:
            for x in a, b, c:  # NaN and infinity pass on to the result
                self._unchecked.discard(x if is_value(x) else 0)
            self._unchecked.add(result)
            if is_value(b) and a == b and adds_nothing:
                self.squares.add(result)
        return result

    def settle(self) -> None:
        """Raise any fault so far, before the next step has an effect that would show."""
        for x in sorted(self._unchecked):
            self._emit(BAD_RESULT, x, 0.0, BAD_RESULT)
        self._unchecked = set()
        if self._run:
            self.steps.append(self._run)
            self._run = array("i")

    def finish(self) -> None:
        """After the last step. It drops what only recording needs."""
        self.settle()
        del self._places, self._is_sound, self._in_blocks, self._constants, self.squares

    def call(self, doer: "Any", operands: "Any") -> None:
        self.settle()
        self.steps.append((doer, operands))


def view(home: "Any", shape: "Any", steps: "Any" = None) -> "Any":
    """A Matrix as an operand. Its home is a block, or the owner of a Matrix from outside."""
    return (home, shape) + (steps or (0, (shape + (1,))[1], 1))
