"""The Cholesky factor of a symmetric positive definite matrix."""

import linalg32 as la

from .._functions import allocate, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Cholesky:
    """a = L @ L.T for one size, with all memory taken here.

    `run(a)` fills L, and `solve(b, out=None)` gives the x with a @ x = b.
    """

    def __init__(self, n: int) -> None:
        plan = lazy("_dense.plan")
        plan.check_size(n, n)
        self.L = allocate((n, n))
        own: Any = {"L": self.L, "state": plan.new_state(), "expects": (n, n)}
        self.run = function("Cholesky", "solvers.cholesky", "a", "", work=allocate((3, n)), **own)
        self.solve = function("Cholesky.solve", "solvers.cholesky_solve", "b out", **own)


cholesky = function("cholesky", "solvers.cholesky", "a", "L")


def is_positive_definite(a: "Any") -> bool:
    """Whether `a` is symmetric and has a Cholesky factor."""
    a = la.asarray(a)
    try:
        return la.is_symmetric(a) and cholesky(a) is not None
    except la.LinAlgError:
        return False
