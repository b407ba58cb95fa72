"""numpy's other functions that work entry by entry."""

from math import pi

import linalg32 as la

from .._functions import NUMBER, Matrix, as_matrix
from .._loading import lazy
from ._operands import floats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def reciprocal(x: "Any", out: "Matrix | None" = None) -> "Any":
    """1 / x."""
    first = x
    while isinstance(first, (list, tuple)) and first:
        first = first[0]
    if type(first) in (int, bool) or getattr(first, "dtype", None) in (int, bool):
        raise TypeError("reciprocal: numpy's drops the fraction for integers; write 1 / x")
    return la.divide(1, x, out)


def trunc(x: "Any", out: "Matrix | None" = None) -> "Any":
    """Without the fraction."""
    return la.where(la.less(x, 0), la.ceil(x), la.floor(x), out)


def inner(a: "Any", b: "Any") -> "Any":
    """Sums of products along the last axes."""
    return la.dot(a, b if isinstance(a, NUMBER) or isinstance(b, NUMBER) else as_matrix(b).T)


def _has_parts(val: "Any") -> bool:
    return not isinstance(val, Matrix) and hasattr(val, "imag")  # a Matrix is slow to say no


def real(val: "Any") -> "Any":
    """The real part, of a result of eig or roots too."""
    return val.real if _has_parts(val) else floats(val)


def imag(val: "Any") -> "Any":
    """The imaginary part, of a result of eig or roots too."""
    return val.imag if _has_parts(val) else la.where(val, 0, 0)


def angle(z: "Any", deg: bool = False) -> "Any":
    """The angle in the complex plane."""
    radians = la.arctan2(imag(z), real(z))
    return la.degrees(radians) if deg else radians


def copysign(x1: "Any", x2: "Any") -> "Any":
    """The magnitude of x1 with the sign of x2."""
    is_negative = la.less(la.arctan2(x2, -1), 0)  # which also tells -0.0 from 0.0
    return la.abs(x1) * la.where(is_negative, -1, 1)


def fmod(x1: "Any", x2: "Any") -> "Any":
    """The remainder with the sign of x1."""
    return copysign(la.remainder(la.abs(x1), la.abs(x2)), x1)


def cosh(x: "Any") -> "Any":
    """The hyperbolic cosine."""
    root = la.exp(la.abs(floats(x)) / 2)  # exp(x) itself would overflow a little too soon
    return la.multiply(root, root / 2) + 0.5 / root / root


def sinh(x: "Any") -> "Any":
    """The hyperbolic sine."""
    return la.tanh(x) * cosh(x)


def expm1(x: "Any") -> "Any":
    """exp(x) - 1, with all its digits near 0."""
    return la.tanh(floats(x) / 2) * (la.exp(x) + 1)


def log1p(x: "Any") -> "Any":
    """log(1 + x), with all its digits near 0."""
    x = floats(x)
    rounded = la.add(x, 1)
    return la.log(rounded) + la.divide(x - (rounded - 1), rounded)


def sinc(x: "Any") -> "Any":
    """sin(pi x) / (pi x), and 1 at 0."""
    radians = la.maximum(la.abs(floats(x)) * pi, 1e-10)
    return la.sin(radians) / radians


def nan_to_num(x: "Any", *, nan: float = 0.0, posinf: "Any" = None, neginf: "Any" = None) -> "Any":
    """A copy with numbers for NaN and the infinities: by default 0, and float32's extremes."""
    x = la.where(la.isnan(x), nan, x)
    high, low = finfo.max if posinf is None else posinf, finfo.min if neginf is None else neginf
    return la.where(la.isinf(x), la.where(la.greater(x, 0), high, low), x)


class finfo:
    """The limits of float32, which every float dtype means here."""

    eps, tiny, max = 2.0**-23, 2.0**-126, (2 - 2.0**-23) * 2.0**127
    min = -max

    def __init__(self, dtype: "Any") -> None:
        lazy("_array.converting").require_real(dtype, "finfo")
