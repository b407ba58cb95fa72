"""A plan that is called while another is made. Its arena is one more Matrix from outside."""

from .._choices.use import ONE_NUMBER, SAME_OBJECT, WRITES
from .._functions import NUMBER
from .._kernels.binding.sharing import shared
from .._statuses import SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def record_call(recorder: "Any", inner: "Any", about: "Any", arguments: "Any") -> "Any":
    """It takes the arguments as a plan does at run time, and the recorder hears of each copy."""
    pairs = list(zip(about.arguments, arguments))
    for (own, use), x in pairs:
        if use == SAME_OBJECT or getattr(x, "_entry_kind", own._entry_kind) != own._entry_kind:
            return about.function(*arguments)
        is_number = isinstance(x, NUMBER)
        if is_number != (use == ONE_NUMBER) or getattr(x, "shape", own.shape) != own.shape:
            about.otherwise(SHAPE, arguments)
    if about.may_give_up or shared([(x, use) for (_, use), x in pairs], list(about.outside)):
        return about.function(*arguments)
    for (own, use), x in pairs:
        own.load([x] if use == ONE_NUMBER else x)
    for a, use in about.outside:
        recorder.entries.view(a, use == WRITES)
    recorder.note("nest", inner, about)
    for (own, use), x in pairs:
        if use == WRITES:
            x.load(own)
    return about.new_results()
