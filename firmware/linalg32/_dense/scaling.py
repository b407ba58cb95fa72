"""Bring a matrix near 1 by a power of two, so that its squares stay in range, and back."""

from math import frexp, ldexp

from ._arithmetic import multiply
from ._matrix import Matrix, check
from ._measures import LARGEST, norms
from ._status import RANGE

# Reflections and rotations err by a share of the largest entry. Up to this spread of the diagonal,
# that costs a definite matrix's small eigenvalues at most two digits.
_GRADED = 128


def is_graded(diagonal: Matrix) -> bool:
    """Whether this could be the diagonal of a definite matrix in mixed units."""
    low, high = min(diagonal.data), max(diagonal.data)
    if high <= 0:
        low, high = -high, -low
    return low >= 0 and high / _GRADED > low


def largest(a: Matrix, name: str) -> float:
    """The largest magnitude. NaN and infinity are refused in the name of the caller."""
    return norms(a, LARGEST, None, name).data[0]


def scale_down(a: Matrix, name: str) -> int:
    """Divide `a` in place by a power of two near its largest entry, and return the exponent."""
    exponent = max(-126, min(126, frexp(largest(a, name))[1] - 1))
    multiply(a, ldexp(1, -exponent), a)
    return exponent


def scale_up(a: Matrix, exponent: int, name: str) -> Matrix:
    if frexp(largest(a, name))[1] + exponent > 128:
        check(RANGE, name)
    return multiply(a, ldexp(1, exponent), a)
