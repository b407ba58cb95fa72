"""From the operands on a tape to numbers for a run, or to views for a kernel; and back."""

from .._backend import kernel
from .._kernels.binding import roles
from .blocks import Blocks
from .program import Program
from .tape import ARENA, ZERO, dense, indices, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SMALL = 18  # up to so many entries, a step for each beats a kernel
_ALWAYS_FINITE = "matmul sparse_product combine new_sum map elementary solve inv cross"
_copy = kernel("array", "copy")


def turned(numbers: "Any", shape: "Any") -> "list[int]":
    """Column by column."""
    columns = (shape + (1,))[1]
    return [numbers[i] for j in range(columns) for i in range(j, len(numbers), columns)]


class Operands:
    """Only the places of arguments are ever given another value."""

    def __init__(self, program: Program, outside_shapes: "Any") -> None:
        self.program, self.blocks, self._outside_shapes = program, Blocks(), outside_shapes
        self._aliases: dict[int, int] = {}  # places on the tape that stand for another number
        self._loaded: dict[Any, int] = {}  # where copies of views from outside start
        self._gathered: dict[bytes, Any] = {}

    def _new_block(self, size: int) -> int:
        first = self.program.tape.new_places(size)
        self.blocks.add(first, size)
        return first

    def number(self, x: int) -> int:
        return self._aliases.get(x, x)

    def alias(self, place: int, x: int) -> None:
        if x != place:
            self._aliases[place] = x

    def read(self, operand: "Any", shape: "Any" = None) -> "list[int]":
        """Its numbers, broadcast to `shape` if that is given."""
        home, own = operand[:2]
        if home is None:
            return [self.number(operand[2][i]) for i in indices(dense(own, 0), shape)]
        if home == ARENA:
            return list(indices(operand, shape))
        whole = self._outside_shapes[home]
        part = (home,) + dense(whole, 0)[1:] if size_of(whole) <= SMALL else operand
        if part not in self._loaded:
            self._loaded[part] = self._new_block(size_of(part[1]))
            self.program.add_early(_copy, (part, dense(part[1], self._loaded[part])))
        within = dense(own, 0) if part is operand else operand
        return [self._loaded[part] + i for i in indices(within, shape)]

    def write(self, operand: "Any", numbers: "list[int]") -> None:
        """For at most SMALL numbers, as `read` gives them."""
        if operand[0] is None:
            for place, x in enumerate(numbers, operand[3]):
                self.alias(place, x)
        elif operand[0] == ARENA:  # an argument is copied back even after a fault
            form = self.program.settle_for_store(numbers)
            moved = self._vacate(operand, numbers)
            for place, x in zip(indices(operand), numbers):
                self.program.move(place, moved.get(x, x), form)
        else:
            self.call(_copy, ((None, operand[1], numbers, None), operand))

    def _vacate(self, view: "Any", numbers: "Any" = ()) -> "dict[int, int]":
        """Moves the values that an argument is about to lose to registers, and tells which."""
        moved: dict[int, int] = {}
        low, high = min(indices(view), default=0), max(indices(view), default=-1)
        for some in self._aliases.values(), numbers:
            for x in some:
                if low <= x <= high and x not in moved:
                    moved[x] = self.program.tape.new_places(1)
                    self.program.move(moved[x], x)
        for place in [place for place in self._aliases if self._aliases[place] in moved]:
            self._aliases[place] = moved[self._aliases[place]]
        return moved

    def forget_outside(self, home: "int | None" = None) -> None:
        for view in [view for view in self._loaded if home in (None, view[0])]:
            del self._loaded[view]

    def call(self, doer: "Any", operands: "Any") -> None:
        """A step for a kernel."""
        program, views = self.program, list(operands)
        placed = [(i, role) for i, role in enumerate(doer.roles) if isinstance(views[i], tuple)]
        outputs = [i for i, role in placed if role & roles.MATRIX and role & roles.WRITTEN]
        program.settle()
        for i in outputs:
            if views[i][0] == ARENA:
                self._vacate(views[i])
            elif views[i][0] is not None:
                self.forget_outside(views[i][0])
        for i, role in placed:
            views[i] = self.view(views[i], bool(role & roles.DENSE))
            if role & roles.MADE and not (role & roles.IN_PLACE or size_of(views[i][1])):
                views[i] = None  # the binding makes an empty result, but takes none
        program.add(doer, tuple(views))
        is_sound = doer.names.split()[0] in _ALWAYS_FINITE.split()
        for i in outputs:
            for place in indices(views[i]) if views[i] and views[i][0] == ARENA else ():
                program.mark(place, is_sound)

    def view(self, operand: "Any", is_dense: bool = False) -> "Any":
        if operand[0] is not None:
            return operand
        _, shape, numbers, first = operand
        if first is not None:
            self.blocks.add(first, size_of(shape))
            if numbers:
                self.copy((None, shape, numbers, None), dense(shape, first))
            return dense(shape, first)
        if not numbers:
            return dense(shape, 0)
        pack = self.program.tape.pack
        view = self._in_place(numbers, shape) or self._gathered.get(pack((shape, numbers)))
        if view and (not is_dense or view == dense(shape, view[2])):
            return view
        view = dense(shape, self._gather(numbers))
        if len(numbers) > SMALL:  # it may come again, as in F @ P @ F.T
            self._gathered[pack((shape, numbers))] = view
            if len(shape) == 2:
                other = ARENA, (shape[1], shape[0]), view[2], 1, shape[1]
                self._gathered[pack((other[1], turned(numbers, shape)))] = other
        return view

    def copy(self, source: "Any", view: "Any") -> None:
        self.program.add(_copy, (self.view(source), view))

    def _place(self, x: int) -> int:
        return self.blocks.homes.get(self.number(x), self.number(x))

    def _in_place(self, numbers: "Any", shape: "Any") -> "Any":
        """A view of them where they are, if they lie at even steps in one block."""
        rows, columns = (shape + (1, 1))[:2]
        first = self._place(numbers[0])
        down = self._place(numbers[columns]) - first if rows > 1 else columns
        across = self._place(numbers[1]) - first if columns > 1 else 1
        view, block = (ARENA, shape, first, down, across), self.blocks.holding(first)
        if block is None or not (down and across):
            return None
        for place, x in zip(indices(view), numbers):
            if place != self._place(x) or not 0 <= place - block < self.blocks.sizes[block]:
                return None
        return view

    def _gather(self, numbers: "Any") -> int:
        """A new block with them. If it is large and has few constants but zero, it is set anew."""
        blocks, size = self.blocks, len(numbers)
        first = self._new_block(size)
        is_preset = size <= 2 * SMALL or 4 * sum(self.number(x) < ZERO for x in numbers) > size
        if is_preset:
            constants = [min(self.number(x), ZERO) for x in numbers]
            blocks.presets[first] = self.program.tape.pack(constants)
        elif ZERO in map(self.number, numbers):
            self.copy((None, (), (ZERO,), None), dense((size,), first))
        at = 0
        while at < size:
            x, count = self._place(numbers[at]), 1
            block = blocks.holding(x)
            most = 1 if block is None else min(size - at, block + blocks.sizes[block] - x)
            while count < most and self._place(numbers[at + count]) == x + count:
                count += 1
            if count > SMALL:
                self.copy(dense((count,), x), dense((count,), first + at))
            elif is_preset and x >= 0 and block is None:
                blocks.homes[x] = first + at
            elif x >= 0 or not (is_preset or x == ZERO):
                self.program.move(first + at, x)
            at += count if count > SMALL else 1
        return first
