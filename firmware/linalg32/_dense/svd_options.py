"""The SVD with options, or with its rank."""

from .._choices.state import RANK
from .._functions import Matrix, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_with_vectors = function("svd", "svd.svd", "a method state", "U S Vh")
_values = function("svd", "svd.svd", "a method state", "S", U=False, Vh=False)


def svd_in_full(
    a: "Any", full_matrices: bool = False, compute_uv: bool = True, method: str = "jacobi"
) -> "Any":
    number = 0 if method == "jacobi" else lazy("_dense.methods").method_number(method, 2)
    if not compute_uv:
        return _values(a, number)
    return _completed(*_with_vectors(a, number)) if full_matrices else _with_vectors(a, number)


def _completed(U: Matrix, S: Matrix, Vh: Matrix) -> "tuple[Matrix, Matrix, Matrix]":
    if len(U) > len(S):
        U = lazy("_dense.qr").complete_rows(U.T).T.copy()
    elif Vh.shape[1] > len(S):
        Vh = lazy("_dense.qr").complete_rows(Vh)
    return U, S, Vh


def with_rank(a: Matrix, vectors: bool = True) -> "Any":
    """U, S and Vh, or S alone; and how many values are above rounding."""
    plan = lazy("_dense.plan")
    state = plan.new_state()
    try:
        found = (_with_vectors if vectors else _values)(a, 0, state)
    except MemoryError:
        if vectors:
            raise
        found = _with_vectors(a, 0, state)[1]  # as much memory, but in pieces half the size
    return found, plan.readable(state)[RANK]
