"""Eigenvalues and eigenvectors of a symmetric matrix."""

from ._backend import binding
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import Iterative, bind_run, check_size, method_number, new_state, two_dimensional
from ._spares import borrow, give_back
from ._status import UNSYMMETRIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

_eigh = binding.kernel("eigh")
# (a, out): out, which may be None, gets the mean of a and its transpose.
symmetrize = binding.kernel("symmetrize")


def _workspace(shape: "Shape") -> "tuple[Matrix]":
    return (allocate((shape[0] + 8, shape[0])),)


class Eigh(Iterative):
    """a @ V = V @ diag(w) for one size, with all memory taken here."""

    def __init__(
        self, n: int, vectors: bool = True, method: str = "auto", max_sweeps: "int | None" = None
    ) -> None:
        check_size(n, n, max_sweeps)
        settings = (None, 0, None, max_sweeps, method_number(method, 3))
        self._state = new_state()
        self.V, work = allocate((n, n)) if vectors else None, _workspace((n, n))
        self.w = allocate((n,))
        buffers = (self.w, self.V, work[0], self._state)
        self.run = bind_run(_eigh, "Eigh", (n, n), ("a", "warm", "sweeps"), settings + buffers)


def _decompose(a: "Any", b: "Any", method: str, vectors: bool) -> "Any":
    a = two_dimensional(a, "eigh", True)
    number = method_number(method, 3)
    if b is not None:
        return lazy("_pencil").decompose(a, two_dimensional(b, "eigh", True), method, vectors)
    V, work = allocate(a.shape) if vectors else None, borrow(_workspace, a.shape)
    w = allocate((a.shape[0],))
    status = _eigh(a, 0, None, None, number, w, V, work[0], None)
    if status:
        check(status, "eigh")
    give_back(work)
    return w, V


def eigh(a: "Any", b: "Any" = None, method: str = "auto") -> "tuple[Matrix, Matrix]":
    return _decompose(a, b, method, True)


def eigvalsh(a: "Any", b: "Any" = None, method: str = "auto") -> Matrix:
    return _decompose(a, b, method, False)[0]


def is_symmetric(a: "Any") -> bool:
    """Whether eigh would take `a`: square, and symmetric but for rounding."""
    a = as_matrix(a)
    if a.shape != (len(a), len(a)):
        return False
    status = symmetrize(a, None)
    if status != UNSYMMETRIC:
        check(status, "is_symmetric")
    return not status
