"""Give each register and block of a program its place in the arena. Dead ones pass theirs on."""

from array import array

from .._statuses import MAX_ARENA
from .program import REGISTERS, Program, advice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Layout:
    """The arena's size, where each block starts, and the steps with their runs as offsets."""

    def __init__(self, program: Program, lasting: "list[int]") -> None:
        """`lasting` are the blocks that are in use before the first step or after the last."""
        self._program = program
        self._assign_registers()
        self.steps, program.steps = [step for step in program.steps if step], []
        self.starts = self._assign_blocks(lasting + [REGISTERS] + list(program.presets))
        self.size = max([start + program.sizes[block] for block, start in self.starts.items()])
        if self.size > MAX_ARENA:
            raise advice().for_cause("large")
        for i, step in enumerate(self.steps):
            if isinstance(step, array):
                self.steps[i] = bytes(array("H", (4 * self.index(place) for place in step)))

    def index(self, place: int) -> int:
        return self.starts[place // MAX_ARENA] + place % MAX_ARENA

    def _assign_registers(self) -> None:
        """From the end, so that a multiply-add whose result nothing reads can be dropped."""
        program, free = self._program, []  # type: Program, list[int]
        places = dict(program.homes)
        for at in range(len(program.steps) - 1, -1, -1):
            run = program.steps[at]
            if not isinstance(run, array):
                continue
            kept = len(run)
            for start in range(len(run) - 4, -1, -4):
                out = run[start]
                if out < 0:
                    if out not in places:
                        continue
                    out = places.pop(out)
                    free += [out] if out // MAX_ARENA == REGISTERS else []
                kept -= 4
                for i in 3, 2, 1:
                    source = run[start + i]
                    if source < 0 and source not in places:
                        if not free:
                            free.append(REGISTERS * MAX_ARENA + program.sizes[REGISTERS])
                            program.sizes[REGISTERS] += 1
                        places[source] = free.pop()
                    run[kept + i] = places.get(source, source)
                run[kept] = out
            program.steps[at] = run[kept:]

    def _assign_blocks(self, lasting: "list[int]") -> "dict[int, int]":
        lives = {block: (-1, len(self.steps)) for block in lasting}
        for at, step in enumerate(self.steps):
            for block in _blocks_of(step):
                first, last = lives.get(block, (at, at))
                lives[block] = first, max(last, at)
        starts: dict[int, int] = {}
        taken: list[tuple[int, int, int]] = []  # start, end and last step, in the arena's order
        for first, block, last in sorted(
            [(life[0], block, life[1]) for block, life in lives.items()]
        ):
            taken = [span for span in taken if span[2] >= first]
            start, size, at = 0, self._program.sizes[block], 0
            while at < len(taken) and taken[at][0] - start < size:
                start, at = taken[at][1], at + 1
            taken.insert(at, (start, start + size, last))
            starts[block] = start
        return starts


def _blocks_of(step: "Any") -> "Any":
    if isinstance(step, array):
        return {place // MAX_ARENA for place in step}
    operands = step[1] if isinstance(step[1], tuple) else ()
    placed = [x for x in operands if isinstance(x, tuple) and isinstance(x[0], int)]
    return [x[0] // MAX_ARENA if len(x) == 1 else x[0] for x in placed]
