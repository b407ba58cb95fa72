"""What is known, while a plan is recorded, of the entries of one owner and all its views."""

from array import array

from .._backend import kernel
from .._statuses import MAX_ARENA
from .program import Program, is_value, view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SMALL = 18  # up to so many entries, one multiply-add for each beats a kernel
# What is known of an entry of a temporary: it is a constant in its array, it is in its block, or it
# is a value that is not stored yet. Values count from 1.
_CONSTANT, _STORED = 0, -1
_copy = kernel("array", "copy")


def indices(a: "Any", shape: "Any" = None) -> "list[int]":
    """Where the entries of a Matrix are in its owner, row by row; broadcast to `shape` if given."""
    _, offset, down, across = a._layout
    rows, columns = (1,) + a.shape if a.ndim == 1 else a.shape
    if a.ndim == 1:
        across = down
    down, across = down if rows > 1 else 0, across if columns > 1 else 0
    rows, columns = (rows, columns) if shape is None else ((1, 1) + shape)[-2:]
    return [offset + i * down + j * across for i in range(rows) for j in range(columns)]


class Outside:
    """A Matrix that the function reaches by name. Kernels use it where it is."""

    is_constant = False

    def __init__(self, program: Program, a: "Any") -> None:
        self._program, self.owner = program, a if a.base is None else a.base
        self._values: dict[int, Any] = {}
        self.is_written = False

    def read(self, a: "Any", shape: "Any" = None) -> "list[Any]":
        wanted = indices(a, shape)
        if not all([i in self._values for i in wanted]):
            part = self.owner if self.owner.size <= SMALL else a
            block = self._program.block(part.size)
            self._program.call(_copy, (self.operand(part, False), view(block, part.shape)))
            for index, i in enumerate(indices(part)):
                self._values[i] = self._program.entry(block, index)
        return [self._values[i] for i in wanted]

    def write(self, a: "Any", numbers: "Any") -> None:
        source = view(self._program.preset(numbers), a.shape)
        self._program.call(_copy, (source, self.operand(a, True)))

    def operand(self, a: "Any", writes: bool) -> "Any":
        if writes:
            self.is_written, self._values = True, {}
        return view(self.owner, a.shape, a._layout[1:])


class Temporary:
    """A Matrix that the function made. It gets a block only when a kernel needs it."""

    def __init__(self, program: Program, a: "Any") -> None:
        self._program, self._array = program, a._layout[0]
        self._known: Any = _CONSTANT  # for all entries alike, or else an array with one for each
        self.block: Any = None

    @property
    def is_constant(self) -> bool:
        return not (any(self._known) if isinstance(self._known, array) else self._known)

    def expect(self, is_sound: bool) -> None:
        """All its entries come at run time, into a block of its own."""
        self.block, self._known = self._program.block(len(self._array)), _STORED
        if is_sound:
            self._program.sound_blocks.add(self.block)

    def forget_preset(self) -> None:
        """For when its entries have changed."""
        if self.block in self._program.presets:
            self.block = None

    def _state(self, i: int) -> int:
        return self._known[i] if isinstance(self._known, array) else self._known

    def _number(self, i: int) -> "Any":
        state = self._state(i)
        if state == _STORED:
            return self._program.entry(self.block, i)
        return self._array[i] if state == _CONSTANT else state

    def read(self, a: "Any", shape: "Any" = None) -> "list[Any]":
        return [self._number(i) for i in indices(a, shape)]

    def write(self, a: "Any", numbers: "Any") -> None:
        self.forget_preset()
        if not isinstance(self._known, array):
            self._known = array("h", [self._known] * len(self._array))
        for i, x in zip(indices(a), numbers):
            self._known[i] = x if is_value(x) else _CONSTANT
            self._array[i] = x

    def operand(self, a: "Any", writes: bool) -> "Any":
        program, size = self._program, len(self._array)
        if self.block is None:
            self.block = program.preset(map(self._number, range(size)))
        if self.block not in program.presets:
            stale = [i for i in range(size) if self._state(i) != _STORED]
            self._store(stale, [self._number(i) for i in stale])
        elif writes:  # the next run needs the preset as it is
            preset = view(self.block, (size,))
            self.expect(False)
            program.call(_copy, (preset, view(self.block, (size,))))
        if writes:
            program.vacate(self.block, range(size))
        return view(self.block, a.shape, a._layout[1:])

    def _store(self, where: "list[int]", numbers: "Any") -> None:
        if where:
            self._program.vacate(self.block, where)
        for i, x in zip(where, numbers):
            self._program.move(self.block * MAX_ARENA + i, x)
        self._known = _STORED


class Argument(Temporary):
    """Its block is copied back even after a fault, so each write lands there at once."""

    def __init__(self, program: Program, a: "Any") -> None:
        super().__init__(program, a)
        self.expect(False)
        self.is_written = False
        self._stored: dict[int, Any] = {}  # reading these back would mean checking them again

    def _number(self, i: int) -> "Any":
        return self._stored[i] if i in self._stored else super()._number(i)

    def write(self, a: "Any", numbers: "Any") -> None:
        self._program.settle()
        self._store(indices(a), numbers)
        self._stored.update(zip(indices(a), numbers))
        self.is_written = True

    def operand(self, a: "Any", writes: bool) -> "Any":
        if writes:
            self.is_written, self._stored = True, {}
        return super().operand(a, writes)
