"""Say why a kernel refused, in the words of the function that the user called."""

import linalg32 as la

from ._errors import error
from ._functions import NUMBER, Matrix
from ._loading import lazy
from ._statuses import NOT_FINITE, OPERAND, OVERLAP, SHAPE, UNDEFINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COUNTS = " warm sweeps axis keepdims n m k lower transpose_a transpose_b count "


def explain(facts: "Any", about: "Any") -> Exception:
    """`about` is from _functions.function, or None for an operator."""
    status, culprit, names, objects = facts
    name, parameters, slots, expects, notes = about or _about_operator(names.split(), objects)
    given = [(parameter, objects[slot]) for parameter, slot in zip(parameters, slots)]
    blamed = parameters[slots.index(culprit)] if culprit in slots else None
    message = ""
    if notes and status in notes:
        message = notes[status]
    elif status == SHAPE and blamed and isinstance(objects[culprit], NUMBER):
        status, message = OPERAND, "give %s a Matrix, not a number" % blamed
    elif status == SHAPE:
        message = _shapes(given, expects, blamed)
    elif status == NOT_FINITE:
        # NaN comes last and so prevails, since a comparison takes infinity.
        for test in la.isinf, la.isnan:
            for parameter, value in reversed(given):
                if parameter != "out" and _holds(test, value):
                    message = parameter + " holds NaN or infinity"
    elif status == OPERAND and culprit == 1 and names.split()[0] in ("combine", "matmul"):
        message = "a and b are both masks: use & | or ^, or .astype(float) on one"
    elif status == UNDEFINED and name == "remainder":
        message = "the result is not a real number, or a is past 2**24 and has lost its last digits"
    elif status == OVERLAP:
        message = "%s overlaps another operand" % (blamed or "a result")
    elif status == OPERAND and blamed:
        message = "give %s %s, not %r" % (blamed, _wanted(blamed), objects[culprit])
    return error(status, name, message)


def mismatch(name: str, *shapes: "Any") -> Exception:
    """For a fault in shapes that Python finds."""
    return error(SHAPE, name, "shapes %s do not match" % " and ".join(map(str, shapes)))


def _about_operator(names: "list[str]", objects: "Any") -> "Any":
    name = "assignment" if names[0] == "copy" else names[0]
    if "operation" in names:
        choices = lazy("_choices." + name).__dict__
        number = objects[names.index("operation") - 1]
        name = [key for key in choices if key[0] != "_" and choices[key] == number][0].lower()
    count = names.index("out")
    return name, names[1 : count + 1], tuple(range(count)), None, None


def _shapes(given: "Any", expects: "Any", blamed: "str | None") -> str:
    shapes = [value.shape for _, value in given if isinstance(value, Matrix)]
    if not blamed and len(shapes) == 3 and given[2][0] == "out":
        del shapes[2]  # it fits, or was made by the binding: the inputs disagree
    if len(shapes) == 1 and not expects:
        kind = "square" if len(shapes[0]) == 2 else "2-D"
        return "expected a %s matrix, not shape %s" % (kind, shapes[0])
    names = " and ".join(map(str, shapes + [expects] if expects else shapes))
    return "shapes %s do not match%s" % (names, ": %s does not fit" % blamed if blamed else "")


def _holds(test: "Any", value: "Any") -> bool:
    return (isinstance(value, Matrix) or isinstance(value, NUMBER)) and la.any(test(value))


def _wanted(parameter: str) -> str:
    if " %s " % parameter in _COUNTS:
        return "an integer below 2**30"
    return "a Matrix" if parameter in ("out", "y") else "a number"
