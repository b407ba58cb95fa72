"""Gaussian elimination, and what it gives: solutions, inverses and determinants."""

from math import log

from .._functions import allocate, function
from .._loading import lazy
from .._statuses import RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LU:
    """Solves a @ x = b for one size, with all memory taken here.

    `run(a)` factors, and `solve(b, out=None)` gives x.
    """

    def __init__(self, n: int) -> None:
        plan = lazy("_dense.plan")
        plan.check_size(n, n)
        own: Any = {
            "factors": allocate((n + 9, (n | 3) + 1)),
            "state": plan.new_state(),
            "expects": (n, n),
        }
        self.run = function("LU", "solvers.lu_factor", "a", "", **own)
        self.solve = function("LU.solve", "solvers.lu_solve", "b out", **own)


lu = function("lu", "solvers.lu", "a", "P L U")
solve = function("solve", "solvers.solve", "a b")
inv = function("inv", "solvers.inv", "a")
_TOO_LARGE = {RANGE: "the result is past float32's range; use slogdet"}
det = function("det", "solvers.determinant", "a", "value", notes=_TOO_LARGE, exponent=False)
_fraction_and_exponent = function("slogdet", "solvers.determinant", "a", "value exponent")


def slogdet(a: "Any") -> "tuple[float, float]":
    """The determinant's sign and the logarithm of its size, which do not overflow."""
    fraction, exponent = _fraction_and_exponent(a)
    if not fraction:
        return 0.0, float("-inf")
    return 1.0 if fraction > 0 else -1.0, log(2 * abs(fraction)) + (exponent - 1) * log(2)
