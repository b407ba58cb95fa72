"""numpy.linalg's functions, with its defaults."""

import linalg32 as la

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._functions import Matrix

_SAME = "LinAlgError cond cross det inv lstsq matmul matrix_rank norm outer pinv qr slogdet solve svdvals trace"


def __getattr__(name: str) -> "Any":
    if name not in _SAME.split():
        raise AttributeError("linalg32.numpy.linalg has no attribute " + name)
    value = globals()[name] = getattr(la, name)
    return value


def svd(
    a: "Any", full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False
) -> "Any":
    """U, S and Vh; by default both U and Vh are square."""
    return la.svd(a, full_matrices, compute_uv) if full_matrices or not compute_uv else la.svd(a)


def _from_triangle(a: "Any", which: "str | None") -> "Any":
    """Where the user names a triangle, the other one is not read."""
    if which is None:
        return a
    if which not in ("L", "U"):
        raise ValueError("UPLO is 'L' or 'U', not %r" % (which,))
    lower = la.asarray(a) if which == "L" else la.asarray(a).T
    return la.tril(lower) + la.tril(lower, -1).T


def eigh(a: "Any", UPLO: "str | None" = None) -> "tuple[Matrix, Matrix]":
    """Ascending eigenvalues, and eigenvectors as columns, of a symmetric matrix."""
    return la.eigh(_from_triangle(a, UPLO))


def eigvalsh(a: "Any", UPLO: "str | None" = None) -> "Matrix":
    """Ascending eigenvalues of a symmetric matrix."""
    return la.eigvalsh(_from_triangle(a, UPLO))


def cholesky(a: "Any", upper: bool = False) -> "Matrix":
    """The lower L with a = L @ L.T; or its transpose, from the upper triangle."""
    return la.cholesky(la.asarray(a).T).T.copy() if upper else la.cholesky(a)
