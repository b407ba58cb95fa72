"""One number from each row, each column, or all entries."""

from typing import Any, Literal, overload

from ._matrix import Matrix
from ._types import ArrayLike, DType

@overload
def sum(
    a: ArrayLike,
    axis: None = None,
    out: None = None,
    keepdims: Literal[False] = False,
    *,
    dtype: DType | None = None,
) -> float: ...
@overload
def sum(
    a: ArrayLike,
    axis: int | None = None,
    out: Matrix | None = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> Matrix | Any:
    """The sum along an axis, or of all entries."""

@overload
def prod(
    a: ArrayLike,
    axis: None = None,
    out: None = None,
    keepdims: Literal[False] = False,
    *,
    dtype: DType | None = None,
) -> float: ...
@overload
def prod(
    a: ArrayLike,
    axis: int | None = None,
    out: Matrix | None = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> Matrix | Any:
    """The product along an axis, or of all entries."""

@overload
def mean(
    a: ArrayLike,
    axis: None = None,
    out: None = None,
    keepdims: Literal[False] = False,
    *,
    dtype: DType | None = None,
) -> float: ...
@overload
def mean(
    a: ArrayLike,
    axis: int | None = None,
    out: Matrix | None = None,
    keepdims: bool = False,
    *,
    dtype: DType | None = None,
) -> Matrix | Any:
    """The mean along an axis, or of all entries."""

@overload
def var(
    a: ArrayLike,
    axis: None = None,
    out: None = None,
    keepdims: Literal[False] = False,
    ddof: int = 0,
    *,
    dtype: DType | None = None,
) -> float: ...
@overload
def var(
    a: ArrayLike,
    axis: int | None = None,
    out: Matrix | None = None,
    keepdims: bool = False,
    ddof: int = 0,
    *,
    dtype: DType | None = None,
) -> Matrix | Any:
    """The sum of squared distances from the mean, over the count less `ddof`."""

@overload
def std(
    a: ArrayLike,
    axis: None = None,
    out: None = None,
    keepdims: Literal[False] = False,
    ddof: int = 0,
    *,
    dtype: DType | None = None,
) -> float: ...
@overload
def std(
    a: ArrayLike,
    axis: int | None = None,
    out: Matrix | None = None,
    keepdims: bool = False,
    ddof: int = 0,
    *,
    dtype: DType | None = None,
) -> Matrix | Any:
    """The square root of `var`."""

@overload
def min(
    a: ArrayLike, axis: None = None, out: None = None, keepdims: Literal[False] = False
) -> float: ...
@overload
def min(
    a: ArrayLike, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
) -> Matrix | Any:
    """The smallest entry along an axis, or of all."""

@overload
def max(
    a: ArrayLike, axis: None = None, out: None = None, keepdims: Literal[False] = False
) -> float: ...
@overload
def max(
    a: ArrayLike, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
) -> Matrix | Any:
    """The largest entry along an axis, or of all."""

@overload
def argmin(
    a: ArrayLike, axis: None = None, out: None = None, keepdims: Literal[False] = False
) -> int: ...
@overload
def argmin(
    a: ArrayLike, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
) -> Matrix | Any:
    """The first place of the smallest entry along an axis, or row by row."""

@overload
def argmax(
    a: ArrayLike, axis: None = None, out: None = None, keepdims: Literal[False] = False
) -> int: ...
@overload
def argmax(
    a: ArrayLike, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
) -> Matrix | Any:
    """The first place of the largest entry along an axis, or row by row."""

@overload
def any(
    a: ArrayLike, axis: None = None, out: None = None, keepdims: Literal[False] = False
) -> bool: ...
@overload
def any(
    a: ArrayLike, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
) -> Matrix | Any:
    """Whether some entry is not zero."""

@overload
def all(
    a: ArrayLike, axis: None = None, out: None = None, keepdims: Literal[False] = False
) -> bool: ...
@overload
def all(
    a: ArrayLike, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
) -> Matrix | Any:
    """Whether no entry is zero."""

@overload
def median(
    a: ArrayLike,
    axis: None = None,
    out: None = None,
    overwrite_input: bool = False,
    keepdims: Literal[False] = False,
) -> float: ...
@overload
def median(
    a: ArrayLike,
    axis: int | None = None,
    out: Matrix | None = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
) -> Matrix | Any:
    """The middle entry; of an even count, the mean of the two. `a` is never overwritten."""

def cov(
    m: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: int | None = None,
) -> Matrix | Any:
    """The covariance of variables that are rows, or without `rowvar` columns. Of one variable, a
    float.
    """
