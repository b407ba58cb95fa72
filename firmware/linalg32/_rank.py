"""What the singular values tell: rank, condition, null space, pseudo-inverse, approximations."""

from ._arithmetic import divide, matmul, multiply
from ._backend import binding
from ._cutoffs import EPS, INFINITY, count_above, count_leading, non_negative
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, as_matrix
from ._plan import two_dimensional
from ._svd import svd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Factors = tuple[Matrix, Matrix, Matrix]


def _share(a: Matrix, given: "float | None", name: str) -> float:
    """The share of the largest singular value at or below which the others count as zero."""
    return max(a.shape) * EPS if given is None else non_negative(given, name)


def _leading(U: Matrix, S: Matrix, Vh: Matrix, k: int) -> "Factors":
    m, whole = U.shape
    if k == whole:
        return U, S, Vh
    n = Vh.shape[1]
    left = allocate((m, k))
    if k:
        copy_strided(m, k, U, 0, whole, 1, left, 0, k, 1)
    return left, binding.wrap(S.data[:k], (k,)), binding.wrap(Vh.data[: k * n], (k, n))


def _check_count(k: "Any", a: Matrix, name: str) -> None:
    if type(k) is not int:
        raise TypeError("%s: k is an integer, not %s" % (name, type(k).__name__))
    if not 0 <= k <= min(a.shape):
        raise ValueError("%s: k = %d is out of range for shape %s" % (name, k, a.shape))


def matrix_rank(a: "Any", tol: "float | None" = None) -> int:
    a = as_matrix(a)
    share = _share(a, tol, "matrix_rank: tol")
    return count_above(svd(a if len(a.shape) == 2 else a.reshape(1, len(a)), False, False), share)


def cond(a: "Any") -> float:
    values = svd(two_dimensional(a, "cond"), False, False).data
    return values[0] / values[-1] if values[-1] else INFINITY


def null_space(a: "Any", rcond: "float | None" = None) -> Matrix:
    """Orthonormal columns that `a` takes to zero."""
    a = two_dimensional(a, "null_space")
    share = _share(a, rcond, "null_space: rcond")
    m, n = a.shape
    _, S, Vh = svd(a, m < n)
    rank = count_above(S, share)
    basis = allocate((n, n - rank))
    if rank < n:
        copy_strided(n - rank, n, Vh, rank * n, n, 1, basis, 0, 1, n - rank)
    return basis


def pinv(a: "Any", rcond: "float | None" = None) -> Matrix:
    a = two_dimensional(a, "pinv")
    share = _share(a, rcond, "pinv: rcond")
    U, S, Vh = svd(a)
    rank = count_above(S, share)
    result = allocate((a.shape[1], a.shape[0]))
    if rank:
        U, S, Vh = _leading(U, S, Vh, rank)
        matmul(Vh, divide(U, S, U), result, True, True)
    return result


def svd_compact(a: "Any") -> "Factors":
    U, S, Vh = svd(a)
    return _leading(U, S, Vh, count_above(S, max(U.shape[0], Vh.shape[1]) * EPS))


def svd_truncated(a: "Any", k: "int | None" = None, energy: "float | None" = None) -> "Factors":
    a = two_dimensional(a, "svd_truncated")
    if energy is None:
        if k is None:
            return svd_compact(a)
        _check_count(k, a, "svd_truncated")
        U, S, Vh = svd(a)
        return _leading(U, S, Vh, k)
    if k is not None:
        raise ValueError("svd_truncated: give k or energy, not both")
    if not 0 < non_negative(energy, "svd_truncated: energy") <= 1:
        raise ValueError("svd_truncated: energy is a share above 0 and up to 1, not %r" % energy)
    U, S, Vh = svd_compact(a)
    return _leading(U, S, Vh, _count_holding(S, energy) if len(S.data) and energy < 1 else len(S))


def _count_holding(S: Matrix, energy: float) -> int:
    """The fewest values that hold `energy` of the sum of squares."""
    shares = divide(S, S.data[0])
    squares = multiply(shares, shares, shares).data
    # Summed from the small end, where an energy near 1 is decided; EPS settles exact ties.
    spare = (1 - energy + EPS) * sum(squares)
    return max(1, count_leading(len(squares), lambda k: sum(squares[k:]) > spare))


def lowrank(a: "Any", k: "int | None" = None) -> Matrix:
    a = two_dimensional(a, "lowrank")
    if k is not None:
        _check_count(k, a, "lowrank")
    U, S, Vh = svd(a)
    if k is None:
        k = _count_above_noise(S, min(a.shape) / max(a.shape))
    result = allocate(a.shape)
    if k:
        U, S, Vh = _leading(U, S, Vh, k)
        matmul(multiply(U, S, U), Vh, result)
    return result


def _count_above_noise(S: Matrix, aspect: float) -> int:
    """The threshold for white noise of unknown level (Gavish and Donoho 2014)."""
    values = S.data
    if not values[0]:
        return 0
    half = len(values) // 2
    median = 0.5 * values[half] + 0.5 * values[-1 - half]
    factor = ((0.56 * aspect - 0.95) * aspect + 1.82) * aspect + 1.43
    return count_above(S, factor * (median / values[0]))
