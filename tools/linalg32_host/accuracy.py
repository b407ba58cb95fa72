"""Error ratios in the manner of LAPACK's tests: an error over what float32 rounding explains.

Every function takes the inputs as the board saw them (rounded to float32) and the board's results,
works in float64, and returns its ratios by name. Norms are 1-norms. A result of the wrong shape,
order or structure, or one that is not finite, has an infinite ratio.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

EPS = 2.0**-23
LIMIT = 5.0  # LAPACK's own tests allow 50
_SMALLEST_NORMAL = 2.0**-126  # below it float32's spacing stops shrinking
_BLOCK_ENTRIES = 1 << 19

Array = NDArray[np.float64]
Ratios = dict[str, float]


def worst(ratios: Ratios) -> float:
    return max(ratios.values())


def _in_float64(measure: Callable[..., Ratios]) -> Callable[..., Ratios]:
    @wraps(measure)
    def convert(*arrays: ArrayLike, **options: Any) -> Ratios:
        converted = [np.asarray(array, dtype=np.float64) for array in arrays]
        if not all(np.isfinite(array).all() for array in converted):
            return {"finite": np.inf}
        return measure(*converted, **options)

    return convert


def _columns(a: Array) -> Array:
    return a[:, None] if a.ndim == 1 else a


def norm(a: Array) -> float:
    return float(np.abs(_columns(a)).sum(axis=0).max(initial=0.0))


def ratio(error: float, scale: float, size: int) -> float:
    return error / (max(scale, _SMALLEST_NORMAL) * size * EPS)


def _distance(got: Array, expected: Array, scale: float, size: int) -> float:
    return ratio(norm(got - expected), scale, size) if got.shape == expected.shape else np.inf


def _holds(condition: object) -> float:
    return 0.0 if condition else np.inf


def orthogonality(q: ArrayLike, size: int) -> float:
    """How far the columns of q are from orthonormal."""
    q = np.asarray(q, dtype=np.float64)
    return _distance(q.T @ q, np.eye(q.shape[1]), 1.0, size)


def _values(got: Array, expected: np.ndarray, a: Array) -> float:
    if got.shape != expected.shape:
        return np.inf
    return ratio(float(np.abs(got - expected).max()), norm(a), max(a.shape))


@_in_float64
def svdvals(a: Array, s: Array) -> Ratios:
    return {
        "values": _values(s, np.linalg.svd(a, compute_uv=False), a),
        "order": _holds((np.diff(s) <= 0).all() and (s >= 0).all()),
    }


@_in_float64
def svd(a: Array, u: Array, s: Array, vh: Array) -> Ratios:
    """For thin or full factors."""
    size, k = max(a.shape), len(s)
    return {
        "residual": _distance((u[:, :k] * s) @ vh[:k], a, norm(a), size),
        "U orthogonality": orthogonality(u, size),
        "Vh orthogonality": orthogonality(vh.T, size),
        **svdvals(a, s),
    }


@_in_float64
def eigvalsh(a: Array, w: Array) -> Ratios:
    return {
        "values": _values(w, np.linalg.eigvalsh((a + a.T) / 2), a),
        "order": _holds((np.diff(w) >= 0).all()),
    }


@_in_float64
def eigh(a: Array, w: Array, v: Array) -> Ratios:
    return {
        "residual": _distance((v * w) @ v.T, (a + a.T) / 2, norm(a), len(a)),
        "V orthogonality": orthogonality(v, len(a)),
        **eigvalsh(a, w),
    }


@_in_float64
def eig(a: Array, w_real: Array, w_imag: Array, v_real: Array, v_imag: Array) -> Ratios:
    """‖A·V − V·W‖ ÷ (‖A‖·n·ε), for columns of length 1."""
    w, v, n = w_real + 1j * w_imag, v_real + 1j * v_imag, len(a)
    if w.shape != (n,) or v.shape != a.shape:
        return {"shape": np.inf}
    return {
        "residual": ratio(norm(np.abs(a @ v - v * w)), norm(a), n),
        "lengths": ratio(float(np.abs(np.linalg.norm(v, axis=0) - 1).max()), 1.0, n),
        "trace": ratio(float(abs(w.sum() - np.trace(a))), n * norm(a), n),
    }


@_in_float64
def lu(a: Array, p: Array, lower: Array, upper: Array) -> Ratios:
    permutes = np.isin(p, (0, 1)).all() and np.array_equal(p @ p.T, np.eye(len(p)))
    triangular = not np.triu(lower, 1).any() and not np.tril(upper, -1).any()
    return {
        "residual": _distance(p @ lower @ upper, a, norm(a), max(a.shape)),
        "structure": _holds(permutes and triangular and (np.diag(lower) == 1).all()),
    }


@_in_float64
def cholesky(a: Array, lower: Array) -> Ratios:
    return {
        "residual": _distance(lower @ lower.T, (a + a.T) / 2, norm(a), len(a)),
        "structure": _holds(not np.triu(lower, 1).any() and (np.diag(lower) > 0).all()),
    }


@_in_float64
def qr(a: Array, q: Array, r: Array) -> Ratios:
    """For reduced or complete factors."""
    return {
        "residual": _distance(q @ r, a, norm(a), max(a.shape)),
        "Q orthogonality": orthogonality(q, max(a.shape)),
        "structure": _holds(not np.tril(r, -1).any()),
    }


@_in_float64
def matmul(a: Array, b: Array, product: Array) -> Ratios:
    return {"residual": _distance(product, a @ b, norm(a) * norm(b), len(b))}


def _each_side(a: Array, b: Array, x: Array, measure: Callable[[Array, Array], float]) -> Ratios:
    """The worst right-hand side, so that a large one cannot hide a small one."""
    if x.shape != (a.shape[1], *b.shape[1:]):
        return {"residual": np.inf}
    return {"residual": max(map(measure, _columns(b).T, _columns(x).T, strict=True))}


@_in_float64
def solve(a: Array, b: Array, x: Array) -> Ratios:
    """‖b − A·x‖ ÷ (‖A‖·‖x‖·n·ε)."""
    return _each_side(a, b, x, lambda b, x: _distance(a @ x, b, norm(a) * norm(x), len(a)))


@_in_float64
def inv(a: Array, inverse: Array) -> Ratios:
    """‖I − A·X‖ ÷ (‖A‖·‖X‖·n·ε) on the better side: a stable method promises only one."""
    scale, identity = norm(a) * norm(inverse), np.eye(len(a))
    sides = (a @ inverse, inverse @ a)
    return {"residual": min(_distance(side, identity, scale, len(a)) for side in sides)}


@_in_float64
def lstsq(a: Array, b: Array, x: Array) -> Ratios:
    """‖Aᵀ·(b − A·x)‖ ÷ (‖Aᵀ‖·(‖A‖·‖x‖ + ‖b‖)·max(m,n)·ε): every minimiser scores well."""

    def gradient(b: Array, x: Array) -> float:
        scale = norm(a) * norm(x) + norm(b)
        return ratio(norm(a.T @ (b - a @ x)) / (norm(a.T) or 1.0), scale, max(a.shape))

    return _each_side(a, b, x, gradient)


def _asymmetry(left: Array, right: Array) -> float:
    """‖P − Pᵀ‖ for P = left·right, a few columns at a time: P may dwarf its factors."""
    step = max(1, _BLOCK_ENTRIES // len(left))
    joined, crossed = np.hstack([left, -right.T]), np.vstack([right, left.T])
    return max(norm(joined @ crossed[:, at : at + step]) for at in range(0, len(left), step))


@_in_float64
def pinv(a: Array, x: Array) -> Ratios:
    """The four Moore–Penrose conditions, each over the norms of its factors."""
    if x.shape != a.shape[::-1]:
        return {"shape": np.inf}
    size, both = max(a.shape), norm(a) * norm(x)
    # multi_dot goes through the smaller of the two square products.
    return {
        "A·X·A = A": _distance(np.linalg.multi_dot([a, x, a]), a, both * norm(a), size),
        "X·A·X = X": _distance(np.linalg.multi_dot([x, a, x]), x, both * norm(x), size),
        "A·X symmetric": ratio(_asymmetry(a, x), both, size),
        "X·A symmetric": ratio(_asymmetry(x, a), both, size),
    }
