"""Solve a triangle that forgetting shrinks wherever new rows bring nothing.

Among the subnormal numbers an entry stops shrinking, and so loses its proportion to the others.
"""

from math import ldexp, sqrt

from ._matrix import Matrix, allocate, check, lazy
from ._measures import LENGTH, norms
from ._triangle import rotate_rows, solve_last_column

# An entry sticks at about 2**-149 / (1 - forgetting); this stays 24 bits above that.
_FLOOR = ldexp(1, -125)
# Beside a column this long, a faded one is too small to be a matter of units.
_ACTIVE = ldexp(1, -20)


def solve_fading(triangle: Matrix, forgetting: float) -> "tuple[Matrix, int]":
    """As solve_last_column, with 0 for the columns that have been forgotten."""
    lengths = list(norms(triangle, LENGTH, 0).data)
    y_length, n = lengths.pop(), len(lengths)
    longest, floor = max(lengths), _FLOOR / (1 - forgetting)
    # What couples an idle column to an active one shrinks as the square of its length.
    shortest = max(floor, sqrt(floor) * sqrt(longest))
    faded = [j for j in range(n) if lengths[j] < shortest]
    if longest < _ACTIVE and (faded or y_length < floor):
        message = "LeastSquares.solve: the rows are forgotten or too small; add rows that are not 0"
        raise lazy("_errors").LinAlgError(message)
    if faded:
        triangle, pins = triangle.copy(), allocate((len(faded), n + 1))
        for i, j in enumerate(faded):
            triangle[:, j] = 0
            pins[i, j] = longest  # the equation x[j] = 0
        check(rotate_rows(pins, triangle), "fit")
    x, rank = solve_last_column(triangle)
    if rank == n:
        # An SVD would drown the small rows of an idle column in the rounding of the large ones.
        x = lazy("_qr").solve_triangular(triangle[:n, :n], triangle[:n, n])
    return x, rank - len(faded)
