"""From a recording to a plan: the arena, real views of it, and the backend's replay."""

from .._backend import binding, packs
from .._choices.entry_kind import REAL
from .._choices.use import SAME_OBJECT, WRITES
from .._functions import Matrix, allocate
from .._loading import lazy
from .._recorded import About
from .layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def build(function: "Any", recording: "Any", other: "Any", room: "list[bytearray]") -> "Any":
    program, arguments, outside, results, gives_tuple = recording
    layout = Layout(program, [x[0] for x, use, _ in arguments + results if use != SAME_OBJECT])
    steps, arena = layout.steps, allocate(layout.size)
    while program.presets:
        block, entries = program.presets.popitem()
        binding.fill(arena[layout.starts[block] :][: len(entries)], entries)

    def real(x: "Any", entry_kind: int = REAL) -> "Any":
        if not isinstance(x, tuple):
            return x
        if len(x) == 1:
            return (layout.index(x[0]),)
        home, shape, offset, down, across = x
        if not isinstance(home, Matrix):
            home, offset = arena, offset + layout.starts[home]
        return binding.strided(home, shape, offset, down, across, entry_kind)

    is_native = hasattr(packs.get("replay"), "replay")
    for i, step in enumerate(steps):
        if isinstance(step, tuple):
            is_native = is_native and type(step[0]).__name__ in ("kernel", "plan")
            if isinstance(step[1], tuple):
                steps[i] = step[0], tuple(map(real, step[1]))
    arguments, results = [
        tuple([(real(x, kind), use) for x, use, kind in some]) for some in (arguments, results)
    ]
    parts = arguments, tuple([(arena, WRITES)] + outside), results, gives_tuple
    about = About(function, parts)
    if is_native:
        given = (tuple(steps),) + parts + (about, other)
        room.clear()
        return packs["replay"].replay(*given)
    return lazy("_kernels.binding.replay").Replay(steps, about, other)
