"""Least squares for a matrix that is near to losing rank, perhaps only through its units."""

import linalg32 as la

from .._functions import Matrix, function
from .._loading import lazy
from .._noise_level import noise_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_by_factors = function("lstsq", "svd.svd_solve", "b U S Vh rank damp")
_LITTLE_GAIN = 4  # scaling that improves the condition by no more than this is not worth its cost


def solve(
    a: Matrix, b: Matrix, rcond: "float | None", damp: float, noise: float
) -> "tuple[Matrix, int, Matrix]":
    """x, the rank and the singular values; the arguments are those of lstsq.minimize."""
    count_above, refining = lazy("_dense.rank").count_above, lazy("_dense.refine")
    S = la.svdvals(a)
    if rcond is not None:
        rank = count_above(S, rcond * S[0])
        return _solve_by(la.svd(a), b, rank, damp), rank, S
    units = refining.powers_of_two(la.norm(a, None, 0))
    scaled = a / units
    factors, rank = lazy("_dense.svd_options").with_rank(scaled)
    values = factors[1]
    rank = min(rank, count_above(values, noise))
    if rank == len(units) and not damp:
        x = _solve_by(factors, b, rank, 0)
        factors = factors[1:]  # U is as large as a, and no longer needed
        refining.refine(scaled, factors[0], factors[1], b, x)
        la.divide(x.T, units, x.T)
    elif damp or not rank or values[rank - 1] / values[0] <= _LITTLE_GAIN * (S[rank - 1] / S[0]):
        del factors, scaled  # damping acts in the user's units
        x = _solve_by(la.svd(a), b, rank, damp)
    else:
        del factors
        x, rank = lazy("_dense.shortest").solve(
            scaled, units, b, rank, noise + noise_level(len(units))
        )
    return x, rank, S


def _solve_by(factors: "Any", b: Matrix, rank: int, damp: float) -> Matrix:
    U, S, Vh = factors
    return _by_factors(b, U, S, Vh, rank, damp)
