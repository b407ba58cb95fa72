"""Gaussian elimination, and what it gives: solutions, inverses and determinants."""

from math import ldexp, log

from ._backend import binding
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import bind_run, bind_solve, check_size, new_state, two_dimensional
from ._status import RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_lu = binding.kernel("lu")
_factor = binding.kernel("lu_factor")
_solve = binding.kernel("lu_solve")
_determinant = binding.kernel("determinant")


def _factors(n: int) -> Matrix:
    """Room for the factors, their scales and pivots; only the kernels know the layout."""
    return allocate((n + 6, n + 1))


class LU:
    """Solves a @ x = b for one size, with all memory taken here."""

    def __init__(self, n: int) -> None:
        check_size(n, n)
        buffers = (_factors(n), new_state())
        self.run = bind_run(_factor, "LU", (n, n), ("a",), (None,) + buffers)
        self.solve = bind_solve(_solve, "LU.solve", (n, n), buffers)


def lu(a: "Any") -> "tuple[Matrix, Matrix, Matrix]":
    a = two_dimensional(a, "lu")
    m, n = a.shape
    k = min(m, n)
    P, L, U = allocate((m, m)), allocate((m, k)), allocate((k, n))
    check(_lu(a, P, L, U), "lu")
    return P, L, U


def _solve_once(a: Matrix, b: Matrix, name: str) -> Matrix:
    factors, x = _factors(len(a)), allocate(b.shape)
    status = _factor(a, factors, None) or _solve(b, x, factors, None)
    if status:
        check(status, name, a, b)
    return x


def solve(a: "Any", b: "Any") -> Matrix:
    return _solve_once(two_dimensional(a, "solve", True), as_matrix(b), "solve")


def inv(a: "Any") -> Matrix:
    a = two_dimensional(a, "inv", True)
    return _solve_once(a, lazy("_build").eye(len(a)), "inv")


def _fraction_and_exponent(a: "Any", name: str) -> "tuple[float, int]":
    a = two_dimensional(a, name, True)
    parts = allocate((2,))
    check(_determinant(a, _factors(len(a)), parts), name)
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
