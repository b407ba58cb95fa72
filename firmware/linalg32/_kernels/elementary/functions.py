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


_TWO_OVER_PI = 0xA2F9836E4E441529FC2757D1F534DDC0DB6295993C439041  # times 2**192
_HALF_PI = 0x1921FB54442D18469  # times 2**64


def _quarter_turns(x: float) -> "tuple[int, float]":
    """How many, and the angle that is left. MicroPython's own loses digits near a whole number."""
    if abs(x) < 0.75:
        return 0, x
    fraction, exponent = math.frexp(x)
    scaled, point = int(math.ldexp(fraction, 24)) * _TWO_OVER_PI, 192 + 24 - exponent
    count = (scaled + (1 << point - 1)) >> point
    return count, math.ldexp(float((scaled - (count << point)) * _HALF_PI >> point), -64)


def _sine(x: float, ahead: int = 0) -> float:
    """The sine of x and so many quarter turns."""
    count, rest = _quarter_turns(x)
    value = math.cos(rest) if (count + ahead) % 2 else math.sin(rest)
    return value if (count + ahead) % 4 < 2 else -value


def _tangent(x: float) -> float:
    count, rest = _quarter_turns(x)
    return -1 / math.tan(rest) if count % 2 else math.tan(rest)


def _power(x: float, y: float) -> float:
    return INFINITY if not x and y < 0 else math.pow(x, y)


def _remainder(x: float, y: float) -> float:
    is_past_integers = abs(x) > max(1 << 24, 256 * abs(y)) and not y % 1  # x has lost those digits
    return NAN if is_past_integers or not y else x % y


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
    _sine,
    lambda x: _sine(x, 1),
    _tangent,
    math.tanh,
    math.asin,
    math.acos,
    math.atan,
    math.atan2,
    hypot,
    _power,
    _remainder,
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
