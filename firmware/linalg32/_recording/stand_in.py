"""What the function gets in place of a number that is known only at run time."""

import linalg32 as la

from .._choices import combine
from .._choices.entry_kind import MASK, REAL
from .._functions import NUMBER, Matrix, Unknown, function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each operator, and the library's function that it stands for.
_OPERATORS = """add add sub subtract mul multiply truediv divide floordiv floor_divide mod remainder
pow power and logical_and or logical_or xor logical_xor
lt less le less_equal gt greater ge greater_equal eq equal ne not_equal"""
_OPERANDS = "replay.like_floats", "a b operation", "out"
_compute, _compare = function("plan", *_OPERANDS, REAL), function("plan", *_OPERANDS, MASK)


class StandIn(Unknown):
    """It has no __float__, since MicroPython would ask for that in `2.5 * x` as well."""

    def __init__(self, recorder: "Any", place: int, entry_kind: int) -> None:
        self._recorder, self._place, self._entry_kind = recorder, place, entry_kind

    def __neg__(self) -> "Any":
        return _apply("multiply", self, -1)

    def __pos__(self) -> "Any":
        return _apply("multiply", self, 1)

    def __abs__(self) -> "Any":
        return _compute(self, -self, combine.MAXIMUM) + 0.0

    def __bool__(self) -> bool:
        raise self._recorder.refusal("branch")

    def __repr__(self) -> str:
        raise self._recorder.refusal("print")


def _apply(name: str, a: "Any", b: "Any") -> "Any":
    """Two numbers behave as Python's own, where those differ from the library's function."""
    if not (isinstance(a, NUMBER) and isinstance(b, NUMBER)):
        has_matrix = isinstance(a, Matrix) or isinstance(b, Matrix)
        return getattr(la, name)(a, b) if has_matrix else NotImplemented
    if name == "power" and not isinstance(b, StandIn) and b == 2:
        return a * a
    for x in (a, b) if name.startswith("logical") else ():
        if not (x._entry_kind == MASK if isinstance(x, StandIn) else x in (0, 1)):
            return NotImplemented
    operation = getattr(combine, name.upper(), None)
    if operation is None:
        return getattr(la, name)(a, b)
    if operation < combine.DIVIDE:
        return (a if isinstance(a, StandIn) else b)._recorder.arithmetic(operation, a, b)
    return (_compute if operation == combine.DIVIDE else _compare)(a, b, operation)


def _define_operators(words: "list[str]") -> None:
    for operator, name in [words[at : at + 2] for at in range(0, len(words), 2)]:
        setattr(StandIn, "__%s__" % operator, lambda a, b, name=name: _apply(name, a, b))
        if getattr(combine, name.upper(), 0) < combine.LESS:
            setattr(StandIn, "__r%s__" % operator, lambda b, a, name=name: _apply(name, a, b))


_define_operators(_OPERATORS.split())
