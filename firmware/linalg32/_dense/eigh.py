"""Eigenvalues and eigenvectors of a symmetric matrix."""

from .._backend import kernel
from .._choices.method import AUTO
from .._errors import check
from .._functions import Matrix, allocate, as_matrix, function
from .._loading import lazy
from .._statuses import UNSYMMETRIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_plan = lazy("_dense.plan")
_with_vectors = function("eigh", "eigh.eigh", "a method", "w V")
_values = function("eigh", "eigh.eigh", "a method", "w", V=False)
# (a, out) gives a status; out, unless False, gets the mean of a and its transpose.
symmetrize = kernel("eigh", "symmetrize")


class Eigh(_plan.Iterative):  # type: ignore[name-defined]
    """a @ V = V @ diag(w) for one size, with all memory taken here.

    `run(a, warm=False, sweeps=None)` fills w and V.
    """

    def __init__(
        self, n: int, vectors: bool = True, method: str = "auto", max_sweeps: "int | None" = None
    ) -> None:
        _plan.check_size(n, n, max_sweeps)
        own: Any = {
            "method": lazy("_dense.methods").method_number(method, 3),
            "work": allocate((n + 8, n)),
        }
        self.V = allocate((n, n)) if vectors else None
        self.w, self._state = allocate(n), _plan.new_state(max_sweeps)
        own.update(w=self.w, V=self.V if vectors else False, state=self._state)
        self.run = function("Eigh", "eigh.eigh", "a warm sweeps", "", expects=(n, n), **own)


def _decompose(a: "Any", b: "Any", method: str, vectors: bool) -> "Any":
    number = lazy("_dense.methods").method_number(method, 3)
    if b is None:
        return (_with_vectors if vectors else _values)(a, number)
    a, b = [_plan.two_dimensional(x, "eigh", True) for x in (a, b)]
    w, V = lazy("_dense.pencil").decompose(a, b, method, vectors)
    return (w, V) if vectors else w


def _eigh_in_full(a: "Any", b: "Any" = None, method: str = "auto") -> "tuple[Matrix, Matrix]":
    return _decompose(a, b, method, True)


def _eigvalsh_in_full(a: "Any", b: "Any" = None, method: str = "auto") -> Matrix:
    return _decompose(a, b, method, False)


eigh = function("eigh", "eigh.eigh", "a", "w V", fallback=_eigh_in_full, method=AUTO)
eigvalsh = function(
    "eigvalsh", "eigh.eigh", "a", "w", fallback=_eigvalsh_in_full, method=AUTO, V=False
)


def is_symmetric(a: "Any") -> bool:
    """Whether eigh would take `a`: square, and symmetric but for rounding."""
    a = as_matrix(a)
    if a.shape != (len(a), len(a)):
        return False
    status = symmetrize(a, False)
    if status != UNSYMMETRIC:
        check(status, "is_symmetric")
    return not status
