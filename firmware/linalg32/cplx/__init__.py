"""Complex matrices, each a pair of real ones.

Reflections make the matrix real and tridiagonal or bidiagonal, as in LAPACK, and the real routines
finish. The vectors are then products of unitary factors, whatever the values are. (The real matrix
[[re, -im], [im, re]] would give every value twice, and mix the vectors of close ones. Only a graded
matrix goes that way, since Jacobi keeps the small values that reflections would lose.)
"""

import linalg32 as la

from .._dense.scaling import is_graded, largest, scale_down, scale_up
from .._errors import check
from .._functions import Matrix, allocate
from .._loading import lazy
from .._statuses import EMPTY, UNSYMMETRIC
from ._reflections import Reflections, Stacked, independent_columns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._phases import Pair


def eigh(re: "Any", im: "Any") -> "tuple[Matrix, Pair]":
    """w, ascending, and (V_re, V_im) of the Hermitian matrix re + i im."""
    name = "cplx.eigh"
    re, im = _hermitian(re, im, name)
    if is_graded(la.diagonal(re)):
        w, doubled = la.eigh(_embedded(re, im), method="jacobi")
        w, V, exponent = w[::2].copy(), independent_columns(doubled), 0
        del doubled
    else:
        tridiagonal, exponent, reflections = _tridiagonalize(re, im, name)
        w, real_vectors = la.eigh(tridiagonal)
        del tridiagonal
        V = _reflect_back(real_vectors, reflections, len(w), len(w))
    phases = lazy("cplx._phases")
    phases.turn(V, phases.pivots(V))
    return scale_up(w, exponent, name), V


def eigvalsh(re: "Any", im: "Any") -> Matrix:
    """The eigenvalues of the Hermitian matrix re + i im, ascending."""
    name = "cplx.eigvalsh"
    re, im = _hermitian(re, im, name)
    if is_graded(la.diagonal(re)):
        return la.eigvalsh(_embedded(re, im), method="jacobi")[::2].copy()
    tridiagonal, exponent = _tridiagonalize(re, im, name)[:2]
    return scale_up(la.eigvalsh(tridiagonal), exponent, name)


def svd(re: "Any", im: "Any", full_matrices: bool = False, compute_uv: bool = True) -> "Any":
    """(U_re, U_im), S, (Vh_re, Vh_im) of re + i im, or S alone without `compute_uv`."""
    name = "cplx.svd"
    re, im = _checked(re, im, name, False)
    a, exponent = _stack(re, im, name)
    del re, im
    m, n = a.re.shape
    if m < n:
        a.adjoint()
    long, k = max(m, n), min(m, n)
    bidiagonal, left, right = _bidiagonalize(a, long, k)
    del a
    if not compute_uv:
        return scale_up(la.svdvals(bidiagonal), exponent, name)
    real_U, S, real_Vh = la.svd(bidiagonal)
    del bidiagonal
    U = _reflect_back(real_U, left, long, long if full_matrices else k)
    V = _reflect_back(real_Vh.T, right, k, k)
    del real_U, real_Vh
    if m < n:
        U, V = V, U
    _fix_phases(U, V, k)
    V_re, V_im = V
    # Subtracting leaves zeros without a sign, where negating would not.
    return U, scale_up(S, exponent, name), (V_re.T.copy(), 0 - V_im.T)


def svdvals(re: "Any", im: "Any") -> Matrix:
    """The singular values of re + i im, descending."""
    return svd(re, im, False, False)


def _checked(re: "Any", im: "Any", name: str, square: bool) -> "Pair":
    two_dimensional = lazy("_dense.plan").two_dimensional
    re, im = two_dimensional(re, name, square), two_dimensional(im, name)
    if re.shape != im.shape:
        raise lazy("_explaining").mismatch(name, re.shape, im.shape)
    if 0 in re.shape:
        check(EMPTY, name)
    return re, im


def _embedded(re: Matrix, im: Matrix) -> Matrix:
    """[[re, -im], [im, re]], which is symmetric if re + i im is Hermitian."""
    n = len(re)
    real = allocate((2 * n, 2 * n))
    real[:n, :n], real[:n, n:] = re, -im
    real[n:, :n], real[n:, n:] = im, re
    return real


def _hermitian(re: "Any", im: "Any", name: str) -> "Pair":
    """The checked parts. The rule for asymmetry is that of the real eigh."""
    re, im = _checked(re, im, name, True)
    largest(im, name)  # which refuses NaN in the caller's name
    status = lazy("_dense.eigh").symmetrize(_embedded(re, im), False)
    if status == UNSYMMETRIC:
        raise ValueError("%s: the matrix is not Hermitian (re = re.T, im = -im.T)" % name)
    check(status, name)
    return re, im


def _stack(re: Matrix, im: Matrix, name: str) -> "tuple[Stacked, int]":
    """A copy whose largest entry is near 1, and the power of two that it was divided by."""
    a = Stacked(*re.shape)
    a.re[:], a.im[:] = re, im
    return a, scale_down(a.parts, name)


def _tridiagonalize(re: "Any", im: "Any", name: str) -> "tuple[Matrix, int, Reflections]":
    a, exponent = _stack(re, im, name)
    _make_hermitian(a)
    n = a.parts.shape[1]
    tridiagonal, reflections = allocate((n, n)), Reflections(n, n)
    for j in range(n - 1):
        tridiagonal[j, j + 1] = tridiagonal[j + 1, j] = reflections.eliminate(a, j + 1, j)
        reflections.undo_latest(a)
    la.diagonal(tridiagonal)[:] = la.diagonal(a.re)
    return tridiagonal, exponent, reflections


def _make_hermitian(a: Stacked) -> None:
    """Average away the asymmetry of rounding."""
    gap = a.parts.copy()
    a.adjoint()
    gap -= a.parts
    la.add_scaled(a.parts, 0.5, gap)


def _bidiagonalize(a: Stacked, m: int, k: int) -> "tuple[Matrix, Reflections, Reflections]":
    """For m >= k."""
    bidiagonal, left, right = allocate((k, k)), Reflections(k, m), Reflections(k, k)
    for j in range(k):
        bidiagonal[j, j] = left.eliminate(a, j, j)
        if j + 1 < k:
            bidiagonal[j, j + 1] = right.eliminate(a, j + 1, j)
    return bidiagonal, left, right


def _reflect_back(vectors: Matrix, reflections: Reflections, m: int, n: int) -> "Pair":
    """The product of the reflections and `vectors`, which the identity pads to m by n."""
    result = Stacked(m, n)
    la.diagonal(result.re)[:] = 1
    result.re[: len(vectors), : len(vectors)] = vectors
    reflections.apply_all(result)
    result.polish()
    return result.split()


def _fix_phases(U: "Pair", V: "Pair", k: int) -> None:
    """The first k columns of U turn with those of V; any others are free and stay."""
    phases = lazy("cplx._phases")
    c, s = phases.pivots(V)
    phases.turn(V, (c, s))
    re, im = U
    phases.turn((re[:, :k], im[:, :k]), (c[:k], s[:k]))
