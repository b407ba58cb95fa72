"""Polynomials as vectors of coefficients, the highest power first."""

from typing import overload

from .._matrix import Matrix
from .._types import ArrayLike

def vander(x: ArrayLike, N: int | None = None, increasing: bool = False) -> Matrix:
    """A column for each of the first `N` powers of `x`, the highest first."""

@overload
def polyval(p: ArrayLike, x: float) -> float: ...
@overload
def polyval(p: ArrayLike, x: ArrayLike) -> Matrix:
    """The polynomial with coefficients `p`, the highest power first, at `x`."""

def polyfit(x: ArrayLike, y: ArrayLike, deg: int, *, w: ArrayLike | None = None) -> Matrix:
    """The least-squares coefficients, the highest power first. `w` weighs each residual."""

def polyder(p: ArrayLike, m: int = 1) -> Matrix:
    """The coefficients of the `m`-th derivative."""

def polyint(p: ArrayLike, *, k: float = 0) -> Matrix:
    """The coefficients of the integral that is `k` at 0."""
