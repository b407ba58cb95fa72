"""Products of matrices and vectors, and the trace."""

import linalg32 as la

from .._functions import NUMBER, Matrix, as_matrix, function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PRODUCT = "a b out transpose_a transpose_b"

matmul = function("matmul", "array.matmul", _PRODUCT)
_dot = function("dot", "array.matmul", "a b out")
_cross = function("cross", "array.cross", "a b out", expects=(3,))
_trace = function("trace", "array.trace", "a")


def _dot_in_full(a: "Any", b: "Any", out: "Matrix | None" = None) -> "Any":
    scales = isinstance(a, NUMBER) or isinstance(b, NUMBER)
    return la.multiply(a, b, out) if scales else _dot(a, b, out)


def _cross_in_full(a: "Any", b: "Any", out: "Matrix | None" = None) -> Matrix:
    """Either side may hold a 3-vector in each row."""
    a, b = as_matrix(a), as_matrix(b)
    if a.ndim == b.ndim == 1 or not a.shape[-1] == b.shape[-1] == 3:
        return _cross(a, b, out)
    columns = [a[..., i - 2] * b[..., i - 1] - a[..., i - 1] * b[..., i - 2] for i in range(3)]
    return la.stack(columns, 1, out)


def _trace_in_full(a: "Any", offset: int = 0) -> float:
    return la.sum(la.diagonal(a, offset)) if offset else _trace(a)


dot = function("dot", "array.matmul", "a b out", fallback=_dot_in_full)
cross = function("cross", "array.cross", "a b out", fallback=_cross_in_full)
trace = function("trace", "array.trace", "a", fallback=_trace_in_full)
