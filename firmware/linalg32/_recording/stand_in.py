"""What the function gets in place of a number that is known only at run time."""

import linalg32 as la

from .._choices import combine
from .._choices.entry_kind import MASK, REAL
from .._functions import NUMBER, Matrix, Unknown, function
from .program import NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OPERANDS = "replay.like_floats", "a b operation", "out"
_compute, _compare = function("plan", *_OPERANDS, REAL), function("plan", *_OPERANDS, MASK)


def _forms(name: str, of_numbers: "Any" = None) -> "Any":
    """An operator and its reflection, from the library's function and a way for two numbers."""

    def forward(a: "Any", b: "Any") -> "Any":
        if not all([isinstance(x, NUMBER) or isinstance(x, Matrix) for x in (a, b)]):
            return NotImplemented
        if of_numbers and isinstance(a, NUMBER) and isinstance(b, NUMBER):
            return of_numbers(a, b)
        return getattr(la, name)(a, b)

    return forward, lambda b, a: forward(a, b)


def _comparison(name: str) -> "Any":
    operation = getattr(combine, name.upper())
    return _forms(name, lambda a, b: _compare(a, b, operation))[0]


def _multiply_add(a: "Any", b: "Any", c: "Any") -> "Any":
    recorder = [x for x in (a, b, c) if isinstance(x, StandIn)][0]._recorder
    a, b, c = map(recorder.number, (a, b, c))
    return recorder.shown(recorder.program.multiply_add(a, b, c, False), REAL)


def _logic(name: str) -> "Any":
    def of_truths(a: "Any", b: "Any") -> "Any":
        is_truth = [
            x._entry_kind == MASK if isinstance(x, StandIn) else x in (0, 1) for x in (a, b)
        ]
        return getattr(la, name)(a, b) if all(is_truth) else NotImplemented

    return _forms(name, of_truths)


class StandIn(Unknown):
    """It has no __float__, since MicroPython would ask for that in `2.5 * x` as well."""

    def __init__(self, recorder: "Any", value: "Any", entry_kind: int) -> None:
        self._recorder, self._value, self._entry_kind = recorder, value, entry_kind

    __add__, __radd__ = _forms("add", lambda a, b: _multiply_add(a, 1, b))
    __sub__, __rsub__ = _forms("subtract", lambda a, b: _multiply_add(b, -1, a))
    __mul__, __rmul__ = _forms("multiply", lambda a, b: _multiply_add(a, b, NOTHING))
    __truediv__, __rtruediv__ = _forms("divide", lambda a, b: _compute(a, b, combine.DIVIDE))
    __floordiv__, __rfloordiv__ = _forms("floor_divide")
    __mod__, __rmod__ = _forms("remainder")
    __pow__, __rpow__ = _forms(
        "power", lambda a, b: a * a if not isinstance(b, StandIn) and b == 2 else la.power(a, b)
    )
    __and__, __rand__ = _logic("logical_and")
    __or__, __ror__ = _logic("logical_or")
    __xor__, __rxor__ = _logic("logical_xor")
    __lt__, __le__ = _comparison("less"), _comparison("less_equal")
    __gt__, __ge__ = _comparison("greater"), _comparison("greater_equal")
    __eq__, __ne__ = _comparison("equal"), _comparison("not_equal")

    def __neg__(self) -> "Any":
        return self * -1

    def __pos__(self) -> "Any":
        return self * 1

    def __abs__(self) -> "Any":
        return _compute(self, -self, combine.MAXIMUM) + 0.0

    def __bool__(self) -> bool:
        raise self._recorder.refusal("branch")

    def __repr__(self) -> str:
        raise self._recorder.refusal("print")
