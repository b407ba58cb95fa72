"""Eigenvalues and eigenvectors of a symmetric matrix."""

from ._backend import binding
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import Iterative, bind_run, check_size, method_number, new_state, two_dimensional
from ._status import UNSYMMETRIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_eigh = binding.kernel("eigh")
# (a, out): out, which may be None, gets the mean of a and its transpose.
symmetrize = binding.kernel("symmetrize")


def _buffers(n: int, vectors: bool) -> "Any":
    """w, V and the workspace."""
    V = allocate((n, n)) if vectors else None
    work = allocate((n + 8, n))
    return allocate((n,)), V, work


class Eigh(Iterative):
    """a @ V = V @ diag(w) for one size, with all memory taken here."""

    def __init__(
        self, n: int, vectors: bool = True, method: str = "auto", max_sweeps: "int | None" = None
    ) -> None:
        check_size(n, n, max_sweeps)
        settings = (None, 0, None, max_sweeps, method_number(method, 3))
        self._state = new_state()
        buffers = _buffers(n, vectors) + (self._state,)
        self.w, self.V = buffers[:2]
        self.run = bind_run(_eigh, "Eigh", (n, n), ("a", "warm", "sweeps"), settings + buffers)


def _decompose(a: "Any", b: "Any", method: str, vectors: bool) -> "Any":
    a = two_dimensional(a, "eigh", True)
    number = method_number(method, 3)
    if b is not None:
        return lazy("_pencil").decompose(a, two_dimensional(b, "eigh", True), method, vectors)
    w, V, work = _buffers(len(a), vectors)
    status = _eigh(a, False, None, None, number, w, V, work, None)
    if status:
        check(status, "eigh")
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
