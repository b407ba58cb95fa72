"""The singular value decomposition."""

from .._choices.state import RANK
from .._functions import Matrix, allocate, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_plan = lazy("_dense.plan")
_with_vectors = function("svd", "svd.svd", "a method state", "U S Vh")
_values = function("svd", "svd.svd", "a method state", "S", U=False, Vh=False)


class SVD(_plan.Iterative):  # type: ignore[name-defined]
    """a = U @ diag(S) @ Vh for one shape, with all memory taken here.

    `run(a, warm=False, sweeps=None)` fills U, S and Vh. `solve(b, out=None)` gives pinv(a) @ b.
    """

    def __init__(
        self,
        m: int,
        n: int,
        compute_uv: bool = True,
        method: str = "jacobi",
        max_sweeps: "int | None" = None,
    ) -> None:
        _plan.check_size(m, n, max_sweeps)
        number, k = _plan.method_number(method, 2), min(m, n)
        # The large ones come first, while the heap is whole.
        self.U: Any
        self.Vh: Any
        self.U, self.Vh = (allocate((m, k)), allocate((k, n))) if compute_uv else (None, None)
        work = allocate((8 if compute_uv else 8 + m + n, k))
        self.S, self._state = allocate(k), _plan.new_state(max_sweeps)
        own = {"U": False, "S": self.S, "Vh": False, "work": work, "state": self._state}
        self.solve = _cannot_solve
        if compute_uv:
            own["U"], own["Vh"] = self.U, self.Vh
            self.solve = function(
                "SVD.solve", "svd.svd_solve", "b out", expects=(m, n), damp=0, **own
            )
        self.run = function(
            "SVD", "svd.svd", "a warm sweeps", "", expects=(m, n), method=number, **own
        )

    @property
    def rank(self) -> int:
        """How many singular values of the last run are above rounding."""
        return _plan.readable(self._state)[RANK]


def _cannot_solve(b: "Any", out: "Any" = None) -> Matrix:
    raise ValueError("SVD.solve needs a plan with compute_uv=True")


def _svd_in_full(
    a: "Any", full_matrices: bool = False, compute_uv: bool = True, method: str = "jacobi"
) -> "Any":
    number = 0 if method == "jacobi" else _plan.method_number(method, 2)
    if not compute_uv:
        return _values(a, number)
    return _completed(*_with_vectors(a, number)) if full_matrices else _with_vectors(a, number)


svd = function("svd", "svd.svd", "a", "U S Vh", fallback=_svd_in_full)
svdvals = function("svdvals", "svd.svd", "a", "S", U=False, Vh=False)


def _completed(U: Matrix, S: Matrix, Vh: Matrix) -> "tuple[Matrix, Matrix, Matrix]":
    if len(U) > len(S):
        U = lazy("_dense.qr").complete_rows(U.T).T.copy()
    elif Vh.shape[1] > len(S):
        Vh = lazy("_dense.qr").complete_rows(Vh)
    return U, S, Vh


def with_rank(a: Matrix, vectors: bool = True) -> "Any":
    """U, S and Vh, or S alone; and how many values are above rounding."""
    state = _plan.new_state()
    return (_with_vectors if vectors else _values)(a, 0, state), _plan.readable(state)[RANK]
