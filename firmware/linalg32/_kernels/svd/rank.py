"""Which of the vectors that an SVD has made orthogonal are only rounding, by the one rule."""

from math import sqrt

from ..._noise_level import noise_level
from ..lines import dot, length
from ..steps.hestenes import NEGLIGIBLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def find_noise(source: "Any", long: "Any", short: "Any") -> "Any":
    """The numbers of those long vectors. They began as the source, (a, its lines, a factor). The
    short vectors hold the rotations; without those, each is taken to come from the longest line.

    A rotation's rounding is small both beside the lines that it mixes and beside each row across
    them, so a vector is real if either of those says so. Mostly it is small beside both at once
    too, but that is not sure, and so is tried on the matrix.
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
        if square < NEGLIGIBLE:
            found.append(j)
        if not NEGLIGIBLE <= square <= terms:
            continue
        reach = scaled_reach = unconfirmed = 0.0
        for start, stop, at in zip(first, last, line):
            row, x = [factor * a[i] for i in range(start, stop + 1, between)], abs(w[at])
            reach += x * max(map(abs, row))
            scaled_reach += x * max(abs(y) / (d or 1) for y, d in zip(row, lengths))
            if short:
                unconfirmed += x * abs(w[at] - dot(short[0], short[1][j], row, range(len(row))))
        bar = noise * reach
        if short:
            bar = min(bar, max(sqrt(terms) * scaled_reach, 4 * unconfirmed))
        if square <= bar:
            found.append(j)
    return found
