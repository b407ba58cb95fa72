"""Give each register and block of a program its index in the arena. Dead ones pass theirs on."""

from array import array

from .._choices.form import MOVES, MULTIPLY_ADDS, QUOTIENTS
from .._choices.use import SAME_OBJECT
from .._functions import allocate
from .._statuses import MAX_ARENA
from .blocks import Blocks
from .tape import ARENA, ZERO, Tape, advice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ALIGNED = 32  # entries from which a block starts where the vector loops can load it


def lay_out(recording: "Any", steps: "list[Any]", blocks: Blocks) -> "Any":
    """The arena, with its constants. All places in the steps and the recording become its indices.

    A run becomes its form and an array of offsets, as the replay takes it.
    """
    tape, _, arguments, _, results, _ = recording
    lasting = [x[2] for x, use, _ in arguments + results if use != SAME_OBJECT]
    layout = _Layout(tape, steps, blocks, lasting)
    for at, packed in enumerate(steps):
        doer, parts = next(tape.unpack(packed))
        if isinstance(doer, int):
            steps[at] = doer, array("H", (4 * layout.index(x) for x in parts))
        elif isinstance(parts, tuple):
            steps[at] = tape.pack((doer, tuple(map(layout.placed, parts))))
    for some in arguments, results:
        some[:] = [(layout.placed(x), use, kind) for x, use, kind in some]
    arena = allocate(layout.size)
    while blocks.presets:
        block, packed = blocks.presets.popitem()
        for i, x in enumerate(next(tape.unpack(packed)), layout.index(block)):
            arena[i] = tape.constants[~x]
    return arena


def _is_in_arena(x: "Any") -> bool:
    return isinstance(x, tuple) and x[0] == ARENA


class _Layout:
    """It rewrites the steps so that all their numbers are places in blocks."""

    def __init__(self, tape: Tape, steps: "list[bytes]", blocks: Blocks, lasting: "Any") -> None:
        """`lasting` are the places that are in use before the first step or after the last."""
        self._tape, self._blocks = tape, blocks
        # One more block holds the constants and the registers.
        self._first_slot, self._slots = tape.place_count, []  # type: int, list[int]
        self._places, self._free = blocks.homes, []  # type: dict[int, int], list[int]
        lives: dict[Any, Any] = {}
        for at in range(len(steps) - 1, -1, -1):  # from the end, to see what nothing reads
            doer, parts = next(tape.unpack(steps[at]))
            if isinstance(doer, int):
                used = self._with_slots(doer, parts)
                steps[at] = tape.pack((doer, used))
            else:
                views = parts if isinstance(parts, tuple) else ()
                used = [x[2] for x in views if _is_in_arena(x)]
            for block in map(blocks.holding, used):
                lives[block] = at, lives.get(block, (at, at))[1]
        lives.pop(None, None)
        blocks.add(self._first_slot, len(self._slots))
        blocks.presets[self._first_slot] = tape.pack(self._slots)
        for place in [0] + lasting + list(blocks.presets):
            lives[blocks.holding(place)] = -1, len(steps)
        self._starts = self._assign_blocks(lives)
        self.size = max([start + blocks.sizes[block] for block, start in self._starts.items()])
        if self.size > MAX_ARENA:
            raise advice().for_cause("large")

    def index(self, place: int) -> int:
        block: Any = self._blocks.holding(place)
        return self._starts[block] + place - block

    def placed(self, x: "Any") -> "Any":
        return x[:2] + (self.index(x[2]),) + x[3:] if _is_in_arena(x) else x

    def _slot(self, x: int) -> int:
        """The place of a number, from its last use back."""
        if self._blocks.holding(x) is None and x not in self._places:
            if x < 0 or not self._free:
                self._free.append(self._first_slot + len(self._slots))
                self._slots.append(min(x, ZERO))
            self._places[x] = self._free.pop()
        return self._places.get(x, x)

    def _with_slots(self, form: int, run: "Any") -> "list[int]":
        width, backward = 4 if form == MULTIPLY_ADDS else 3 if form == QUOTIENTS else 2, []
        for at in range(len(run) - width, -1, -width):
            out = run[at]
            if self._blocks.holding(out) is None:
                if out not in self._places and form in (MULTIPLY_ADDS, MOVES):
                    continue  # the other forms test for faults, and so stay
                out = self._slot(out)
                del self._places[run[at]]
                self._free += [out] if out >= self._first_slot else []
            for i in range(width - 1, 0, -1):
                backward.append(self._slot(run[at + i]))
            backward.append(out)
        backward.reverse()
        return backward

    def _assign_blocks(self, lives: "Any") -> "dict[int, int]":
        starts: dict[int, int] = {}
        taken: list[tuple[int, int, int]] = []  # start, end and last step, in the arena's order
        for first, block, last in sorted([(a, block, b) for block, (a, b) in lives.items()]):
            taken = [span for span in taken if span[2] >= first]
            start, size, at = 0, self._blocks.sizes[block], 0
            while at < len(taken) and taken[at][0] - start < size:
                start, at = taken[at][1], at + 1
                start += -start % 4 if size >= _ALIGNED else 0
            taken.insert(at, (start, start + size, last))
            starts[block] = start
        return starts
