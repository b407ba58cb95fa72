"""numpy's other statistics."""

from typing import Any, Literal, overload

from .._matrix import Matrix
from .._types import ArrayLike, Operand

@overload
def ptp(
    a: ArrayLike, axis: None = None, out: None = None, keepdims: Literal[False] = False
) -> float: ...
@overload
def ptp(
    a: ArrayLike, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
) -> Matrix | Any:
    """The largest entry less the smallest."""

@overload
def average(a: ArrayLike, axis: None = None, weights: ArrayLike | None = None) -> float: ...
@overload
def average(
    a: ArrayLike, axis: int | None = None, weights: ArrayLike | None = None
) -> Matrix | Any:
    """The mean, with a weight for each entry or for each place along the axis."""

@overload
def quantile(a: ArrayLike, q: float, axis: None = None) -> float: ...
@overload
def quantile(a: ArrayLike, q: Operand, axis: int | None = None) -> Matrix | Any:
    """The value below which the share `q` of the entries lies, by linear interpolation."""

@overload
def percentile(a: ArrayLike, q: float, axis: None = None) -> float: ...
@overload
def percentile(a: ArrayLike, q: Operand, axis: int | None = None) -> Matrix | Any:
    """As `quantile`, with `q` from 0 to 100."""

def corrcoef(x: ArrayLike, y: ArrayLike | None = None, rowvar: bool = True) -> Matrix | Any:
    """The correlation of variables that are rows, or without `rowvar` columns."""

@overload
def nansum(a: ArrayLike, axis: None = None) -> float: ...
@overload
def nansum(a: ArrayLike, axis: int | None = None) -> Matrix | Any:
    """As `sum`, of the entries that are not NaN."""

@overload
def nanmean(a: ArrayLike, axis: None = None) -> float: ...
@overload
def nanmean(a: ArrayLike, axis: int | None = None) -> Matrix | Any:
    """As `mean`, of the entries that are not NaN."""

@overload
def nanstd(a: ArrayLike, axis: None = None, *, ddof: int = 0) -> float: ...
@overload
def nanstd(a: ArrayLike, axis: int | None = None, *, ddof: int = 0) -> Matrix | Any:
    """As `std`, of the entries that are not NaN."""

@overload
def nanmedian(a: ArrayLike, axis: None = None) -> float: ...
@overload
def nanmedian(a: ArrayLike, axis: int | None = None) -> Matrix | Any:
    """As `median`, of the entries that are not NaN."""

@overload
def nanmin(a: ArrayLike, axis: None = None) -> float: ...
@overload
def nanmin(a: ArrayLike, axis: int | None = None) -> Matrix | Any:
    """As `min`, of the entries that are not NaN."""

@overload
def nanmax(a: ArrayLike, axis: None = None) -> float: ...
@overload
def nanmax(a: ArrayLike, axis: int | None = None) -> Matrix | Any:
    """As `max`, of the entries that are not NaN."""
