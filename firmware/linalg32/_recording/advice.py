"""Why a function cannot be recorded, and what to write instead. It loads only for a refusal."""

from .._functions import Matrix
from .._statuses import MAX_ARENA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BY_CAUSE = {
    "argument": "arguments are matrices, numbers and raw samples; write la.plan(lambda x: "
    "step(other, x), x)",
    "array": "an array would be read only once; give it to the plan as an argument",
    "branch": "the function branches on a value; write np.where(a > b, x, y), or np.maximum(a, b)",
    "data": "a plan cannot see what is done with .data; write a[i] or a[:] = ...",
    "kept": "the function keeps a value from one call for the next; write P[:] = ...",
    "large": "it needs over %d numbers of its own; let it reach large matrices by name" % MAX_ARENA,
    "long": "the function is too long; record the body of its loop alone",
    "lstsq": "lstsq may have to start the function again, so it comes before any write to a Matrix "
    "that is no argument; write pinv(a) @ b, or make that Matrix an argument",
    "mask": "a mask index has no fixed size; write a[:] = np.where(mask, b, a)",
    "print": "the function prints a value, or gives one as a size; return it and print it outside, "
    "or give a fixed integer",
    "raw": "raw samples are read by value; give a Matrix to write to",
    "result": "a result is a Matrix or a number, or a tuple of those; write return a, b",
    "size": "a size or an axis comes from a value; give a fixed integer",
    "state": "a rank or a count of sweeps changes; read it outside the function",
    "symmetrize": "whether a matrix is symmetric depends on its values; ask outside the function",
    "varies": "the function did something else when called again; give a time, a reading or a "
    "count as an argument, make plans outside it, and write P[:] = ... to change a Matrix",
}
_FROM_THE_LEFT = "MicroPython compares only from the left; write x > 0.5 for 0.5 < x, or np.maximum"
# By words in MicroPython's own TypeError about a stand-in.
_BY_WORDS = (
    ("to float", "float() and math need a value; write np.sin(x), np.sqrt(x) and so on"),
    ("to int", "int() and range() need a value; write np.floor(x), and give loops fixed counts"),
    ("ind", "an index comes from a value; write np.where(np.arange(n) == i, b, a)"),
    ("t__: 'int'", _FROM_THE_LEFT + ", and give loops fixed counts"),  # range() compares so
    ("t__: ", _FROM_THE_LEFT),
    ("e__: ", _FROM_THE_LEFT),
    ("", "a value is not known yet; write arithmetic, comparisons or np.where"),
)


def for_cause(cause: str) -> Exception:
    return TypeError("plan: " + _BY_CAUSE[cause])


def for_fault(fault: Exception) -> Exception:
    """A TypeError from the function: as it is, unless it is about a number that is not known."""
    words = str(fault)
    if words.startswith("plan: ") or not ("StandIn" in words or "Matrix to float" in words):
        return fault
    advice = [advice for sign, advice in _BY_WORDS if sign in words][0]
    return TypeError("plan: %s (%s)" % (advice, words))


def for_change(holder: "Any", key: "Any", old: "Any") -> Exception:
    """For Python state that the function changed. A container that is no dict has no key."""
    is_named = key not in (None, "cell_contents")
    name = "`%s`" % (key,) if is_named else "a variable" if key else "a " + type(holder).__name__
    if isinstance(old, Matrix):
        target = key if is_named else "P"
        return TypeError("plan: the function rebinds %s; write %s[:] = ..." % (name, target))
    return TypeError(
        "plan: the function changes %s, and a plan changes only matrices; "
        "make it a Matrix, and write count[0] += 1" % name
    )
