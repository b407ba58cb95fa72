"""What the singular values tell: rank, condition, null space, pseudo-inverse, approximations."""

from ._arithmetic import divide, matmul, multiply
from ._backend import binding
from ._cutoffs import EPS, INFINITY, count_above, count_leading, non_negative
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, as_matrix, lazy
from ._plan import two_dimensional
from ._svd import factor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Factors = tuple[Matrix, Matrix, Matrix]

_ZERO = allocate((1,))


def _share(a: Matrix, given: "float | None" = None, name: str = "") -> float:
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
    if len(a.shape) == 1:
        a = a.reshape(1, len(a))
    return count_above(factor(a, "matrix_rank", False)[1], share)


def cond(a: "Any") -> float:
    values = factor(two_dimensional(a, "cond"), "cond", False)[1].data
    return values[0] / values[-1] if values[-1] else INFINITY


def null_space(a: "Any", rcond: "float | None" = None) -> Matrix:
    """Orthonormal columns that `a` takes to zero."""
    a = two_dimensional(a, "null_space")
    share = _share(a, rcond, "null_space: rcond")
    m, n = a.shape
    _, S, Vh, _ = factor(a, "null_space")
    if m < n:
        Vh = lazy("_qr").complete_rows(Vh)
    rank = count_above(S, share)
    basis = allocate((n, n - rank))
    if rank < n:
        copy_strided(n - rank, n, Vh, rank * n, n, 1, basis, 0, 1, n - rank)
    return basis


def pinv(a: "Any", rcond: "float | None" = None) -> Matrix:
    a = two_dimensional(a, "pinv")
    share = _share(a, rcond, "pinv: rcond")
    U, S, Vh, _ = factor(a, "pinv")
    rank = count_above(S, share)
    result = allocate((a.shape[1], a.shape[0]))
    if rank:
        U, S, Vh = _leading(U, S, Vh, rank)
        matmul(Vh, divide(U, S, U), result, True, True)
    return result


def svd_compact(a: "Any") -> "Factors":
    a = two_dimensional(a, "svd_compact")
    U, S, Vh, _ = factor(a, "svd_compact")
    return _leading(U, S, Vh, count_above(S, _share(a)))


def svd_truncated(a: "Any", k: "int | None" = None, energy: "float | None" = None) -> "Factors":
    a = two_dimensional(a, "svd_truncated")
    if k is not None:
        if energy is not None:
            raise ValueError("svd_truncated: give k or energy, not both")
        _check_count(k, a, "svd_truncated")
    elif energy is not None and not 0 < non_negative(energy, "svd_truncated: energy") <= 1:
        raise ValueError("svd_truncated: energy is a share above 0 and up to 1, not %r" % energy)
    U, S, Vh, _ = factor(a, "svd_truncated")
    if k is None:
        k = count_above(S, _share(a))
        if k and energy is not None and energy < 1:
            k = _count_holding(S, k, energy)
    return _leading(U, S, Vh, k)


def _count_holding(S: Matrix, rank: int, energy: float) -> int:
    """The fewest values that hold `energy` of the sum of squares."""
    shares = divide(S, S.data[0], allocate(S.shape))
    squares = multiply(shares, shares, shares).data
    # Summed from the small end, where an energy near 1 is decided; EPS settles exact ties.
    spare = (1 - energy + EPS) * sum(squares)
    return 1 + count_leading(rank - 1, lambda i: sum(squares[i + 1 :]) > spare)


def lowrank(a: "Any", k: "int | None" = None) -> Matrix:
    a = two_dimensional(a, "lowrank")
    if k is not None:
        _check_count(k, a, "lowrank")
    U, S, Vh, _ = factor(a, "lowrank")
    if k is None:
        k = _count_above_noise(S, min(a.shape) / max(a.shape))
    if k < len(S.data):
        copy_strided(1, len(S.data) - k, _ZERO, 0, 0, 0, S, k, 0, 1)
    return matmul(multiply(U, S, U), Vh, allocate(a.shape))


def _count_above_noise(S: Matrix, aspect: float) -> int:
    """The threshold for white noise of unknown level (Gavish and Donoho 2014)."""
    values = S.data
    if not values[0]:
        return 0
    half = len(values) // 2
    median = 0.5 * values[half] + 0.5 * values[-1 - half]
    multiple = ((0.56 * aspect - 0.95) * aspect + 1.82) * aspect + 1.43
    return count_above(S, multiple * (median / values[0]))
