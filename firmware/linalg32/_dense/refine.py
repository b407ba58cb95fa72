from math import ldexp

import linalg32 as la

from .._functions import Matrix
from .._noise_level import EPS, TINY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HIGH_BITS = 9  # products of two such parts, and sums of 64 of those, are exact
_LARGEST = float("inf")  # as the order of a norm


def powers_of_two(sizes: Matrix) -> Matrix:
    """The power of two nearest to each size: a scale that causes no rounding."""
    return la.maximum((sizes * (1 + EPS) - sizes) / EPS, TINY)


def refine(a: Matrix, S: Matrix, Vh: Matrix, b: Matrix, x: Matrix) -> None:
    """Improve x in place, and use up `a`: of full rank, columns about 1 long, and these factors."""
    b, x = b.reshape(len(b), -1), x.reshape(len(x), -1)
    unit = powers_of_two(la.norm(b, _LARGEST, 0))
    high, low = _split(a, 1, a)
    exact, rest = _product(high, low, x / unit)
    step = Vh @ la.add(*_product(high.T, low.T, b / unit - exact - rest))
    x += Vh.T @ (step / (S * S)[:, None]) * unit


def _split(a: Matrix, largest: "Any", low: "Any" = None) -> "tuple[Matrix, Matrix]":
    """The leading bits on a common grid, and what is left (Ozaki and others 2012)."""
    offset = largest * ldexp(1, 24 - _HIGH_BITS)
    high = a + offset
    high -= offset
    return high, la.subtract(a, high, low)


def _product(high: Matrix, low: Matrix, x: Matrix) -> "tuple[Matrix, Matrix]":
    """(high + low) @ x as a part without rounding and a small remainder."""
    x_high, x_low = _split(x, la.norm(x, _LARGEST, 0))
    return high @ x_high, high @ x_low + low @ x
