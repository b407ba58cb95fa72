"""Find the directions of two sources with a line of eight antennas or microphones, by MUSIC.

The covariance of the array's samples has one large eigenvalue for each source. The other
eigenvectors hold only noise, and a wave from a source's direction is at right angles to them all.
"""

import random
from array import array
from math import cos, pi, radians, sin

import linalg32 as la
from linalg32 import cplx

ELEMENTS = 8
SPACING = 0.5  # in wavelengths
SOURCES = 2
SNAPSHOTS = 32
STEP = 1  # of the search, in degrees


def wave(degrees: float, phase: float = 0) -> "tuple[la.Matrix, la.Matrix]":
    """What the elements see of a plane wave that arrives `degrees` off broadside."""
    advance = 2 * pi * SPACING * sin(radians(degrees))
    phases = [phase + advance * element for element in range(ELEMENTS)]
    return la.array([cos(p) for p in phases]), la.array([sin(p) for p in phases])


def read_array(directions: "tuple[float, ...]") -> "tuple[la.Matrix, la.Matrix]":
    """One I and Q sample of each element. This simulates them: put your receiver here."""
    i, q = (la.array([random.uniform(-0.3, 0.3) for _ in range(ELEMENTS)]) for _ in "IQ")
    for degrees in directions:
        re, im = wave(degrees, random.uniform(0, 2 * pi))
        i += re
        q += im
    return i, q


def find_directions(i: la.Matrix, q: la.Matrix) -> "list[float]":
    """From I and Q, with a row for each snapshot."""
    mixed = q.T @ i
    _, (re, im) = cplx.eigh(i.T @ i + q.T @ q, mixed - mixed.T)
    noise_re, noise_im = re[:, :-SOURCES], im[:, :-SOURCES]  # the values ascend

    def leak(degrees: float) -> float:
        x, y = wave(degrees)
        along, across = x @ noise_re + y @ noise_im, y @ noise_re - x @ noise_im
        return float(along @ along + across @ across)

    # An array: a list's floats would lie scattered over the heap and break it up.
    leaks = array("f", (leak(at * STEP - 90) for at in range(int(180 / STEP) + 1)))
    dips = [at for at in range(1, len(leaks) - 1) if leaks[at - 1] > leaks[at] <= leaks[at + 1]]
    dips.sort(key=lambda at: leaks[at])
    return sorted(at * STEP - 90 for at in dips[:SOURCES])


def main() -> None:
    random.seed(1)
    i, q = la.zeros((SNAPSHOTS, ELEMENTS)), la.zeros((SNAPSHOTS, ELEMENTS))
    for snapshot in range(SNAPSHOTS):
        i[snapshot], q[snapshot] = read_array((-20, 35))
    for degrees in find_directions(i, q):
        print("source at %.1f degrees" % degrees)


if __name__ == "__main__":
    main()
