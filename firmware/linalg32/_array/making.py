"""Matrices with a pattern, and numpy's constants."""

from math import e, pi  # noqa: F401

from .._backend import binding
from .._functions import Matrix, allocate, as_matrix, function, zeros
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

inf, nan, newaxis = float("inf"), float("nan"), None


empty = zeros


def _entry_kind(dtype: "Any") -> int:
    return lazy("_array.converting").entry_kind(dtype)


def full(shape: "Any", fill_value: "Any", dtype: "Any" = None) -> Matrix:
    """A matrix that holds `fill_value`, which is broadcast."""
    if dtype is None and type(fill_value) is bool:
        dtype = bool
    result = zeros(shape) if dtype is None else zeros(shape, dtype)
    result[...] = fill_value
    return result


def ones(shape: "Any", dtype: "Any" = None) -> Matrix:
    """`shape` is n, (n,) or (m, n)."""
    result = zeros(shape) if dtype is None else zeros(shape, dtype)
    result[...] = 1
    return result


def full_like(a: "Any", fill_value: "Any", dtype: "Any" = None) -> Matrix:
    """As `full`, in the shape and dtype of a."""
    a = as_matrix(a)
    return full(a.shape, fill_value, a.dtype if dtype is None else dtype)


def zeros_like(a: "Any", dtype: "Any" = None) -> Matrix:
    """Zeros in the shape and dtype of a."""
    a = as_matrix(a)
    return allocate(a.shape, a._entry_kind if dtype is None else _entry_kind(dtype))


empty_like = zeros_like


def ones_like(a: "Any", dtype: "Any" = None) -> Matrix:
    """Ones in the shape and dtype of a."""
    return full_like(a, 1, dtype)


def _eye_in_full(
    n: "Any" = None,
    m: "Any" = None,
    k: int = 0,
    dtype: "Any" = None,
    N: "Any" = None,
    M: "Any" = None,
) -> Matrix:
    n, m = N if n is None else n, M if m is None else m
    result = zeros((n, n if m is None else m), dtype)
    diagonal(result, k)[...] = 1
    return result


eye = function("eye", "array.eye", "n m k", fallback=_eye_in_full, k=0)


def identity(n: int, dtype: "Any" = None) -> Matrix:
    """The n by n identity."""
    return eye(n) if dtype is None else _eye_in_full(n, n, 0, dtype)


def diagonal(a: "Any", offset: int = 0) -> Matrix:
    """A view of the diagonal that lies `offset` above the main one."""
    a = as_matrix(a)
    return binding.diagonal(a[max(0, -offset) :, max(0, offset) :] if offset else a)


def diag(v: "Any", k: int = 0) -> Matrix:
    """A matrix with a vector on its k-th diagonal, or a copy of that diagonal of a matrix."""
    v = as_matrix(v)
    if v.ndim == 2:
        return (diagonal(v, k) if k else binding.diagonal(v)).copy()
    n = len(v) + abs(k)
    result = allocate((n, n), v._entry_kind)
    (diagonal(result, k) if k else binding.diagonal(result))[...] = v
    return result
