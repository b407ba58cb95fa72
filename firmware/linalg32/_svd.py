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
from ._spares import borrow, give_back

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

_svd = binding.kernel("svd")
# (b, out, U, S, Vh, work, state, rank, damp): work holds len(S) floats; rank None is the state's.
svd_solve = binding.kernel("svd_solve")


def _buffers(m: int, n: int, compute_uv: bool) -> "Any":
    """U, S, Vh, the workspace and the state. The large ones come first, while the heap is whole."""
    k = m if m < n else n
    if compute_uv:
        U, Vh = allocate((m, k)), allocate((k, n))
        return U, allocate((k,)), Vh, allocate((8, k)), new_state()
    return None, allocate((k,)), None, allocate((8 + m + n, k)), new_state()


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
        buffers = _buffers(m, n, compute_uv)
        self.U, self.S, self.Vh, _, self._state = buffers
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
    number = 0 if method == "jacobi" else method_number(method, 2)
    factors = factor(a, "svd", (_VECTORS_BY_METHOD if compute_uv else _VALUES_BY_METHOD)[number])
    if not compute_uv:
        return keep_values(factors)
    return _completed(keep_factors(factors)) if full_matrices else keep_factors(factors)


def _completed(factors: "Any") -> "Any":
    U, S, Vh = factors
    if len(U) > len(S):
        U = lazy("_qr").complete_rows(U.T).T
    elif Vh.shape[1] > len(S):
        Vh = lazy("_qr").complete_rows(Vh)
    return U, S, Vh


def _maker(compute_uv: bool, method: int) -> "Any":
    def make(shape: "Shape") -> "Any":
        buffers = _buffers(shape[0], shape[1], compute_uv)
        operands = (None, 0, None, None, method) + buffers
        # A refused call goes to the kernel again, and so returns its status.
        return buffers + (_svd.bind(("a",), operands, _svd, None, ()),)

    return make


_VECTORS_BY_METHOD = _maker(True, 0), _maker(True, 1)
_VALUES_BY_METHOD = _maker(False, 0), _maker(False, 1)
VALUES = _VALUES_BY_METHOD[0]


def factor(a: Matrix, name: str, wanted: "Any" = _VECTORS_BY_METHOD[0]) -> "Any":
    """Borrowed U, S, Vh, workspace and state, and more, for a checked `a`: see give_back."""
    factors = borrow(wanted, a.shape)
    status = factors[5](a)
    if status:
        check(status, name)
    return factors


def keep_factors(factors: "Any") -> "tuple[Matrix, Matrix, Matrix]":
    """U, S and Vh for the user: copies, if these will be used again."""
    U, S, Vh = factors[0], factors[1], factors[2]
    if factors[-1]:
        U, S, Vh = allocate(U.shape).load(U), allocate(S.shape).load(S), allocate(Vh.shape).load(Vh)
        give_back(factors)
    return U, S, Vh


def keep_values(factors: "Any") -> Matrix:
    """Give the factors back, but for a copy of S."""
    S = allocate(factors[1].shape).load(factors[1])
    give_back(factors)
    return S


def svdvals(a: "Any") -> Matrix:
    return keep_values(factor(two_dimensional(a, "svd"), "svd", VALUES))
