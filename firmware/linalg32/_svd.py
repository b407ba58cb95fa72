"""The singular value decomposition."""

from ._backend import binding
from ._matrix import Matrix, allocate, check, lazy
from ._plan import (
    Iterative,
    bind_run,
    bind_solve,
    check_size,
    method_number,
    new_state,
    two_dimensional,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_svd = binding.kernel("svd")
# (b, out, U, S, Vh, work, state, rank, damp): work holds len(S) floats; rank None is the state's.
svd_solve = binding.kernel("svd_solve")


def _buffers(m: int, n: int, compute_uv: bool) -> "Any":
    """U, S, Vh and the workspace. The large ones come first, while the heap is whole."""
    k = min(m, n)
    if compute_uv:
        U, Vh = allocate((m, k)), allocate((k, n))
        return U, allocate((k,)), Vh, allocate((8, k))
    return None, allocate((k,)), None, allocate((8 + max(m, n), k))


class SVD(Iterative):
    """a = U @ diag(S) @ Vh for one shape, with all memory taken here."""

    def __init__(
        self,
        m: int,
        n: int,
        compute_uv: bool = True,
        method: str = "jacobi",
        max_sweeps: "int | None" = None,
    ) -> None:
        check_size(m, n, max_sweeps)
        settings = (None, 0, None, max_sweeps, method_number(method, 2))
        self._state = new_state()
        buffers = _buffers(m, n, compute_uv) + (self._state,)
        self.U, self.S, self.Vh = buffers[:3]
        self.run = bind_run(_svd, "SVD", (m, n), ("a", "warm", "sweeps"), settings + buffers)
        self.solve = _cannot_solve
        if compute_uv:
            self.solve = bind_solve(svd_solve, "SVD.solve", (m, n), buffers + (None, 0))

    @property
    def rank(self) -> int:
        return self._state[2]


def _cannot_solve(b: "Any", out: "Any" = None) -> Matrix:
    raise ValueError("SVD.solve needs a plan with compute_uv=True")


def svd(
    a: "Any", full_matrices: bool = False, compute_uv: bool = True, method: str = "jacobi"
) -> "Any":
    a = two_dimensional(a, "svd")
    m, n = a.shape
    U, S, Vh, work = _buffers(m, n, compute_uv)
    status = _svd(a, False, None, None, method_number(method, 2), U, S, Vh, work, None)
    if status:
        check(status, "svd")
    if not compute_uv:
        return S
    if full_matrices and m > n:
        U = lazy("_qr").complete_rows(U.T).T
    elif full_matrices and m < n:
        Vh = lazy("_qr").complete_rows(Vh)
    return U, S, Vh


def factor(a: Matrix, name: str, compute_uv: bool = True) -> "Any":
    """U, S, Vh and the spent workspace, for a caller that has checked `a` and has its own name."""
    m, n = a.shape
    U, S, Vh, work = buffers = _buffers(m, n, compute_uv)
    status = _svd(a, False, None, None, 0, U, S, Vh, work, None)
    if status:
        check(status, name)
    return buffers


def svdvals(a: "Any") -> Matrix:
    return svd(a, False, False)
