"""Least squares whose rank does not depend on the units of the columns."""

from math import sqrt

from ._arithmetic import divide, matmul, subtract
from ._backend import binding
from ._cutoffs import count_above, noise_level, non_negative
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._measures import LENGTH, SQUARES, norms
from ._plan import two_dimensional
from ._status import SHAPE
from ._svd import factor, keep_values, svd_solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LITTLE_GAIN = 4  # scaling that improves the condition by no more than this is not worth its cost
_WELL_CONDITIONED = 256


def lstsq(
    a: "Any", b: "Any", rcond: "float | None" = None, damp: float = 0
) -> "tuple[Matrix, Matrix, int, Matrix]":
    a, b = two_dimensional(a, "lstsq"), as_matrix(b)
    m, n = a.shape
    if b.shape[0] != m:
        check(SHAPE, "lstsq", a, b)
    if damp != 0:
        non_negative(damp, "lstsq: damp")
    if rcond is None or rcond == -1:  # numpy's old way to ask for machine precision
        share = noise_level(m if m > n else n)
    else:
        share = non_negative(rcond, "lstsq: rcond")
    x, rank, S = minimize(a, b, share, rcond is None, damp)
    if m <= n or rank < n:
        return x, allocate((0,)), rank, S
    misfit = matmul(a, x, allocate(b.shape))
    subtract(misfit, b, misfit)
    return x, norms(misfit, SQUARES, 0 if len(b.shape) == 2 else None), rank, S


def minimize(
    a: Matrix, b: Matrix, share: float, any_units: bool = True, damp: float = 0
) -> "tuple[Matrix, int, Matrix]":
    """x, the rank and S. Singular values up to `share` of the largest count as zero.

    With `any_units` they are those of `a` with its columns scaled to one length.
    """
    m, n = a.shape
    factors = factor(a, "lstsq")
    S = factors[1]
    x = allocate((n, b.shape[1]) if len(b.shape) == 2 else (n,))
    # Scaled columns are at worst sqrt(n) times nearer to losing rank (van der Sluis 1969), and
    # Jacobi's accuracy on a tall matrix does not depend on their scales.
    clear = share * sqrt(n) if m >= n else max(share, 1 / _WELL_CONDITIONED)
    if not any_units:
        rank = count_above(S, share)
    elif S.data[-1] > clear * S.data[0]:
        rank = len(S.data)
    else:
        return x, _solve_in_any_units(a, b, x, factors, share, damp), S
    _solve(factors, b, x, rank, damp)
    return x, rank, keep_values(factors)


def _solve(factors: "Any", b: Matrix, x: Matrix, rank: int, damp: float) -> None:
    status = svd_solve(b, x, factors[0], factors[1], factors[2], factors[3], None, rank, damp)
    if status:
        check(status, "lstsq")


def _solve_in_any_units(
    a: Matrix, b: Matrix, x: Matrix, factors: "Any", share: float, damp: float
) -> int:
    """Fill x when `a` is near to losing rank, perhaps only through its units. Returns the rank."""
    S = factors[1]
    rank = count_above(S, share)
    units = norms(a, LENGTH, 0, "lstsq")
    if max(units.data) > _LITTLE_GAIN * min(units.data):
        units = lazy("_refine").powers_of_two(units)
        scaled = divide(a, units)
        better = factor(scaled, "lstsq")
        found = count_above(better[1], share)
        if found > rank or (found == rank and _gains(S.data, better[1].data, rank)):
            if damp:  # it acts in the user's units
                _solve(factors, b, x, found, damp)
            elif found == len(units):
                _solve(better, b, x, found, 0)
                lazy("_refine").refine(scaled, better, b, x)
                divide(x, binding.wrap(units.data, (found,) + (1,) * (len(b.shape) - 1)), x)
            else:
                del better
                return lazy("_shortest").solve(scaled, units, b, x, found, share)
            return found
    _solve(factors, b, x, rank, damp)
    return rank


def _gains(plain: "Any", scaled: "Any", rank: int) -> bool:
    return scaled[rank - 1] / scaled[0] > _LITTLE_GAIN * (plain[rank - 1] / plain[0])
