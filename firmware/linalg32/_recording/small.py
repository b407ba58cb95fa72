"""Calls that are so small that they become multiply-adds, where known zeros and ones drop out."""

from .._choices.combine import ADD, MULTIPLY, SUBTRACT
from .._choices.map import NEGATIVE, SQUARE
from .._choices.reduce import SUM
from .._functions import Matrix
from .program import NOTHING, is_value
from .storage import SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SMALL_PRODUCT = 64  # multiply-adds
_SHORT_SUM = 4
# By kernel and operation: the a, b and c of a * b + c, from the operands' entries.
_ENTRY_BY_ENTRY: "dict[Any, Any]" = {
    ("combine", ADD): lambda x, y: (x, 1.0, y),
    ("combine", SUBTRACT): lambda x, y: (y, -1.0, x),
    ("combine", MULTIPLY): lambda x, y: (x, y, NOTHING),
    ("map", NEGATIVE): lambda x: (x, -1.0, NOTHING),
    ("map", SQUARE): lambda x: (x, x, NOTHING),
}


def expand(recorder: "Any", name: str, objects: "Any") -> "Any":
    """The output's place among the objects and its entries; None if this is for the kernel."""
    if name == "matmul":
        return _product(recorder, *objects)
    if name == "reduce":
        return _sum_of_squares(recorder, *objects)
    if name != "copy" and (
        name not in ("combine", "map") or (name, objects[-1]) not in _ENTRY_BY_ENTRY
    ):
        return None
    at = 2 if name == "combine" else 1
    if getattr(objects[at], "size", 1) > SMALL:
        return None
    sides = [recorder.entries(x, getattr(objects[at], "shape", ())) for x in objects[:at]]
    if name == "copy":
        return at, sides[0]
    program, terms = recorder.program, _ENTRY_BY_ENTRY[name, objects[-1]]
    for side in sides:
        for x in side:
            program.require_finite(x)
    return at, [program.multiply_add(*terms(*pair) + (True,)) for pair in zip(*sides)]


def _product(
    recorder: "Any", a: Matrix, b: Matrix, out: "Any", turns_a: "Any", turns_b: "Any"
) -> "Any":
    a, b = a.T if turns_a else a, b if turns_b else b.T
    inner = a.shape[-1]
    if inner != b.shape[-1] or a.size * b.size > _SMALL_PRODUCT * inner:
        return None
    program, left, right = recorder.program, recorder.entries(a), recorder.entries(b)
    for x in left + right:
        program.require_finite(x)
    results, known = [], {}  # type: list[Any], dict[Any, Any]
    for i in range(0, len(left), inner):
        for j in range(0, len(right), inner):
            row, column = left[i : i + inner], right[j : j + inner]
            # J.T @ J has each sum twice.
            key = _identities(row), _identities(column)
            total = known.get((key[1], key[0]))
            if total is None:
                total = 0.0
                for x, y in zip(row, column):
                    total = program.multiply_add(x, y, total, True)
            known[key] = total
            results.append(total)
    return 2, results


def _sum_of_squares(
    recorder: "Any", a: "Any", axis: "Any", _: "Any", operation: int, *__: "Any"
) -> "Any":
    """Any other sum could cancel, and needs the kernel's care for rounding."""
    if (
        operation != SUM
        or not isinstance(a, Matrix)
        or not 0 < a.size <= SMALL
        or axis not in (None, 0, a.ndim - 1, -1)
    ):
        return None
    lines = a.T if axis == 0 else a
    program, terms, count = (
        recorder.program,
        recorder.entries(lines),
        a.size if axis is None else lines.shape[-1],
    )
    if count > _SHORT_SUM or not all([is_value(x) and x in program.squares for x in terms]):
        return None
    totals = [0.0] * (a.size // count)
    for i, x in enumerate(terms):
        totals[i // count] = program.multiply_add(x, 1.0, totals[i // count], True)
    return 5, totals


def _identities(numbers: "Any") -> "Any":
    return tuple([x if is_value(x) else (x,) for x in numbers])
