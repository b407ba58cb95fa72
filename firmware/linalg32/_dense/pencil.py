"""a v = w b v for symmetric a and positive semidefinite b: in mechanics, stiffness and mass.

A basis Z with Zt b Z = I, in which the massless directions follow the others, leaves the ordinary
problem Zt a Z. Forming it would drown the low modes of a stiff structure, so those problems go
through a factor: with a + shift b = L Lt, the singular values of Zt L are sqrt(w + shift).
"""

import gc

import linalg32 as la

from .._errors import LinAlgError, check
from .._functions import Matrix, allocate, function
from .._loading import lazy
from .._noise_level import noise_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGE = 32
_STEP = 16.0  # between one shift and the next; a smaller spread of stiffness needs no factor
_cholesky = function("eigh", "solvers.cholesky", "a L", "L")


def decompose(a: Matrix, b: Matrix, method: str, vectors: bool) -> "tuple[Matrix, Matrix | None]":
    if a.shape != b.shape:
        raise lazy("_explaining").mismatch("eigh", a.shape, b.shape)
    n = len(a)
    # Taken while the heap is whole: the code that loads on the way would leave no such blocks.
    # The second ends as eigh's workspace, unless Python's kernels would copy it at each use.
    is_native = la.backend == "native"
    spares = [allocate(a.shape), allocate((n + 8, n))[:n] if is_native else allocate(a.shape)]
    _symmetric(a, False)  # each use averages anew, as a copy would be in the way
    _symmetric(b, False, "eigh: b")
    masses = _positive_or(la.diagonal(b), _largest(b) or 1)
    basis, massless = _split(b, masses, spares)
    _tidy(n)
    rank, w = basis.shape[1], la.full(n, la.inf)
    V: Any = spares[0] if vectors and rank < n else None
    if 0 < rank < n:
        basis = _polished(basis, b, spares)
        following = _following(_symmetric(a, spares[0]), basis, massless, spares[1])
        basis -= la.matmul(massless, following, _part(spares[1], basis.shape))
        del following
    if rank:
        w[:rank], turn = _finite_modes(a, b, masses, basis, method, vectors, spares)
    del spares
    if not vectors:
        return w, None
    orient = lazy("_dense.qr").orient
    if rank:
        basis = basis @ turn
        orient(basis.T)
    if rank == n:
        return w, basis
    orient(la.divide(massless, la.norm(massless, None, 0), massless).T)
    V[:, :rank], V[:, rank:] = basis, massless
    return w, V


def _tidy(n: int) -> None:
    """Or the next small object lands beyond the garbage, and splits the room for a large matrix."""
    if n > _LARGE:
        gc.collect()


def _largest(a: Matrix) -> float:
    return max(la.max(a), -la.min(a))


def _symmetric(a: Matrix, mean: "Any", name: str = "eigh") -> "Any":
    check(lazy("_dense.eigh").symmetrize(a, mean), name)
    return mean


def _positive_or(values: Matrix, other: float) -> Matrix:
    return la.where(values > 0, values, other)


def _split(b: Matrix, masses: Matrix, spares: "list[Matrix]") -> "tuple[Matrix, Matrix]":
    """Columns with Zt b Z = I, and columns that b takes to zero, judged on a unit diagonal."""
    scaled, units = _symmetric(b, spares[0]), la.sqrt(masses)
    try:
        L = _cholesky(scaled, spares[1])
        scaled[...] = 0
        la.diagonal(scaled)[:] = 1
        return la.solve_triangular(L.T, scaled), allocate((len(b), 0))
    except LinAlgError:
        pass
    la.divide(la.divide(scaled, units, scaled), units[:, None], scaled)
    # Jacobi leaves a zero row exactly apart from the others.
    w, V = la.eigh(_mirror(scaled), None, "jacobi")
    noise = noise_level(len(w)) * w[-1]
    if w[0] < -4 * noise:
        raise LinAlgError("eigh: b is not positive semidefinite")
    lacking = max(1, int(la.sum(w <= noise)))
    la.divide(V, units[:, None], V)
    return V[:, lacking:] / la.sqrt(w[lacking:]), V[:, :lacking].copy()


def _polished(basis: Matrix, b: Matrix, spares: "list[Matrix]") -> Matrix:
    """One Newton-Schulz step toward Zt b Z = I, which takes out the errors of b's eigenvectors."""
    excess = _reduced(b, basis, spares)
    la.diagonal(excess)[:] -= 1
    return la.add_scaled(basis, -0.5, la.matmul(basis, excess, _part(spares[1], basis.shape)))


def _mirror(a: Matrix) -> Matrix:
    """Copy the lower triangle over the upper in place: cancellation may have set them far apart."""
    for i in range(1, len(a)):
        a[:i, i] = a[i, :i]
    _tidy(len(a))
    return a


def _following(a: Matrix, basis: Matrix, massless: Matrix, spare: Matrix) -> Matrix:
    """How far the massless directions give way to each vector of the basis (Guyan 1965)."""
    forces = la.matmul(massless.T, a, _part(spare, massless.T.shape))
    try:
        return la.solve(forces @ massless, forces @ basis)
    except LinAlgError:
        raise LinAlgError("eigh: a is singular where b is zero, so the modes are not determined")


def _finite_modes(
    a: Matrix, b: Matrix, masses: Matrix, basis: Matrix, method: str, vectors: bool, spares: "Any"
) -> "tuple[Matrix, Any]":
    """The eigenvalues, and the eigenvectors in terms of the basis. The spares are used up."""
    reduced = _reduced(a, basis, spares)
    ceiling = _largest(reduced) / _STEP
    stiffness = la.diagonal(a) / masses
    shift = la.min(_positive_or(stiffness, ceiling))
    if 0 < shift < ceiling:
        del reduced  # so that the spares can go
        # With the stiffest first, each column of L keeps to one scale, which Jacobi respects.
        order = sorted(range(len(a)), key=lambda i: -stiffness[i])
        while shift < ceiling:
            L = _factor(a, b, shift, order, *spares)
            if L is not None:
                spares.clear()
                L = la.matmul(_take_rows(basis, order, allocate(basis.shape)), L, None, True)
                U, S = la.svd(L)[:2] if vectors else (L, la.svdvals(L))
                return (S * S)[::-1] - shift, U[:, ::-1] if vectors else None
            shift *= _STEP
        reduced = _reduced(a, basis, spares)
    rank, number = len(reduced), lazy("_dense.methods").method_number(method, 3)
    work = None if spares[1].base is None else _part(spares[1].base, (rank + 8, rank))
    spares.clear()
    eigh = function("eigh", "eigh.eigh", "a method work V", "w V")
    return eigh(reduced, number, work, None if vectors else False)


def _part(spare: Matrix, shape: "Any") -> Matrix:
    return spare.reshape(-1)[: shape[0] * shape[1]].reshape(shape)


def _reduced(a: Matrix, basis: Matrix, spares: "list[Matrix]") -> Matrix:
    """Zt a Z, in the first spare."""
    rank = basis.shape[1]
    half, whole = _part(spares[1], basis.shape), _part(spares[0], (rank, rank))
    return _mirror(la.matmul(basis, la.matmul(_symmetric(a, spares[0]), basis, half), whole, True))


def _factor(
    a: Matrix, b: Matrix, shift: float, order: "list[int]", first: Matrix, second: Matrix
) -> "Matrix | None":
    """The Cholesky factor of a + shift b with rows and columns in `order`, if it has one."""
    la.add_scaled(_symmetric(a, first), shift, _symmetric(b, second))
    _take_rows(_take_rows(first, order, second).T, order, first)
    try:
        return _cholesky(first, second)
    except LinAlgError:
        return None


def _take_rows(a: Matrix, order: "list[int]", out: Matrix) -> Matrix:
    for to, row in enumerate(order):  # one by one, since a list of views takes more than a copy
        out[to] = a[row]
    _tidy(len(a))
    return out
