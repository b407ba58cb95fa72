"""From steps that are laid out to a plan: real views of the arena, and the backend's replay."""

from .._backend import binding, packs
from .._choices.entry_kind import REAL
from .._choices.use import SAME_OBJECT, WRITES
from .._kernels.binding.about import About
from .._loading import lazy
from .tape import ARENA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def build(function: "Any", recording: "Any", steps: "Any", arena: "Any", other: "Any") -> "Any":
    tape, _, arguments, outside, results, gives_tuple = recording

    def real(view: "Any", entry_kind: int = REAL) -> "Any":
        home, shape, offset, down, across = view
        if not shape:
            return (offset,)
        owner = arena if home == ARENA else outside[home][0]
        return binding.strided(owner, shape, offset, down, across, entry_kind)

    def real_steps() -> "Any":
        """One at a time, since the native replay keeps none of these objects."""
        while steps:
            step = steps.pop(0)
            doer, parts = next(tape.unpack(step)) if isinstance(step, bytes) else step
            if isinstance(parts, tuple):
                operands = tuple([real(x) if isinstance(x, tuple) else x for x in parts])
                yield doer, operands, _gives_up(doer)
            elif parts:  # or nothing read the results of this run
                yield doer, parts

    given, returned = [
        tuple([(x if use == SAME_OBJECT else real(x, kind), use) for x, use, kind in some])
        for some in (arguments, results)
    ]
    parts = given, tuple([(arena, WRITES)] + outside), returned, gives_tuple
    about = About(function, parts, any(map(_gives_up, tape.things)))
    in_python = [x for x in tape.things if type(x).__name__ in ("Kernel", "Replay")]
    if hasattr(packs.get("replay"), "replay") and not in_python:
        return packs["replay"].replay(real_steps(), *parts, about, other)
    return lazy("_kernels.binding.replay").Replay(list(real_steps()), about, other)


def _gives_up(doer: "Any") -> bool:
    """Where this kernel fails, the function goes on in Python by another method."""
    return getattr(doer, "names", "").startswith("lstsq ")
