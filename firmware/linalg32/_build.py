"""Matrices with a pattern."""

from ._indexing import copy_strided
from ._matrix import Matrix, allocate, as_matrix, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ONE = allocate((1,)).load((1,))


def ones(shape: "Any") -> Matrix:
    result = allocate(shape)
    copy_strided(1, len(result.data), _ONE, 0, 0, 0, result, 0, 0, 1)
    return result


def eye(n: int, m: "int | None" = None) -> Matrix:
    m = n if m is None else m
    result = allocate((n, m))
    copy_strided(1, min(n, m), _ONE, 0, 0, 0, result, 0, 0, m + 1)
    return result


def diag(v: "Any") -> Matrix:
    """A diagonal matrix from a vector, or the diagonal of a matrix."""
    v = as_matrix(v)
    if len(v.shape) == 1:
        n = v.shape[0]
        result, from_step, to_step = allocate((n, n)), 1, n + 1
    else:
        n = min(v.shape)
        result, from_step, to_step = allocate((n,)), v.shape[1] + 1, 1
    status = copy_strided(1, n, v, 0, 0, from_step, result, 0, 0, to_step)
    if status:
        check(status, "diag")
    return result
