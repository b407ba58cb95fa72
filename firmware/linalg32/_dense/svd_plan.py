"""The plan SVD. It lives apart from the functions, which a small heap may need alone."""

from .._choices.state import RANK
from .._functions import Matrix, allocate, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_plan = lazy("_dense.plan")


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
        number, k = lazy("_dense.methods").method_number(method, 2), min(m, n)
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
