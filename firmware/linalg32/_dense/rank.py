"""What the singular values tell: rank, condition, null space, pseudo-inverse, approximations."""

import linalg32 as la

from .._functions import NUMBER, Matrix, as_matrix, function
from .._loading import lazy
from .._noise_level import EPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Factors = tuple[Matrix, Matrix, Matrix]

_INFINITY = float("inf")


def non_negative(value: "Any", name: str) -> float:
    if not isinstance(value, NUMBER):
        raise TypeError("%s is a number, not %s" % (name, type(value).__name__))
    if not 0 <= value < _INFINITY:
        raise ValueError("%s is finite and at least 0, not %r" % (name, value))
    return value


def count_above(values: Matrix, bar: float) -> int:
    return int(la.sum(values > bar))


def _factors(a: "Any", name: str, share: "float | None" = None, vectors: bool = True) -> "Any":
    """The SVD, and how many values exceed `share` of the largest, or by default rounding."""
    a = lazy("_dense.plan").two_dimensional(a, name)
    factors, rank = lazy("_dense.svd_options").with_rank(a, vectors)
    S = factors[1] if vectors else factors
    return factors, rank if share is None else count_above(S, share * S[0])


def _leading(factors: "Factors", k: int) -> "Factors":
    U, S, Vh = factors
    return factors if k == len(S) else (U[:, :k].copy(), S[:k].copy(), Vh[:k].copy())


def _check_count(k: "Any", a: Matrix, name: str) -> None:
    if type(k) is not int:
        raise TypeError("%s: k is an integer, not %s" % (name, type(k).__name__))
    if not 0 <= k <= min(a.shape):
        raise ValueError("%s: k = %d is out of range for shape %s" % (name, k, a.shape))


def matrix_rank(a: "Any", tol: "float | None" = None, rtol: "float | None" = None) -> int:
    """How many singular values exceed `tol`, or `rtol` times the largest, or else rounding."""
    a = as_matrix(a)
    if tol is not None and rtol is not None:
        raise ValueError("matrix_rank: give tol or rtol, not both")
    for name, value in ("tol", tol), ("rtol", rtol):
        if value is not None:
            non_negative(value, "matrix_rank: " + name)
    S, rank = _factors(a[None] if a.ndim == 1 else a, "matrix_rank", rtol, False)
    return rank if tol is None else count_above(S, tol)


def cond(a: "Any") -> float:
    """The largest singular value over the smallest; infinity if that is zero."""
    S = la.svdvals(a)
    return S[0] / S[-1] if S[-1] else _INFINITY


def null_space(a: "Any", rcond: "float | None" = None) -> Matrix:
    """Orthonormal columns that `a` takes to zero."""
    if rcond is not None:
        non_negative(rcond, "null_space: rcond")
    (_, _, Vh), rank = _factors(a, "null_space", rcond)
    if len(Vh) < Vh.shape[1]:
        Vh = lazy("_dense.qr").complete_rows(Vh)
    return Vh[rank:].T.copy()


_pinv = function("pinv", "svd.pinv", "a rcond")


def _pinv_in_full(a: "Any", rcond: "float | None" = None, *, rtol: "float | None" = None) -> Matrix:
    share = rtol if rcond is None else rcond
    return _pinv(a, -1 if share is None else non_negative(share, "pinv: rcond"))


pinv = function("pinv", "svd.pinv", "a", fallback=_pinv_in_full, rcond=-1)


def svd_compact(a: "Any") -> "Factors":
    """U, S and Vh, cut at the rank."""
    return _leading(*_factors(a, "svd_compact"))


def svd_truncated(a: "Any", k: "int | None" = None, energy: "float | None" = None) -> "Factors":
    """The first k triples, or the fewest that hold the share `energy` of the squared values."""
    a = as_matrix(a)
    if k is not None:
        if energy is not None:
            raise ValueError("svd_truncated: give k or energy, not both")
        _check_count(k, a, "svd_truncated")
    elif energy is not None and not 0 < non_negative(energy, "svd_truncated: energy") <= 1:
        raise ValueError("svd_truncated: energy is a share above 0 and up to 1, not %r" % energy)
    factors, rank = _factors(a, "svd_truncated")
    if k is None and rank and energy is not None and energy < 1:
        # Summed from the small end, where an energy near 1 is decided; EPS settles exact ties.
        rest = la.cumsum(la.square(factors[1] / factors[1][0])[::-1])
        rank = max(1, min(rank, count_above(rest, (1 - energy + EPS) * rest[-1])))
    return _leading(factors, rank if k is None else k)


def lowrank(a: "Any", k: "int | None" = None) -> Matrix:
    """The best approximation of rank k; without k, of what stands above a floor of noise."""
    a = as_matrix(a)
    if k is not None:
        _check_count(k, a, "lowrank")
    (U, S, Vh), rank = _factors(a, "lowrank")
    if k is None:
        k = lazy("_dense.noise_floor").count_signal(S, rank, max(a.shape))
    S[k:] = 0
    return la.multiply(U, S, U) @ Vh
