"""The elementary functions, from the port's own `math`."""

import math

from ..._choices.elementary import ARCTAN2
from ..._statuses import ARGUMENT, NOT_FINITE
from ..lines import INFINITY, NAN, finite, hypot
from ..steps.broadcasting import apply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _logarithm(function: "Any") -> "Any":
    return lambda x: function(x) if x else INFINITY


def _power(x: float, y: float) -> float:
    return INFINITY if not x and y < 0 else math.pow(x, y)


def _floor_quotient(x: float, y: float) -> float:
    """x / y may round up to a whole number that the exact remainder shows it has not reached."""
    quotient = (x - math.fmod(x, y)) / y if y else INFINITY
    if not math.isfinite(quotient):
        return quotient
    return math.floor(quotient + 0.5 if abs(quotient) < 1 << 23 else quotient) - (
        math.fmod(x, y) != 0 and (x < 0) != (y < 0)
    )


# In the order of the manifest's choices.
_FUNCTIONS = (
    math.exp,
    _logarithm(math.log),
    _logarithm(math.log2),
    _logarithm(math.log10),
    math.sin,
    math.cos,
    math.tan,
    math.tanh,
    math.asin,
    math.acos,
    math.atan,
    math.atan2,
    hypot,
    _power,
    lambda x, y: x % y if y else NAN,
    _floor_quotient,
)


def elementary(a: "Any", b: "Any", out: "Any", operation: int) -> int:
    if operation not in range(len(_FUNCTIONS)):
        return ARGUMENT
    if not (finite(a.data) and finite(b.data)):
        return NOT_FINITE
    function: Any = _FUNCTIONS[operation]

    def evaluate(x: float, y: float) -> float:
        # Python raises where C gives NaN or infinity; and MicroPython's ValueError means either.
        try:
            return function(x) if operation < ARCTAN2 else function(x, y)
        except OverflowError:
            return INFINITY
        except ValueError:
            return (
                INFINITY
                if function is math.exp or (function is _power and (x > 0 or y == int(y)))
                else NAN
            )

    return apply(evaluate, out, a, b)
