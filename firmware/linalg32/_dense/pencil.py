import linalg32 as la

from .._errors import LinAlgError, check
from .._functions import Matrix, allocate
from .._loading import lazy
from .._noise_level import noise_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STEP = 16.0  # between one shift and the next; a smaller spread of stiffness needs no factor


def decompose(a: Matrix, b: Matrix, method: str, vectors: bool) -> "tuple[Matrix, Matrix | None]":
    if a.shape != b.shape:
        raise lazy("_explaining").mismatch("eigh", a.shape, b.shape)
    n = len(a)
    _symmetric(a, "eigh", False)  # each use averages anew, as a copy would be in the way
    _symmetric(b, "eigh: b", False)
    masses = _positive_or(la.diagonal(b), _largest(b) or 1)
    basis, massless = _split(b, masses)
    rank, w = basis.shape[1], la.full(n, la.inf)
    if 0 < rank < n:
        basis = _polished(basis, b)
        basis -= massless @ _following(a, basis, massless)
    if rank:
        w[:rank], turn = _finite_modes(a, b, masses, basis, method, vectors)
    if not vectors:
        return w, None
    V = basis @ turn if rank else basis
    del basis
    if rank < n:
        V = la.hstack((V, la.divide(massless, la.norm(massless, None, 0), massless)))
    lazy("_dense.qr").orient(V.T)
    return w, V


def _largest(a: Matrix) -> float:
    return max(la.max(a), -la.min(a))


def _symmetric(a: Matrix, name: str = "eigh", keep: bool = True) -> "Any":
    mean = allocate(a.shape) if keep else False
    check(lazy("_dense.eigh").symmetrize(a, mean), name)
    return mean


def _positive_or(values: Matrix, other: float) -> Matrix:
    return la.where(values > 0, values, other)


def _split(b: Matrix, masses: Matrix) -> "tuple[Matrix, Matrix]":
    """Columns with Zt b Z = I, and columns that b takes to zero, judged on a unit diagonal."""
    scaled, units = _symmetric(b), la.sqrt(masses)
    try:
        return la.solve_triangular(la.cholesky(scaled).T, la.eye(len(b))), allocate((len(b), 0))
    except LinAlgError:
        pass
    la.divide(la.divide(scaled, units, scaled), units[:, None], scaled)
    # Jacobi leaves a zero row exactly apart from the others.
    w, V = la.eigh(_mirror(scaled), None, "jacobi")
    del scaled
    noise = noise_level(len(w)) * w[-1]
    if w[0] < -4 * noise:
        raise LinAlgError("eigh: b is not positive semidefinite")
    lacking = max(1, int(la.sum(w <= noise)))
    la.divide(V, units[:, None], V)
    return V[:, lacking:] / la.sqrt(w[lacking:]), V[:, :lacking].copy()


def _polished(basis: Matrix, b: Matrix) -> Matrix:
    """One Newton-Schulz step toward Zt b Z = I, which takes out the errors of b's eigenvectors."""
    excess = _reduced(b, basis)
    la.diagonal(excess)[:] -= 1
    return la.add_scaled(basis, -0.5, basis @ excess)


def _mirror(a: Matrix) -> Matrix:
    """Copy the lower triangle over the upper in place: cancellation may have set them far apart."""
    for i in range(1, len(a)):
        a[:i, i] = a[i, :i]
    return a


def _following(a: Matrix, basis: Matrix, massless: Matrix) -> Matrix:
    """How far the massless directions give way to each vector of the basis (Guyan 1965)."""
    forces = massless.T @ _symmetric(a)
    try:
        return la.solve(forces @ massless, forces @ basis)
    except LinAlgError:
        raise LinAlgError("eigh: a is singular where b is zero, so the modes are not determined")


def _finite_modes(
    a: Matrix, b: Matrix, masses: Matrix, basis: Matrix, method: str, vectors: bool
) -> "tuple[Matrix, Any]":
    """The eigenvalues, and the eigenvectors in terms of the basis."""
    reduced = _reduced(a, basis)
    ceiling = _largest(reduced) / _STEP
    stiffness = la.diagonal(a) / masses
    shift = la.min(_positive_or(stiffness, ceiling))
    if 0 < shift < ceiling:
        del reduced  # to make room
        # With the stiffest first, each column of L keeps to one scale, which Jacobi respects.
        order = sorted(range(len(a)), key=lambda i: -stiffness[i])
        while shift < ceiling:
            L = _factor(a, b, shift, order)
            if L is not None:
                L = _take_rows(basis, order).T @ L
                U, S = la.svd(L)[:2] if vectors else (L, la.svdvals(L))
                return (S * S)[::-1] - shift, U[:, ::-1] if vectors else None
            shift *= _STEP
        reduced = _reduced(a, basis)
    return la.eigh(reduced, None, method) if vectors else (la.eigvalsh(reduced, None, method), None)


def _reduced(a: Matrix, basis: Matrix) -> Matrix:
    return _mirror(basis.T @ (_symmetric(a) @ basis))


def _factor(a: Matrix, b: Matrix, shift: float, order: "list[int]") -> "Matrix | None":
    """The Cholesky factor of a + shift b with rows and columns in `order`, if it has one."""
    shifted = _take_rows(la.add_scaled(_symmetric(a), shift, _symmetric(b)), order)
    shifted = _take_rows(shifted.T, order)
    try:
        return la.cholesky(shifted)
    except LinAlgError:
        return None


def _take_rows(a: Matrix, order: "list[int]") -> Matrix:
    return la.array([a[row] for row in order])
