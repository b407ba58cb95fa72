"""A plan that is called while another is made. Its arena is one more Matrix from outside."""

from .._backend import binding
from .._choices.use import ONE_NUMBER, SAME_OBJECT, WRITES
from .._functions import NUMBER
from .._statuses import SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def record_call(recorder: "Any", inner: "Any", about: "Any", arguments: "Any") -> "Any":
    """It takes the arguments as a plan does at run time, and the recorder hears of each copy."""
    pairs, reached = list(zip(about.arguments, arguments)), list(about.outside[1:])
    for (own, use), x in pairs:
        if use == SAME_OBJECT or getattr(x, "_entry_kind", own._entry_kind) != own._entry_kind:
            return about.function(*arguments)
        is_number = isinstance(x, NUMBER)
        if is_number != (use == ONE_NUMBER) or getattr(x, "shape", own.shape) != own.shape:
            about.otherwise(SHAPE, arguments)
        if any([WRITES in (use, its) and binding.shares_memory(x, a) for a, its in reached]):
            return about.function(*arguments)
        reached.append((x, use))
    for (own, use), x in pairs:
        own.load([x] if use == ONE_NUMBER else x)
    for a, use in about.outside:
        recorder.storage(a).operand(a, use == WRITES)
    recorder.program.call(inner, about)
    for (own, use), x in pairs:
        if use == WRITES:
            x.load(own)
    return about.new_results()
