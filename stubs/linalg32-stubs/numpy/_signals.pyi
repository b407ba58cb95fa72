"""numpy's functions of a sampled signal."""

from typing import Any, Literal, overload

from .._matrix import Matrix
from .._types import ArrayLike, Operand

def convolve(a: ArrayLike, v: ArrayLike, mode: Literal["full", "same", "valid"] = "full") -> Matrix:
    """The convolution of two vectors: `"full"`, the `"same"` length as the longer, or `"valid"`
    overlaps only.
    """

def correlate(
    a: ArrayLike, v: ArrayLike, mode: Literal["full", "same", "valid"] = "valid"
) -> Matrix:
    """The sums of products as `v` slides along `a`, with the modes of `convolve`."""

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

def gradient(f: ArrayLike, spacing: Operand = 1, *, axis: int | None = None) -> Matrix | Any:
    """Central differences, one-sided at the ends. `spacing` is the step, or the samples'
    coordinates. A matrix with no `axis` gives a pair.
    """

def trapezoid(y: ArrayLike, x: ArrayLike | None = None, dx: float = 1, axis: int = -1) -> Any:
    """The integral along an axis by the trapezoid rule, over the points `x` or steps of `dx`."""

def unwrap(p: ArrayLike, *, axis: int = -1, period: float = ...) -> Matrix:
    """Angles with whole periods added, so that no step is longer than half of one. The period is 2π
    by default.
    """

def logspace(
    start: float, stop: float, num: int = 50, endpoint: bool = True, base: float = 10.0
) -> Matrix:
    """`base` to the powers that `linspace` gives."""

def hanning(M: int) -> Matrix:
    """The Hann window of `M` points."""

def hamming(M: int) -> Matrix:
    """The Hamming window of `M` points."""

def blackman(M: int) -> Matrix:
    """The Blackman window of `M` points."""

def pad(
    array: ArrayLike,
    pad_width: int | ArrayLike,
    mode: Literal["constant", "edge", "reflect", "wrap"] = "constant",
    *,
    constant_values: float = 0,
) -> Matrix:
    """A copy with more entries before and after each axis. `pad_width` is a count, a pair, or a
    pair for each axis.
    """
