"""Complex matrices, each a pair of real ones.

Reflections make the matrix real and tridiagonal or bidiagonal, as in LAPACK, and the real routines
finish. The vectors are then products of unitary factors, whatever the values are. (The real matrix
[[re, -im], [im, re]] would give every value twice, and mix the vectors of close ones.)
"""

from math import ldexp

from ._arithmetic import add_scaled, copy_block, subtract
from ._build import eye, ones
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, check, lazy
from ._plan import two_dimensional
from ._reflections import Reflections, Stacked
from ._scaling import largest, scale_down, scale_up
from ._status import EMPTY, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._phases import Pair

_ASYMMETRY = ldexp(1, -13)  # of the largest entry, as for the real eigh


def eigh(re: "Any", im: "Any") -> "tuple[Matrix, Pair]":
    name = "cplx.eigh"
    tridiagonal, exponent, reflections = _tridiagonalize(re, im, name)
    w, real_vectors = lazy("_eigh").eigh(tridiagonal)
    del tridiagonal
    V = _reflect_back(real_vectors, reflections, len(w), len(w))
    phases = lazy("_phases")
    phases.turn(V, phases.pivots(V))
    return scale_up(w, exponent, name), V


def eigvalsh(re: "Any", im: "Any") -> Matrix:
    name = "cplx.eigvalsh"
    tridiagonal, exponent = _tridiagonalize(re, im, name)[:2]
    return scale_up(lazy("_eigh").eigvalsh(tridiagonal), exponent, name)


def svd(re: "Any", im: "Any", full_matrices: bool = False, compute_uv: bool = True) -> "Any":
    name = "cplx.svd"
    a, exponent = _stack(re, im, name)
    m, n = len(a.parts) // 2, a.parts.shape[1]
    if m < n:
        a.adjoint()
    long, k = max(m, n), min(m, n)
    bidiagonal, left, right = _bidiagonalize(a, long, k)
    del a
    if not compute_uv:
        return scale_up(lazy("_svd").svdvals(bidiagonal), exponent, name)
    real_U, S, real_Vh = lazy("_svd").svd(bidiagonal)
    del bidiagonal
    U = _reflect_back(real_U, left, long, long if full_matrices else k)
    V = _reflect_back(real_Vh.T, right, k, k)
    del real_U, real_Vh
    if m < n:
        U, V = V, U
    _fix_phases(U, V, k)
    return U, scale_up(S, exponent, name), (V[0].T, subtract(0, V[1], V[1]).T)


def svdvals(re: "Any", im: "Any") -> Matrix:
    return svd(re, im, False, False)


def _stack(re: "Any", im: "Any", name: str, square: bool = False) -> "tuple[Stacked, int]":
    """A copy whose largest entry is near 1, and the power of two that it was divided by."""
    re, im = two_dimensional(re, name, square), two_dimensional(im, name)
    if re.shape != im.shape:
        check(SHAPE, name, re, im)
    if 0 in re.shape:
        check(EMPTY, name)
    a = Stacked(*re.shape)
    copy_block(re, a.parts)
    copy_block(im, a.parts, len(re))
    return a, scale_down(a.parts, name)


def _tridiagonalize(re: "Any", im: "Any", name: str) -> "tuple[Matrix, int, Reflections]":
    a, exponent = _stack(re, im, name, True)
    _make_hermitian(a, name)
    n = a.parts.shape[1]
    tridiagonal, reflections = allocate((n, n)), Reflections(n, n)
    for j in range(n - 1):
        value = reflections.eliminate(a, j + 1, j)
        tridiagonal.data[j * (n + 1) + 1] = tridiagonal.data[j * (n + 1) + n] = value
        reflections.apply_latest(a, True)
    copy_strided(1, n, a.parts, 0, 0, n + 1, tridiagonal, 0, 0, n + 1)
    return tridiagonal, exponent, reflections


def _make_hermitian(a: Stacked, name: str) -> None:
    """Average away asymmetry that rounding explains, and refuse more."""
    gap = a.parts.copy()
    a.adjoint()
    gap -= a.parts
    if largest(gap, name) > _ASYMMETRY * largest(a.parts, name):
        raise ValueError("%s: the matrix is not Hermitian (re = re.T, im = -im.T)" % name)
    add_scaled(a.parts, 0.5, gap)


def _bidiagonalize(a: Stacked, m: int, k: int) -> "tuple[Matrix, Reflections, Reflections]":
    """For m >= k."""
    bidiagonal, left, right = allocate((k, k)), Reflections(k, m), Reflections(k, k)
    for j in range(k):
        bidiagonal.data[j * (k + 1)] = left.eliminate(a, j, j)
        if j + 1 < k:
            bidiagonal.data[j * (k + 1) + 1] = right.eliminate(a, j + 1, j)
    return bidiagonal, left, right


def _reflect_back(vectors: Matrix, reflections: Reflections, m: int, n: int) -> "Pair":
    """The product of the reflections and `vectors`, which the identity pads to m by n."""
    result = Stacked(m, n)
    copy_block(vectors, copy_block(eye(n), result.parts))
    reflections.apply_all(result)
    result.polish()
    return result.split()


def _fix_phases(U: "Pair", V: "Pair", k: int) -> None:
    """The first k columns of U turn with those of V; any others are free and stay."""
    phases = lazy("_phases")
    c, s = phases.pivots(V)
    phases.turn(V, (c, s))
    width = U[0].shape[1]
    phases.turn(U, (copy_block(c[:k], ones(width)), copy_block(s[:k], allocate((width,)))))
