"""Decompositions, solvers and matrix functions."""

from typing import Any, Literal, overload

from ._complex_matrix import ComplexMatrix
from ._matrix import Matrix
from ._types import ArrayLike, Operand

_SvdMethod = Literal["jacobi", "qr"]
_EighMethod = Literal["auto", "jacobi", "qr"]

class LinAlgError(ValueError):
    """The input is well formed, but float32 has no answer for it."""

@overload
def norm(
    a: ArrayLike,
    ord: float | Literal["fro", "nuc"] | None = None,
    axis: None = None,
    keepdims: Literal[False] = False,
) -> float: ...
@overload
def norm(
    a: ArrayLike,
    ord: float | Literal["fro", "nuc"] | None = None,
    axis: int | None = None,
    keepdims: bool = False,
) -> Matrix | Any:
    """The length of a vector, or the Frobenius norm of a matrix. `ord` is 0, 1, 2, `inf` or `-inf`
    for a vector; for a matrix 1, 2, -2, `inf`, `"fro"` or `"nuc"`.
    """

@overload
def svd(
    a: ArrayLike,
    full_matrices: bool = False,
    compute_uv: Literal[True] = True,
    method: _SvdMethod = "jacobi",
) -> tuple[Matrix, Matrix, Matrix]: ...
@overload
def svd(
    a: ArrayLike,
    full_matrices: bool = False,
    *,
    compute_uv: Literal[False],
    method: _SvdMethod = "jacobi",
) -> Matrix: ...
@overload
def svd(
    a: ArrayLike,
    full_matrices: bool = False,
    compute_uv: bool = True,
    method: _SvdMethod = "jacobi",
) -> Any:
    """`U, S, Vh` with `a = (U * S) @ Vh`; or without `compute_uv`, `S` alone. `S` descends. `U` and
    `Vh` are orthonormal at any rank.
    """

def svdvals(a: ArrayLike) -> Matrix:
    """The singular values, descending."""

def svd_compact(a: ArrayLike) -> tuple[Matrix, Matrix, Matrix]:
    """`U, S, Vh` cut at the rank."""

def svd_truncated(
    a: ArrayLike, k: int | None = None, energy: float | None = None
) -> tuple[Matrix, Matrix, Matrix]:
    """`U, S, Vh` for the first `k` values, or for the fewest that hold the share `energy` of Σσ².
    With neither, `svd_compact`.
    """

def lowrank(a: ArrayLike, k: int | None = None) -> Matrix:
    """The best approximation of rank `k`. Without `k`, it keeps what stands above a floor of white
    noise (Gavish and Donoho's threshold), or all of a matrix of low rank that has no noise. If it
    sees neither, it raises `LinAlgError` and asks for `k`.
    """

def matrix_rank(a: ArrayLike, tol: float | None = None, rtol: float | None = None) -> int:
    """How many singular values exceed `tol`, or `rtol` times the largest, or rounding noise."""

def null_space(a: ArrayLike, rcond: float | None = None) -> Matrix:
    """Orthonormal columns that `a` takes to zero; shape `(n, 0)` if there are none."""

def pinv(a: ArrayLike, rcond: float | None = None, *, rtol: float | None = None) -> Matrix:
    """The pseudo-inverse. `rtol` is another name for `rcond`."""

def cond(a: ArrayLike) -> float:
    """The largest singular value over the smallest; `inf` if that is zero."""

def eigh(
    a: ArrayLike, b: ArrayLike | None = None, method: _EighMethod = "auto"
) -> tuple[Matrix, Matrix]:
    """`w, V` of a symmetric matrix: ascending eigenvalues, and eigenvectors as columns. With `b`,
    they solve `a @ v = w * b @ v`.
    """

def eigvalsh(a: ArrayLike, b: ArrayLike | None = None, method: _EighMethod = "auto") -> Matrix:
    """The `w` of `eigh`, for less work."""

def is_symmetric(a: ArrayLike) -> bool:
    """Whether `a` is square and no pair of entries differs by more than 2⁻¹³ of the scale of its
    two rows. `eigh` refuses other input, and averages such differences.
    """

def is_positive_definite(a: ArrayLike) -> bool:
    """Whether `a` is symmetric and has a Cholesky factor."""

def eig(a: ArrayLike) -> tuple[ComplexMatrix, ComplexMatrix]:
    """Complex `w, V` with `a @ V = V * w`, for any real square matrix."""

def eigvals(a: ArrayLike) -> ComplexMatrix:
    """The `w` of `eig`, for less work."""

def roots(p: ArrayLike) -> ComplexMatrix:
    """The roots of the polynomial with coefficients `p`, highest power first. Leading zeros are
    dropped.
    """

def expm(a: ArrayLike) -> Matrix:
    """The matrix exponential."""

def matrix_power(a: ArrayLike, n: int) -> Matrix:
    """The product of `n` factors `a`; for a negative `n`, of its inverse."""

def solve_discrete_are(a: Operand, b: Operand, q: Operand, r: Operand) -> Matrix:
    """The stabilising `x = a.T x a − a.T x b inv(r + b.T x b) b.T x a + q`. `a` and `r` may be
    singular.
    """

def solve_continuous_are(a: Operand, b: Operand, q: Operand, r: Operand) -> Matrix:
    """The stabilising `x` with `a.T x + x a − x b inv(r) b.T x + q = 0`."""

def solve_discrete_lyapunov(a: Operand, q: Operand) -> Matrix:
    """The `x` with `a x a.T − x + q = 0`. An unstable `a` takes about n⁴ floats twice over."""

def solve(a: ArrayLike, b: ArrayLike) -> Matrix:
    """The `x` with `a @ x = b`; `b` has one or two dimensions."""

def solve_triangular(a: ArrayLike, b: ArrayLike, lower: bool = False) -> Matrix:
    """As `solve`, from one triangle of `a`. Only a zero on the diagonal counts as singular."""

def inv(a: ArrayLike) -> Matrix:
    """The inverse."""

def det(a: ArrayLike) -> float:
    """The determinant."""

def slogdet(a: ArrayLike) -> tuple[float, float]:
    """The determinant's sign and the logarithm of its size, which do not overflow."""

def lu(a: ArrayLike) -> tuple[Matrix, Matrix, Matrix]:
    """`P, L, U` with `a = P @ L @ U`, for any shape."""

def cholesky(a: ArrayLike) -> Matrix:
    """The lower `L` with `a = L @ L.T`, from the lower triangle of `a`. A matrix with only its
    upper triangle is refused.
    """

@overload
def qr(a: ArrayLike, mode: Literal["reduced", "complete"] = "reduced") -> tuple[Matrix, Matrix]: ...
@overload
def qr(a: ArrayLike, mode: Literal["r"]) -> Matrix:
    """`Q, R` with numpy's signs. `"complete"` gives a square `Q`, and `"r"` gives `R` alone."""

def lstsq(
    a: ArrayLike, b: ArrayLike, rcond: float | None = None, damp: float = 0
) -> tuple[Matrix, Matrix, int, Matrix]:
    """`x, residuals, rank, s`, where `x` is the shortest that minimises ‖a·x − b‖² + damp²·‖x‖²,
    and `s` holds the singular values of `a`.
    """
