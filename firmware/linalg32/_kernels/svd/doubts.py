"""What the SVD needs only after an early stop, or if some values may be noise."""

from math import ldexp, sqrt

from ..lines import EPS, dot, scale
from ..steps import bases
from ..steps.hestenes import NEGLIGIBLE, orthogonalize
from .rank import find_noise
from .svd import start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LIKE_SIZE = ldexp(1, -8)  # squared lengths within this share of each other


def orthogonalize_by_size(
    source: "Any", long: "Any", short: "Any", squares: "Any", tolerance: float, limit: int
) -> None:
    """Start again with the longest vectors, and clear their noise before shorter ones join in,
    since it could outweigh them."""
    start(source, long, short, False)
    (w, lines), count = long, 0
    for j, line in enumerate(lines):
        squares[j] = dot(w, line, w, line)
    bases.sort(squares, max, long, short)
    while count < len(lines):
        bar = _LIKE_SIZE * squares[count]
        while count < len(lines) and squares[count] >= bar:
            count += 1
        taken = (w, lines[:count]), (short[0], short[1][:count])
        orthogonalize(taken, squares, tolerance, limit)
        for j in find_noise(source, *taken):
            scale(w, lines[j], 0)
            squares[j] = 0


def measure(
    w: "Any", lines: "list[range]", squares: "Any", tolerance: float
) -> "tuple[float, bool, float]":
    """After an early stop: the Gram matrix's off-diagonal over its trace, convergence, a bound.

    Vectors under the rank's cutoff do not hold up convergence, since each run renews their rounding
    noise. Unless they are orthogonal too, the bound on squared lengths has them replaced.
    """
    trace, noise = sum(squares), max(squares) * (min(len(lines[0]), 32) * EPS) ** 2
    off, converged, bound = 0.0, True, NEGLIGIBLE
    for q in range(len(lines)):
        for p in range(q):
            shorter = min(squares[p], squares[q])
            if shorter < NEGLIGIBLE:
                continue
            between = dot(w, lines[p], w, lines[q])
            off += 2 * (between / trace) ** 2
            if abs(between) <= tolerance * sqrt(squares[p]) * sqrt(squares[q]):
                continue
            if shorter < noise:
                bound = noise
            else:
                converged = False
    return sqrt(off), converged, bound
