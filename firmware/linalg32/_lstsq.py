"""Least squares whose rank does not depend on the units of the columns."""

from ._arithmetic import divide, matmul, subtract
from ._backend import binding
from ._cutoffs import count_above, count_leading, non_negative
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._measures import LENGTH, SQUARES, norms
from ._noise_level import noise_level
from ._plan import two_dimensional
from ._status import SHAPE
from ._svd import factor, keep_values, svd_solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LITTLE_GAIN = 4  # scaling that improves the condition by no more than this is not worth its cost
# Condition numbers up to which one plain SVD will do, for a tall matrix and for a wide one.
_PLAIN_TALL, _PLAIN_WIDE = 1 << 16, 256


def lstsq(
    a: "Any", b: "Any", rcond: "float | None" = None, damp: float = 0
) -> "tuple[Matrix, Matrix, int, Matrix]":
    a, b = two_dimensional(a, "lstsq"), as_matrix(b)
    m, n = a.shape
    if b.shape[0] != m:
        check(SHAPE, "lstsq", a, b)
    if damp != 0:
        non_negative(damp, "lstsq: damp")
    if rcond == -1:  # numpy's old way to ask for machine precision
        rcond = None
    if rcond is not None:
        non_negative(rcond, "lstsq: rcond")
    x, rank, S = minimize(a, b, rcond, damp)
    if m <= n or rank < n:
        return x, allocate((0,)), rank, S
    misfit = matmul(a, x, allocate(b.shape))
    subtract(misfit, b, misfit)
    return x, norms(misfit, SQUARES, 0 if len(b.shape) == 2 else None), rank, S


def minimize(
    a: Matrix, b: Matrix, rcond: "float | None" = None, damp: float = 0, noise: float = 0
) -> "tuple[Matrix, int, Matrix]":
    """x, the rank and S. `noise` is how much rounding a column of length 1 may already hold."""
    m, n = a.shape
    factors = factor(a, "lstsq")
    S = factors[1]
    x = allocate((n, b.shape[1]) if len(b.shape) == 2 else (n,))
    if rcond is not None:
        rank = count_above(S, rcond)
    elif S.data[-1] > S.data[0] * (noise + 1 / (_PLAIN_TALL if m >= n else _PLAIN_WIDE)):
        rank = len(S.data)
    else:
        return x, _solve_in_any_units(a, b, x, factors, noise, damp), S
    _solve(factors, b, x, rank, damp)
    return x, rank, keep_values(factors)


def _solve(factors: "Any", b: Matrix, x: Matrix, rank: int, damp: float) -> None:
    status = svd_solve(b, x, factors[0], factors[1], factors[2], factors[3], None, rank, damp)
    if status:
        check(status, "lstsq")


def _solve_in_any_units(
    a: Matrix, b: Matrix, x: Matrix, factors: "Any", noise: float, damp: float
) -> int:
    """Fill x when `a` is near to losing rank, perhaps only through its units. Returns the rank."""
    units = lazy("_refine").powers_of_two(norms(a, LENGTH, 0, "lstsq"))
    scaled = divide(a, units)
    better = factor(scaled, "lstsq")
    values = better[1].data
    rank = count_leading(better[4][2], lambda i: values[i] > noise)
    if rank == len(units) and not damp:
        _solve(better, b, x, rank, 0)
        lazy("_refine").refine(scaled, better, b, x)
        divide(x, binding.wrap(units.data, (rank,) + (1,) * (len(b.shape) - 1)), x)
    elif damp or not rank or not _gains(factors[1].data, values, rank):  # damp has the user's units
        _solve(factors, b, x, rank, damp)
    else:
        del better
        return lazy("_shortest").solve(scaled, units, b, x, rank, noise + noise_level(len(units)))
    return rank


def _gains(plain: "Any", scaled: "Any", rank: int) -> bool:
    return scaled[rank - 1] / scaled[0] > _LITTLE_GAIN * (plain[rank - 1] / plain[0])
