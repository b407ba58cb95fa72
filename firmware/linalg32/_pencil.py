"""a v = w b v for symmetric a and positive semidefinite b: in mechanics, stiffness and mass.

A basis Z with Zt b Z = I, in which the massless directions follow the others, leaves the ordinary
problem Zt a Z. Forming it would drown the low modes of a stiff structure, so those problems go
through a factor: with a + shift b = L Lt, the singular values of Zt L are sqrt(w + shift).
"""

from ._arithmetic import add_scaled, copy_block, divide, matmul, maximum, multiply, root
from ._build import diag, eye
from ._cholesky import cholesky
from ._cutoffs import INFINITY, TINY, count_leading
from ._eigh import eigh, eigvalsh, symmetrize
from ._errors import LinAlgError
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, check, lazy
from ._measures import LENGTH, norms
from ._noise_level import noise_level
from ._qr import orient, solve_triangular
from ._scaling import largest
from ._status import SHAPE
from ._svd import svd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STEP = 16.0  # between one shift and the next; a smaller spread of stiffness needs no factor


def decompose(a: Matrix, b: Matrix, method: str, vectors: bool) -> "tuple[Matrix, Matrix | None]":
    if a.shape != b.shape:
        check(SHAPE, "eigh", a, b)
    n = len(a)
    check(symmetrize(a, None), "eigh")  # each use averages anew, as a copy would be in the way
    masses = _positive_or(diag(b), largest(b, "eigh") or 1)
    basis, massless = _split(b, masses)
    rank = basis.shape[1]
    w = allocate((n,))
    w[rank:] = INFINITY
    if rank:
        if rank < n:
            basis = _polished(basis, b)
            basis -= matmul(massless, _following(a, basis, massless))
        values, turn = _finite_modes(a, b, masses, basis, method, vectors)
        copy_block(values, w)
    if not vectors:
        return w, None
    if rank:
        basis = matmul(basis, turn)
    V = basis if rank == n else allocate((n, n))
    if 0 < rank < n:
        copy_block(basis, V)
    if rank < n:
        copy_block(divide(massless, norms(massless, LENGTH, 0), massless), V, 0, rank)
    orient(V, True)
    return w, V


def _symmetric(a: Matrix, name: str) -> Matrix:
    mean = allocate(a.shape)
    check(symmetrize(a, mean), name)
    return mean


def _positive_or(values: Matrix, other: float) -> Matrix:
    values = maximum(values, 0)
    is_positive = divide(values, maximum(values, TINY))
    return add_scaled(values, -other, is_positive - 1)


def _split(b: Matrix, masses: Matrix) -> "tuple[Matrix, Matrix]":
    """Columns with Zt b Z = I, and columns that b takes to zero, judged on a unit diagonal."""
    scaled, units = _symmetric(b, "eigh: b"), root(masses, 0)
    try:
        return solve_triangular(cholesky(scaled).T, eye(len(b))), allocate((len(b), 0))
    except LinAlgError:
        pass
    column = units.reshape(-1, 1)
    scaled /= units
    scaled /= column
    # Jacobi leaves a zero row exactly apart from the others.
    w, V = eigh(_mirror(scaled), None, "jacobi")
    values = w.data
    noise = noise_level(len(values)) * values[-1]
    if values[0] < -4 * noise:
        raise LinAlgError("eigh: b is not positive semidefinite")
    lacking = max(1, count_leading(len(values), lambda i: values[i] <= noise))
    del scaled
    V /= column
    basis = V[:, lacking:]
    if lacking < len(values):
        basis /= root(w[lacking:], 0)
    return basis, V[:, :lacking]


def _polished(basis: Matrix, b: Matrix) -> Matrix:
    """One Newton-Schulz step toward Zt b Z = I, which takes out the errors of b's eigenvectors."""
    excess = _reduced(b, basis)
    excess.reshape(-1)[:: len(excess) + 1] -= 1
    return add_scaled(basis, -0.5, matmul(basis, excess))


def _mirror(a: Matrix) -> Matrix:
    """Copy the lower triangle over the upper in place: cancellation may have set them far apart."""
    n = len(a)
    line = allocate((n,))
    for i in range(1, n):
        copy_strided(1, i, a, i * n, 0, 1, line, 0, 0, 1)
        copy_strided(1, i, line, 0, 0, 1, a, i, 0, n)
    return a


def _following(a: Matrix, basis: Matrix, massless: Matrix) -> Matrix:
    """How far the massless directions give way to each vector of the basis (Guyan 1965)."""
    forces = matmul(massless, _symmetric(a, "eigh"), None, True)
    try:
        return lazy("_lu").solve(matmul(forces, massless), matmul(forces, basis))
    except LinAlgError:
        raise LinAlgError("eigh: a is singular where b is zero, so the modes are not determined")


def _finite_modes(
    a: Matrix, b: Matrix, masses: Matrix, basis: Matrix, method: str, vectors: bool
) -> "tuple[Matrix, Any]":
    """The eigenvalues, and the eigenvectors in terms of the basis."""
    reduced = _reduced(a, basis)
    ceiling = largest(reduced, "eigh") / _STEP
    stiffness = divide(diag(a), masses)
    shift = min(_positive_or(stiffness, ceiling).data)
    if 0 < shift < ceiling:
        del reduced  # to make room
        # With the stiffest first, each column of L keeps to one scale, which Jacobi respects.
        order = sorted(range(len(a)), key=lambda i: -stiffness.data[i])
        while shift < ceiling:
            L = _factor(a, b, shift, order)
            if L is not None:
                L = matmul(_take_rows(basis, order), L, None, True)
                U, S = svd(L)[:2] if vectors else (L, svd(L, False, False))
                return multiply(S, S)[::-1] - shift, U[:, ::-1] if vectors else None
            shift *= _STEP
        reduced = _reduced(a, basis)
    return eigh(reduced, None, method) if vectors else (eigvalsh(reduced, None, method), None)


def _reduced(a: Matrix, basis: Matrix) -> Matrix:
    return _mirror(matmul(basis, matmul(_symmetric(a, "eigh"), basis), None, True))


def _factor(a: Matrix, b: Matrix, shift: float, order: "list[int]") -> "Matrix | None":
    """The Cholesky factor of a + shift b with rows and columns in `order`, if it has one."""
    shifted = _take_rows(add_scaled(_symmetric(a, "eigh"), shift, _symmetric(b, "eigh")), order).T
    shifted = _take_rows(shifted, order)
    try:
        return cholesky(shifted)
    except LinAlgError:
        return None


def _take_rows(a: Matrix, order: "list[int]") -> Matrix:
    result, n = allocate(a.shape), a.shape[1]
    for to, row in enumerate(order):
        copy_strided(1, n, a, row * n, 0, 1, result, to * n, 0, 1)
    return result
