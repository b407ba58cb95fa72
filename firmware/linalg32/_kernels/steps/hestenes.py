"""The sweeps of the one-sided Jacobi SVD."""

from math import atan2, cos, ldexp, sin, sqrt

from ..lines import dot, rotate
from . import bases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NEGLIGIBLE = ldexp(1, -100)  # a vector whose squared length is under this counts as zero
# Well under that, so that a vector left alone on an estimate of its length is never kept.
_LEFT_ALONE = NEGLIGIBLE / 16


def orthogonalize(sets: "Any", squares: "Any", tolerance: float, limit: int) -> "tuple[int, float]":
    """Rotate the lines of the first (array, lines) until orthogonal, and a second's alike.

    Their squared lengths go into `squares`. Returns the number of sweeps and an estimate of the
    largest cosine that is left.
    """
    w, lines = sets[0]
    done, left = 0, 1.0
    while True:
        for j, line in enumerate(lines):
            squares[j] = dot(w, line, w, line)
        if done == limit or left <= tolerance:
            return done, left
        # Taking the longest first saves sweeps (de Rijk 1989).
        bases.sort(memoryview(squares)[: len(lines)], max, *sets)
        done, left = done + 1, _sweep(sets, squares, tolerance)


def _sweep(sets: "Any", squares: "Any", tolerance: float) -> float:
    """Rotate every pair once, by the smaller of the angles that set it at right angles."""
    w, lines = sets[0]
    worst_cosine, worst_sine = tolerance, 0.0
    for p in range(len(lines)):
        for q in range(p + 1, len(lines)):
            first, second = squares[p], squares[q]
            if min(first, second) < _LEFT_ALONE:
                continue
            between = dot(w, lines[p], w, lines[q])
            cosine = abs(between) / sqrt(first) / sqrt(second)
            if cosine <= tolerance:
                continue
            turn = 0.5 * atan2(
                2 * between if first >= second else -2 * between, abs(first - second)
            )
            c, s = cos(turn), sin(turn)
            for x, vectors in sets:
                rotate(x, vectors[p], vectors[q], c, s)
            shift = between * s / c
            squares[p], squares[q] = abs(first + shift), abs(second - shift)
            worst_cosine, worst_sine = max(worst_cosine, cosine), max(worst_sine, abs(s))
    # A rotation disturbs the pairs already done by at most its sine times their cosines.
    worst_cosine = min(worst_cosine, 1)
    return max(tolerance, worst_cosine * max(worst_cosine, worst_sine))
