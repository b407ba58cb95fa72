"""Bring a matrix near 1 by a power of two, so that its squares stay in range, and back."""

from math import frexp, ldexp

import linalg32 as la

from .._backend import kernel
from .._choices.reduce import LARGEST
from .._errors import check
from .._functions import Matrix, allocate
from .._statuses import EMPTY, RANGE

_reduce = kernel("reduce", "reduce")

# Reflections and rotations err by a share of the largest entry. Up to this spread of the diagonal,
# that costs a definite matrix's small eigenvalues at most two digits.
_GRADED = 128


def is_graded(diagonal: Matrix) -> bool:
    """Whether this could be the diagonal of a definite matrix in mixed units."""
    low, high = la.min(diagonal), la.max(diagonal)
    if high <= 0:
        low, high = -high, -low
    return low >= 0 and high / _GRADED > low


def largest(a: Matrix, name: str) -> float:
    """The largest magnitude. NaN and infinity are refused in the name of the caller."""
    peak = allocate(1)
    check(_reduce(a, None, False, LARGEST, 0, peak) if a.size else EMPTY, name)
    return peak[0]


def scale_down(a: Matrix, name: str) -> int:
    """Divide `a` in place by a power of two near its largest entry, and return the exponent."""
    exponent = max(-126, min(126, frexp(largest(a, name))[1] - 1))
    la.multiply(a, ldexp(1, -exponent), a)
    return exponent


def scale_up(a: Matrix, exponent: int, name: str) -> Matrix:
    """Undo scale_down, in place."""
    if frexp(largest(a, name))[1] + exponent > 128:
        check(RANGE, name)
    return la.multiply(a, ldexp(1, exponent), a)
