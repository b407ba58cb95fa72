"""Plans, which take all their memory when they are made."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, Unpack

from ._complex_matrix import ComplexMatrix
from ._linalg import _EighMethod, _SvdMethod
from ._matrix import Matrix
from ._types import ArrayLike

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")

def plan(
    function: Callable[[Unpack[_Arguments]], _Result], *arguments: Unpack[_Arguments]
) -> Callable[[Unpack[_Arguments]], _Result]:
    """Records `function`, and gives a callable that does the same in one call that allocates
    nothing. The arguments give the shapes, and nothing is changed. What cannot be recorded raises
    `TypeError`.
    """

class _Iterative:
    @property
    def sweeps(self) -> int:
        """How many Jacobi sweeps the last run took."""
    @property
    def converged(self) -> bool:
        """Whether the last run finished."""
    @property
    def off(self) -> float:
        """What the last run left off the diagonal, relative to the whole. Reading it allocates a
        float.
        """

class SVD(_Iterative):
    """A plan for the thin `svd` of m×n matrices."""

    def __init__(
        self,
        m: int,
        n: int,
        compute_uv: bool = True,
        method: _SvdMethod = "jacobi",
        max_sweeps: int | None = None,
    ) -> None: ...
    def run(self, a: ArrayLike, warm: bool = False, sweeps: int | None = None) -> None:
        """Fills `U`, `S` and `Vh`."""
    def solve(self, b: ArrayLike, out: Matrix | None = None) -> Matrix:
        """`pinv(a) @ b`."""
    @property
    def U(self) -> Matrix:
        """The left vectors, as columns; `None` without `compute_uv`."""
    @property
    def S(self) -> Matrix:
        """The singular values, descending."""
    @property
    def Vh(self) -> Matrix:
        """The right vectors, as rows; `None` without `compute_uv`."""
    @property
    def rank(self) -> int:
        """How many singular values are above rounding noise."""

class Eigh(_Iterative):
    """A plan for `eigh` of n×n matrices."""

    def __init__(
        self,
        n: int,
        vectors: bool = True,
        method: _EighMethod = "auto",
        max_sweeps: int | None = None,
    ) -> None: ...
    def run(self, a: ArrayLike, warm: bool = False, sweeps: int | None = None) -> None:
        """Fills `w` and `V`."""
    @property
    def w(self) -> Matrix:
        """The eigenvalues, ascending."""
    @property
    def V(self) -> Matrix:
        """The eigenvectors, as columns; `None` without `vectors`."""

class Eig:
    """A plan for `eig` of n×n matrices."""

    def __init__(self, n: int, vectors: bool = True) -> None: ...
    def run(self, a: ArrayLike) -> None:
        """Fills `w` and `V`."""
    @property
    def w(self) -> ComplexMatrix:
        """The complex eigenvalues."""
    @property
    def V(self) -> ComplexMatrix:
        """The complex eigenvectors, as columns; `None` without `vectors`."""

class LU:
    """A plan that solves n×n systems."""

    def __init__(self, n: int) -> None: ...
    def run(self, a: ArrayLike) -> None:
        """Factors `a`."""
    def solve(self, b: ArrayLike, out: Matrix | None = None) -> Matrix:
        """The `x` with `a @ x = b`."""

class Cholesky:
    """A plan that solves positive definite n×n systems."""

    def __init__(self, n: int) -> None: ...
    def run(self, a: ArrayLike) -> None:
        """Fills `L`."""
    def solve(self, b: ArrayLike, out: Matrix | None = None) -> Matrix:
        """The `x` with `a @ x = b`."""
    @property
    def L(self) -> Matrix:
        """The lower factor, with `a = L @ L.T`."""

class QR:
    """A plan for the reduced `qr` of m×n matrices."""

    def __init__(self, m: int, n: int) -> None: ...
    def run(self, a: ArrayLike) -> None:
        """Fills `Q` and `R`."""
    def solve(self, b: ArrayLike, out: Matrix | None = None) -> Matrix:
        """The least-squares solution, for m ≥ n and full rank."""
    @property
    def Q(self) -> Matrix:
        """The factor with orthonormal columns."""
    @property
    def R(self) -> Matrix:
        """The upper triangular factor."""
