"""Fix the phase of complex vectors, which are the columns of a pair (re, im)."""

from ._arithmetic import divide, matmul, maximum, multiply, root
from ._build import ones
from ._matrix import Matrix, allocate
from ._measures import LARGEST, norms

TYPE_CHECKING = False
if TYPE_CHECKING:
    Pair = tuple[Matrix, Matrix]

_NEAR_LARGEST = 0.999 * 0.999  # within 0.1%, for squares
_TINY = 1e-30


def pivots(vectors: "Pair") -> "Pair":
    """Of each unit column, the first entry within 0.1% of the largest magnitude."""
    re, im = vectors
    m = len(re)
    marks = re * re
    marks += im * im
    marks -= norms(marks, LARGEST, 0) * _NEAR_LARGEST
    _mark_positive(marks)
    # Weighted by the rows that are left, the first mark of a column is its largest.
    multiply(marks, allocate((m, 1)).load(range(m, 0, -1)), marks)
    marks -= norms(marks, LARGEST, 0) - 0.5
    _mark_positive(marks)
    total = ones(m)
    return matmul(total, marks * re), matmul(total, marks * im)


def _mark_positive(a: Matrix) -> None:
    divide(maximum(a, 0, a), maximum(a, _TINY), a)


def turn(vectors: "Pair", phases: "Pair") -> None:
    """Turn each column, in place, so that an entry equal to its phase becomes real and positive."""
    (re, im), (c, s) = vectors, phases
    length = root(c * c + s * s, 0)
    spill = re * s
    multiply(re, c, re)
    re += im * s
    multiply(im, c, im)
    im -= spill
    # Dividing last leaves that entry's imaginary part exactly zero.
    divide(re, length, re)
    divide(im, length, im)
