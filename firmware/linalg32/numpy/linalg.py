"""numpy.linalg's functions, with its defaults."""

import linalg32 as la

from .. import _hooks
from .._functions import as_matrix, function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._functions import Matrix

_SAME = """LinAlgError cross det eig eigvals inv matmul matrix_power norm outer pinv qr
    slogdet solve svdvals trace"""
_mirror: "list[Any]" = []


def __getattr__(name: str) -> "Any":
    if name not in _SAME.split():
        raise AttributeError("linalg32.numpy.linalg has no attribute " + name)
    value = globals()[name] = getattr(la, name)
    return value


def svd(
    a: "Any", full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False
) -> "Any":
    """U, S and Vh; by default both U and Vh are square."""
    if hermitian:
        a = _from_triangle(a, "L")
    if not compute_uv:
        return la.svdvals(a)
    a = as_matrix(a)
    return la.svd(a, True) if full_matrices and len(a) ** 2 != a.size else la.svd(a)


def _from_triangle(a: "Any", which: str) -> "Any":
    """The symmetric matrix that has this triangle of a."""
    if which not in ("L", "U"):
        raise ValueError("UPLO is 'L' or 'U', not %r" % (which,))
    a = as_matrix(a)
    if not _mirror:  # only now, since it loads a pack. What is not square, the caller refuses.
        _mirror.append(function("eigh", "eigh.mirror", "a", fallback=as_matrix))
    return _mirror[0](a if which == "L" else a.T)


def eigh(a: "Any", UPLO: str = "L") -> "tuple[Matrix, Matrix]":
    """Ascending eigenvalues, and eigenvectors as columns, from one triangle of a."""
    return la.eigh(_from_triangle(a, UPLO))


def eigvalsh(a: "Any", UPLO: str = "L") -> "Matrix":
    """Ascending eigenvalues, from one triangle of a."""
    return la.eigvalsh(_from_triangle(a, UPLO))


def lstsq(a: "Any", b: "Any", rcond: "float | None" = None) -> "Any":
    """x, residuals, rank and S, where x is the shortest that minimises |a x - b|."""
    if rcond is not None and rcond >= 1:  # LAPACK would take it for no cutoff at all
        raise ValueError("lstsq: rcond is below 1")
    found = la.lstsq(a, b) if rcond is None else la.lstsq(a, b, rcond)
    is_recorded = _hooks.recorder and _hooks.recorder("require_in_range", found[1])
    if not is_recorded and la.any(la.isinf(found[1])):
        raise la.LinAlgError("lstsq: the residuals are past float32's range")
    return found


def matrix_rank(A: "Any", tol: "float | None" = None, *, rtol: "float | None" = None) -> int:
    """How many singular values exceed `tol`, or `rtol` times the largest, or else rounding."""
    return la.matrix_rank(A, tol, rtol)


def cond(x: "Any", p: "Any" = None) -> float:
    """The norm of x times that of its inverse; by default in the 2-norm."""
    return la.cond(x) if p is None or p == 2 else la.norm(x, p) * la.norm(la.inv(x), p)


def multi_dot(arrays: "Any") -> "Any":
    """The product of all, from the left."""
    result = arrays[0]
    for factor in arrays[1:]:
        result = la.dot(result, factor)
    return result


def cholesky(a: "Any", upper: bool = False) -> "Matrix":
    """The lower L with a = L @ L.T; or its transpose, from the upper triangle."""
    return la.cholesky(la.asarray(a).T).T.copy() if upper else la.cholesky(a)
