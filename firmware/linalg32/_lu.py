"""Gaussian elimination, and what it gives: solutions, inverses and determinants."""

from math import ldexp, log

from ._backend import binding
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import bind_run, bind_solve, check_size, new_state, two_dimensional
from ._spares import borrow, give_back
from ._status import RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

_lu = binding.kernel("lu")
_factor = binding.kernel("lu_factor")
_solve = binding.kernel("lu_solve")
_determinant = binding.kernel("determinant")


def _factors(shape: "Shape") -> "tuple[Matrix]":
    """Room for the factors, their scales and pivots; only the kernels know the layout."""
    return (allocate((shape[0] + 9, shape[0] + 1)),)


class LU:
    """Solves a @ x = b for one size, with all memory taken here."""

    def __init__(self, n: int) -> None:
        check_size(n, n)
        buffers = _factors((n, n)) + (new_state(),)
        self.run = bind_run(_factor, "LU", (n, n), ("a",), (None,) + buffers)
        self.solve = bind_solve(_solve, "LU.solve", (n, n), buffers)


def lu(a: "Any") -> "tuple[Matrix, Matrix, Matrix]":
    a = two_dimensional(a, "lu")
    P = allocate((a.shape[0], a.shape[0]))
    if a.shape[0] < a.shape[1]:
        L, U = allocate(P.shape), allocate(a.shape)
    else:
        L, U = allocate(a.shape), allocate((a.shape[1], a.shape[1]))
    status = _lu(a, P, L, U)
    if status:
        check(status, "lu")
    return P, L, U


def _solve_once(a: Matrix, b: Matrix, spare: "Any", name: str) -> Matrix:
    x = allocate(b.shape)
    status = _factor(a, spare[0], None) or _solve(b, x, spare[0], None)
    if status:
        check(status, name, a, b)
    give_back(spare)
    return x


def solve(a: "Any", b: "Any") -> Matrix:
    a = two_dimensional(a, "solve", True)
    return _solve_once(a, as_matrix(b), borrow(_factors, a.shape), "solve")


def _factors_and_identity(shape: "Shape") -> "tuple[Matrix, Matrix]":
    return _factors(shape) + (lazy("_build").eye(shape[0]),)


def inv(a: "Any") -> Matrix:
    a = two_dimensional(a, "inv", True)
    spare = borrow(_factors_and_identity, a.shape)
    return _solve_once(a, spare[1], spare, "inv")


def _fraction_and_exponent(a: "Any", name: str) -> "tuple[float, int]":
    a = two_dimensional(a, name, True)
    spare, parts = borrow(_factors, a.shape), allocate((2,))
    status = _determinant(a, spare[0], parts)
    if status:
        check(status, name)
    give_back(spare)
    return parts.data[0], int(parts.data[1])


def det(a: "Any") -> float:
    fraction, exponent = _fraction_and_exponent(a, "det")
    if exponent > 128:
        check(RANGE, "det (use slogdet)")
    return ldexp(fraction, exponent) if exponent > -149 else 0.0


def slogdet(a: "Any") -> "tuple[float, float]":
    fraction, exponent = _fraction_and_exponent(a, "slogdet")
    if not fraction:
        return 0.0, float("-inf")
    return 1.0 if fraction > 0 else -1.0, log(2 * abs(fraction)) + (exponent - 1) * log(2)
