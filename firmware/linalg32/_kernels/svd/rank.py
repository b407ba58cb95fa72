"""Which of the vectors that an SVD has made orthogonal are only rounding, by the one rule."""

from ..._noise_level import noise_level
from ..lines import dot, largest, length
from ..steps.hestenes import NEGLIGIBLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def find_noise(source: "Any", long: "Any", short: "Any") -> "Any":
    """The numbers of those long vectors. They began as the source, (a, its lines, a factor). The
    short vectors hold the rotations; without those, each is taken to come from the longest line.

    A rotation's rounding is small both beside the lines that it mixes and beside each row across
    them, so a vector is real if either of those says so.
    """
    a, a_lines, factor = source
    (w, lines), noise, found = long, noise_level(len(a_lines)), []
    lengths = [factor * length(a, line) for line in a_lines]
    first, last = a_lines[0], a_lines[-1]
    between = (last.start - first.start) // (len(a_lines) - 1 or 1) or 1
    for j, line in enumerate(lines):
        square, terms = dot(w, line, w, line), (noise * max(lengths)) ** 2
        if short:
            terms = sum((noise * d * short[0][at]) ** 2 for d, at in zip(lengths, short[1][j]))
        if NEGLIGIBLE <= square <= terms:
            across = (range(start, stop + 1, between) for start, stop in zip(first, last))
            terms = noise * sum(
                factor * largest(a, row) * abs(w[at]) for row, at in zip(across, line)
            )
        if square < NEGLIGIBLE or square <= terms:
            found.append(j)
    return found
