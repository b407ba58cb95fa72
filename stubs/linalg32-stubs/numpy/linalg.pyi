"""numpy.linalg's functions, with its defaults."""

from collections.abc import Sequence
from typing import Any, Literal, overload

from .. import LinAlgError as LinAlgError
from .. import cross as cross
from .. import det as det
from .. import eig as eig
from .. import eigvals as eigvals
from .. import inv as inv
from .. import matmul as matmul
from .. import matrix_power as matrix_power
from .. import norm as norm
from .. import outer as outer
from .. import pinv as pinv
from .. import qr as qr
from .. import slogdet as slogdet
from .. import solve as solve
from .. import svdvals as svdvals
from .. import trace as trace
from .._matrix import Matrix
from .._types import ArrayLike

@overload
def svd(
    a: ArrayLike,
    full_matrices: bool = True,
    compute_uv: Literal[True] = True,
    hermitian: bool = False,
) -> tuple[Matrix, Matrix, Matrix]: ...
@overload
def svd(
    a: ArrayLike, full_matrices: bool = True, *, compute_uv: Literal[False], hermitian: bool = False
) -> Matrix: ...
@overload
def svd(
    a: ArrayLike, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False
) -> Any:
    """`U, S, Vh`, with `U` and `Vh` square by default; or without `compute_uv`, `S` alone."""

def eigh(a: ArrayLike, UPLO: Literal["L", "U"] = "L") -> tuple[Matrix, Matrix]:
    """Ascending eigenvalues, and eigenvectors as columns, from one triangle of `a`."""

def eigvalsh(a: ArrayLike, UPLO: Literal["L", "U"] = "L") -> Matrix:
    """Ascending eigenvalues, from one triangle of `a`."""

def lstsq(
    a: ArrayLike, b: ArrayLike, rcond: float | None = None
) -> tuple[Matrix, Matrix, int, Matrix]:
    """`x, residuals, rank, s`, where `x` is the shortest that minimises ‖a·x − b‖. It raises for
    residuals past float32's range.
    """

def matrix_rank(A: ArrayLike, tol: float | None = None, *, rtol: float | None = None) -> int:
    """How many singular values exceed `tol`, or `rtol` times the largest, or rounding noise."""

def cond(x: ArrayLike, p: float | Literal["fro", "nuc"] | None = None) -> float:
    """The norm of `x` times that of its inverse; by default in the 2-norm."""

def multi_dot(arrays: Sequence[ArrayLike]) -> Matrix | Any:
    """The product of all, from the left."""

def cholesky(a: ArrayLike, upper: bool = False) -> Matrix:
    """The lower `L` with `a = L @ L.T`; with `upper`, its transpose."""
