"""Solve a triangle that forgetting shrinks wherever new rows bring nothing.

Among the subnormal numbers an entry stops shrinking, and so loses its proportion to the others.
"""

from math import ldexp, sqrt

import linalg32 as la

from .._functions import Matrix

# An entry sticks at about 2**-149 / (1 - forgetting); this stays 24 bits above that.
_FLOOR = ldexp(1, -125)
# Beside a column this long, a faded one is too small to be a matter of units.
_ACTIVE = ldexp(1, -20)


def solve_fading(triangle: Matrix, forgetting: float) -> "tuple[Matrix, int]":
    """The shortest solution for the last column, and the rank of the others.

    Rounding does not enter this triangle, so each row is real, however small, until it has faded.
    """
    lengths = list(la.norm(triangle, axis=0))
    y_length, n = lengths.pop(), len(lengths)
    longest, floor = max(lengths), _FLOOR / (1 - forgetting)
    # What couples an idle column to an active one shrinks as the square of its length.
    shortest = max(floor, sqrt(floor) * sqrt(longest))
    faded = [j for j in range(n) if lengths[j] < shortest]
    if longest < _ACTIVE and (faded or y_length < floor):
        message = "LeastSquares.solve: the rows are forgotten or too small; add rows that are not 0"
        raise la.LinAlgError(message)
    live = [i for i in range(n) if triangle[i, i] >= shortest]
    if len(live) == n:
        return la.solve_triangular(triangle[:n, :n], triangle[:n, n]), n
    equations = la.array([triangle[i] / triangle[i, i] for i in live])
    for j in faded:
        equations[:, j] = 0
    x, _, rank, _ = la.lstsq(equations[:, :n], equations[:, n])
    return x, rank
