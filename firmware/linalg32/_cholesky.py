"""The Cholesky factor of a symmetric positive definite matrix."""

from ._backend import binding
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import bind_run, bind_solve, check_size, new_state, two_dimensional
from ._status import INDEFINITE, UNDETERMINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_cholesky = binding.kernel("cholesky")
_solve = binding.kernel("cholesky_solve")


class Cholesky:
    """a = L @ L.T for one size, with all memory taken here."""

    def __init__(self, n: int) -> None:
        check_size(n, n)
        self.L = allocate((n, n))
        work, state = allocate((3, n)), new_state()
        self.run = bind_run(_cholesky, "Cholesky", (n, n), ("a",), (None, self.L, work, state))
        self.solve = bind_solve(_solve, "Cholesky.solve", (n, n), (self.L, state))


def cholesky(a: "Any") -> Matrix:
    """As in numpy, the lower triangle of `a` is all that counts."""
    if not isinstance(a, Matrix):
        a = as_matrix(a)
    L = allocate(a.shape)
    status = _cholesky(a, L, None, None)
    if status == UNDETERMINED:  # a small pivot: only now is a workspace needed
        status = _cholesky(a, L, allocate((3, len(a))), None)
    if status:
        two_dimensional(a, "cholesky", True)
        check(status, "cholesky")
    return L


def is_positive_definite(a: "Any") -> bool:
    a = as_matrix(a)
    if not lazy("_eigh").is_symmetric(a):
        return False
    status = _cholesky(a, allocate(a.shape), allocate((3, len(a))), None)
    if status != INDEFINITE:
        check(status, "is_positive_definite")
    return not status
