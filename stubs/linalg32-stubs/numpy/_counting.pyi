"""Finding and counting values."""

from collections.abc import Sequence
from typing import Literal, overload

from .._matrix import Matrix
from .._types import ArrayLike

@overload
def searchsorted(a: ArrayLike, v: float, side: Literal["left", "right"] = "left") -> int: ...
@overload
def searchsorted(a: ArrayLike, v: ArrayLike, side: Literal["left", "right"] = "left") -> Matrix:
    """How many entries of the ascending vector `a` are below `v`, or for `"right"` not above it."""

@overload
def digitize(x: float, bins: ArrayLike, right: bool = False) -> int: ...
@overload
def digitize(x: ArrayLike, bins: ArrayLike, right: bool = False) -> Matrix:
    """The `i` with `bins[i - 1] <= x < bins[i]`, for ascending bins. With `right`, a bin has its
    upper edge in place of its lower.
    """

def histogram(
    a: ArrayLike,
    bins: int | ArrayLike = 10,
    range: Sequence[float] | None = None,
    density: bool = False,
) -> tuple[Matrix, Matrix]:
    """The count in each bin, and the edges. `bins` is their number or their edges; the last
    includes its upper edge.
    """

def bincount(x: ArrayLike, weights: ArrayLike | None = None, minlength: int = 0) -> Matrix:
    """How often each of 0, 1, 2 ... is in `x`; or the sum of the weights at those places."""

@overload
def unique(ar: ArrayLike, *, return_counts: Literal[False] = False) -> Matrix: ...
@overload
def unique(ar: ArrayLike, *, return_counts: Literal[True]) -> tuple[Matrix, Matrix]:
    """The different values, ascending; with `return_counts`, also how often each is there."""

@overload
def isin(element: float, test_elements: ArrayLike) -> bool: ...
@overload
def isin(element: ArrayLike, test_elements: ArrayLike) -> Matrix:
    """Where an entry is one of `test_elements`."""
