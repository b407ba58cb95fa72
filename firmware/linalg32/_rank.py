"""What the singular values tell: rank, condition, null space, pseudo-inverse, approximations."""

from ._arithmetic import copy_block, divide, matmul, multiply
from ._backend import binding
from ._cutoffs import INFINITY, count_above, count_leading, non_negative
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, as_matrix, lazy
from ._noise_level import EPS
from ._plan import two_dimensional
from ._spares import give_back
from ._svd import VALUES, factor, keep_factors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Factors = tuple[Matrix, Matrix, Matrix]


def _rank(factors: "Any", share: "float | None") -> int:
    """How many singular values exceed `share` of the largest; by default, rounding noise."""
    return factors[4][2] if share is None else count_above(factors[1], share)


def _keep_leading(factors: "Any", k: int) -> "Factors":
    if k == factors[1].shape[0]:
        return keep_factors(factors)
    U, S = _first_columns(factors[0], k), binding.wrap(factors[1].data[:k], (k,))
    Vh = _first_rows(factors[2], k)
    give_back(factors)
    return U, S, Vh


def _first_rows(a: Matrix, k: int) -> Matrix:
    return binding.wrap(a.data[: k * a.shape[1]], (k, a.shape[1]))


def _first_columns(a: Matrix, k: int) -> Matrix:
    m, n = a.shape
    result = allocate((m, k))
    if k:
        copy_strided(m, k, a, 0, n, 1, result, 0, k, 1)
    return result


def _check_count(k: "Any", a: Matrix, name: str) -> None:
    if type(k) is not int:
        raise TypeError("%s: k is an integer, not %s" % (name, type(k).__name__))
    if k < 0 or k > a.shape[0] or k > a.shape[1]:
        raise ValueError("%s: k = %d is out of range for shape %s" % (name, k, a.shape))


def matrix_rank(a: "Any", tol: "float | None" = None, rtol: "float | None" = None) -> int:
    """How many singular values exceed `tol`, or `rtol` times the largest, or else rounding."""
    a = as_matrix(a)
    if tol is not None and rtol is not None:
        raise ValueError("matrix_rank: give tol or rtol, not both")
    for name, value in ("tol", tol), ("rtol", rtol):
        if value is not None:
            non_negative(value, "matrix_rank: " + name)
    if len(a.shape) == 1:
        a = a.reshape(1, len(a))
    factors = factor(a, "matrix_rank", VALUES)
    values = factors[1].data
    rank = (
        _rank(factors, rtol)
        if tol is None
        else count_leading(len(values), lambda i: values[i] > tol)
    )
    give_back(factors)
    return rank


def cond(a: "Any") -> float:
    a = two_dimensional(a, "cond")
    factors = factor(a, "cond", VALUES)
    values = factors[1].data
    ratio = values[0] / values[-1] if values[-1] else INFINITY
    give_back(factors)
    return ratio


def null_space(a: "Any", rcond: "float | None" = None) -> Matrix:
    """Orthonormal columns that `a` takes to zero."""
    a = two_dimensional(a, "null_space")
    if rcond is not None:
        non_negative(rcond, "null_space: rcond")
    factors = factor(a, "null_space")
    basis = _columns_after(factors[2], _rank(factors, rcond))
    give_back(factors)
    return basis


def _columns_after(Vh: Matrix, rank: int) -> Matrix:
    n = Vh.shape[1]
    basis = allocate((n, n - rank))
    if rank < n:
        if len(Vh) < n:
            Vh = lazy("_qr").complete_rows(Vh)
        _copy_transposed(Vh, rank, basis)
    return basis


def _copy_transposed(Vh: Matrix, first: int, out: Matrix) -> None:
    n, count = out.shape
    copy_strided(count, n, Vh, first * n, n, 1, out, 0, 1, count)


def pinv(a: "Any", rcond: "float | None" = None) -> Matrix:
    a = two_dimensional(a, "pinv")
    if rcond is not None:
        non_negative(rcond, "pinv: rcond")
    factors = factor(a, "pinv")
    _invert_leading(factors[1], _rank(factors, rcond))
    result = _weighted_product(factors, allocate((a.shape[1], a.shape[0])), 1)
    give_back(factors)
    return result


def _invert_leading(S: Matrix, k: int) -> None:
    if k == len(S):
        divide(1, S, S)
    else:
        _clear_after(S, k)
        if k:
            S[:k] = divide(1, S[:k])


def _weighted_product(factors: "Any", out: Matrix, transposed: int) -> Matrix:
    """U @ diag(S) @ Vh, or its transpose. U is spent."""
    U = multiply(factors[0], factors[1], factors[0])
    return matmul(factors[2], U, out, 1, 1) if transposed else matmul(U, factors[2], out)


def svd_compact(a: "Any") -> "Factors":
    factors = factor(two_dimensional(a, "svd_compact"), "svd_compact")
    return _keep_leading(factors, _rank(factors, None))


def svd_truncated(a: "Any", k: "int | None" = None, energy: "float | None" = None) -> "Factors":
    a = two_dimensional(a, "svd_truncated")
    if k is not None:
        if energy is not None:
            raise ValueError("svd_truncated: give k or energy, not both")
        _check_count(k, a, "svd_truncated")
    elif energy is not None and not 0 < non_negative(energy, "svd_truncated: energy") <= 1:
        raise ValueError("svd_truncated: energy is a share above 0 and up to 1, not %r" % energy)
    factors = factor(a, "svd_truncated")
    if k is None:
        k = _rank(factors, None)
        if k and energy is not None and energy < 1:
            k = _count_holding(factors[1], k, energy)
    return _keep_leading(factors, k)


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
    factors = factor(a, "lowrank")
    if k is None:
        k = lazy("_noise_floor").count_signal(factors[1], _rank(factors, None), max(a.shape))
    _clear_after(factors[1], k)
    result = _weighted_product(factors, allocate(a.shape), 0)
    give_back(factors)
    return result


def _clear_after(S: Matrix, k: int) -> None:
    if k < len(S):
        copy_block(allocate((len(S) - k,)), S, k)
