"""Functions entry by entry that are a few others in a row."""

from math import pi

import linalg32 as la

from .._backend import binding
from .._choices.combine import MAXIMUM, MINIMUM, MULTIPLY
from .._functions import NUMBER, Matrix, as_matrix, function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_select = function("where", "array.select", "condition x=a y=b out")
_at_least = function("clip", "array.combine", "a a_min=b out", operation=MAXIMUM)
_at_most = function("clip", "array.combine", "a a_max=b out", operation=MINIMUM)
_outer = function("outer", "array.combine", "a b out", operation=MULTIPLY)
degrees = function("degrees", "array.combine", "x=a out", b=180 / pi, operation=MULTIPLY)
radians = function("radians", "array.combine", "x=a out", b=pi / 180, operation=MULTIPLY)
_INFINITY, _MINUS_INFINITY = float("inf"), float("-inf")


def where(condition: "Any", x: "Any" = None, y: "Any" = None, out: "Matrix | None" = None) -> "Any":
    """x where the condition holds, and y elsewhere. With the condition alone, its `nonzero`."""
    return la.nonzero(condition) if x is None and y is None else _select(condition, x, y, out)


def clip(
    a: "Any",
    a_min: "Any" = None,
    a_max: "Any" = None,
    out: "Matrix | None" = None,
    min: "Any" = None,
    max: "Any" = None,
) -> "Any":
    """a, kept between two bounds. None or an infinity is no bound."""
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    has_low = not (low is None or (type(low) is float and low == _MINUS_INFINITY))
    has_high = not (high is None or (type(high) is float and high == _INFINITY))
    if has_low and has_high:
        # The first step can use `out`, unless it would overwrite the upper bound.
        is_apart = out is None or isinstance(high, NUMBER) or not binding.shares_memory(high, out)
        return _at_most(_at_least(a, low, out if is_apart else None), high, out)
    return _at_most(a, high, out) if has_high else _at_least(a, low if has_low else a, out)


def outer(a: "Any", b: "Any", out: "Matrix | None" = None) -> Matrix:
    """Each entry of a times each entry of b."""
    return _outer(as_matrix(a).reshape(-1, 1), as_matrix(b).reshape(1, -1), out)


def round(a: "Any", decimals: int = 0, out: "Matrix | None" = None) -> "Any":
    """To so many decimal places; a half goes to the even neighbour."""
    if not decimals:
        return la.rint(a, out)
    if decimals < 0:
        return la.multiply(la.rint(la.divide(a, 10**-decimals)), 10**-decimals, out)
    return la.divide(la.rint(la.multiply(a, 10**decimals)), 10**decimals, out)


def _is_within(a: "Any", b: "Any", rtol: float, atol: float, name: str) -> "Any":
    # Halves, whose difference is always finite.
    a, b = _halving[name, "a"](a), _halving[name, "b"](b)
    return la.less_equal(
        la.abs(la.subtract(a, b)), la.add(la.multiply(la.abs(b), rtol), 0.5 * atol)
    )


_halving = {
    (name, side): function(name, "array.combine", side + "=a", b=0.5, operation=MULTIPLY)
    for name in ("isclose", "allclose")
    for side in "ab"
}


def isclose(a: "Any", b: "Any", rtol: float = 1e-5, atol: float = 1e-8) -> "Any":
    """Where |a - b| <= atol + rtol * |b|."""
    return _is_within(a, b, rtol, atol, "isclose")


def allclose(a: "Any", b: "Any", rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    """Whether |a - b| <= atol + rtol * |b| everywhere."""
    return la.all(_is_within(a, b, rtol, atol, "allclose"))


def array_equal(a: "Any", b: "Any") -> bool:
    """Whether the two have the same shape and entries."""
    a, b = [x if isinstance(x, NUMBER) else as_matrix(x) for x in (a, b)]
    return getattr(a, "shape", ()) == getattr(b, "shape", ()) and la.all(la.equal(a, b))
