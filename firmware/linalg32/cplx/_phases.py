"""Fix the phase of complex vectors, which are the columns of a pair (re, im)."""

import linalg32 as la

from .._functions import Matrix

TYPE_CHECKING = False
if TYPE_CHECKING:
    Pair = tuple[Matrix, Matrix]

_NEAR_LARGEST = 0.999 * 0.999  # within 0.1%, for squares


def pivots(vectors: "Pair") -> "Pair":
    """Of each unit column, the first entry within 0.1% of the largest magnitude."""
    re, im = vectors
    squares = re * re
    squares += im * im
    rows = la.argmax(squares > la.max(squares, axis=0) * _NEAR_LARGEST, axis=0)
    places = [(row, column) for column, row in enumerate(rows)]
    return la.array([re[at] for at in places]), la.array([im[at] for at in places])


def turn(vectors: "Pair", phases: "Pair") -> None:
    """Turn each column, in place, so that an entry equal to its phase becomes real and positive."""
    (re, im), (c, s) = vectors, phases
    length = la.sqrt(c * c + s * s)
    spill = re * s
    la.multiply(re, c, re)
    re += im * s
    la.multiply(im, c, im)
    im -= spill
    # Dividing last leaves that entry's imaginary part exactly zero.
    la.divide(re, length, re)
    la.divide(im, length, im)
