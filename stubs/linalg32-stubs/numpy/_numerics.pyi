"""numpy's statistics, polynomials and functions of a sampled signal."""

from typing import Any, Literal, overload

from .._matrix import Matrix
from .._types import ArrayLike, Operand

@overload
def reciprocal(x: float, out: None = None) -> float: ...
@overload
def reciprocal(x: Operand, out: Matrix | None = None) -> Matrix:
    """`1 / x`, of floats."""

@overload
def trunc(x: float, out: None = None) -> float: ...
@overload
def trunc(x: Operand, out: Matrix | None = None) -> Matrix:
    """Without the fraction."""

def inner(a: Operand, b: Operand) -> Any:
    """Sums of products along the last axes."""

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

def vander(x: ArrayLike, N: int | None = None, increasing: bool = False) -> Matrix:
    """A column for each of the first `N` powers of `x`, the highest first."""

@overload
def polyval(p: ArrayLike, x: float) -> float: ...
@overload
def polyval(p: ArrayLike, x: ArrayLike) -> Matrix:
    """The polynomial with coefficients `p`, the highest power first, at `x`."""

def polyfit(x: ArrayLike, y: ArrayLike, deg: int, *, w: ArrayLike | None = None) -> Matrix:
    """The least-squares coefficients, the highest power first. `w` weighs each residual."""

def convolve(a: ArrayLike, v: ArrayLike, mode: Literal["full", "same", "valid"] = "full") -> Matrix:
    """The convolution of two vectors: `"full"`, the `"same"` length as the longer, or `"valid"`
    overlaps only.
    """

@overload
def interp(
    x: float, xp: ArrayLike, fp: ArrayLike, left: float | None = None, right: float | None = None
) -> float: ...
@overload
def interp(
    x: ArrayLike,
    xp: ArrayLike,
    fp: ArrayLike,
    left: float | None = None,
    right: float | None = None,
) -> Matrix:
    """Straight lines between the points (`xp`, `fp`), at `x`. Outside them, `left` and `right`, or
    else the end values.
    """

def gradient(f: ArrayLike, spacing: float = 1, *, axis: int | None = None) -> Matrix | Any:
    """Central differences of evenly spaced samples, one-sided at the ends. A matrix with no `axis`
    gives a pair.
    """

def trapezoid(y: ArrayLike, x: ArrayLike | None = None, dx: float = 1, axis: int = -1) -> Any:
    """The integral along an axis by the trapezoid rule, over the points `x` or steps of `dx`."""

def unwrap(p: ArrayLike, *, axis: int = -1, period: float = ...) -> Matrix:
    """Angles with whole periods added, so that no step is longer than half of one. The period is 2π
    by default.
    """
