"""One step of refinement for least squares, with residuals in more than float32's precision.

Where large terms cancel, as in a regression on calendar years, even a backward-stable solution
loses digits that the data does hold. One corrected seminormal step (Bjorck 1987) brings them back.
"""

from math import ldexp

from ._arithmetic import add, divide, matmul, maximum, multiply, subtract
from ._cutoffs import TINY
from ._matrix import Matrix
from ._measures import LARGEST, norms
from ._noise_level import EPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HIGH_BITS = 9  # products of two such parts, and sums of 64 of those, are exact


def powers_of_two(sizes: Matrix) -> Matrix:
    """The power of two nearest to each size: a scale that causes no rounding."""
    last_places = subtract(multiply(sizes, 1 + EPS), sizes)
    return maximum(divide(last_places, EPS, last_places), TINY, last_places)


def refine(a: Matrix, factors: "Any", b: Matrix, x: Matrix) -> None:
    """Improve x in place. `a` has full rank, columns about 1 long, and the SVD `factors`."""
    b, x = b.reshape(len(b), -1), x.reshape(len(x), -1)
    unit = powers_of_two(norms(b, LARGEST, 0))
    parts = _split(a, 1)
    exact, rest = _product(parts, divide(x, unit), False)
    residual = divide(b, unit) - exact
    residual -= rest
    S, Vh = factors[1:3]
    step = matmul(Vh, add(*_product(parts, residual, True)))
    step /= multiply(S, S).reshape(-1, 1)
    x += multiply(matmul(Vh, step, None, True), unit)


def _split(a: Matrix, largest: "Any") -> "tuple[Matrix, Matrix]":
    """The leading bits on a common grid, and what is left (Ozaki and others 2012)."""
    offset = largest * ldexp(1, 24 - _HIGH_BITS)
    high = add(a, offset)
    high -= offset
    return high, subtract(a, high)


def _product(parts: "Any", x: Matrix, transposed: bool) -> "tuple[Matrix, Matrix]":
    """a @ x as a part without rounding and a small remainder."""
    high, low = _split(x, norms(x, LARGEST, 0))
    rest = matmul(parts[0], low, None, transposed)
    rest += matmul(parts[1], x, None, transposed)
    return matmul(parts[0], high, None, transposed), rest
