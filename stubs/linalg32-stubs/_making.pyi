"""Making a Matrix, and numpy's constants."""

from typing import Final, Literal, overload

from ._matrix import Matrix
from ._types import ArrayLike, DType, Operand, Shape, Values

pi: Final[float]
"""3.14159..."""

e: Final[float]
"""2.71828..."""

inf: Final[float]
"""Infinity."""

nan: Final[float]
"""Not a number."""

newaxis: None
"""`None`, which as an index adds an axis of size 1."""

def float32(value: float) -> float:
    """The nearest float32. It also serves as a `dtype`."""

def array(values: Values, dtype: DType | None = None) -> Matrix:
    """A copy, by value, of nested lists or tuples, a range, a Matrix, an `array` or `memoryview` of
    any type code, or a ulab or numpy array. `array([])` is an empty vector.
    """

def asarray(values: Values, dtype: DType | None = None) -> Matrix:
    """`values` itself if it is a Matrix of that `dtype`, else a copy."""

def copy(a: ArrayLike) -> Matrix:
    """A copy that owns its entries."""

def zeros(shape: Shape, dtype: DType | None = None) -> Matrix:
    """Zeros. `shape` is `n`, `(n,)` or `(m, n)`."""

def ones(shape: Shape, dtype: DType | None = None) -> Matrix:
    """Ones."""

def empty(shape: Shape, dtype: DType | None = None) -> Matrix:
    """The same as `zeros`."""

def full(shape: Shape, fill_value: Operand, dtype: DType | None = None) -> Matrix:
    """A Matrix that holds `fill_value`, which is broadcast."""

def zeros_like(a: ArrayLike, dtype: DType | None = None) -> Matrix:
    """Zeros in the shape and `dtype` of `a`."""

def ones_like(a: ArrayLike, dtype: DType | None = None) -> Matrix:
    """Ones in the shape and `dtype` of `a`."""

def empty_like(a: ArrayLike, dtype: DType | None = None) -> Matrix:
    """The same as `zeros_like`."""

def full_like(a: ArrayLike, fill_value: Operand, dtype: DType | None = None) -> Matrix:
    """As `full`, in the shape and `dtype` of `a`."""

@overload
def eye(n: int, m: int | None = None, k: int = 0, dtype: DType | None = None) -> Matrix: ...
@overload
def eye(N: int, M: int | None = None, k: int = 0, dtype: DType | None = None) -> Matrix: ...
@overload
def eye(n: int, *, M: int, k: int = 0, dtype: DType | None = None) -> Matrix:
    """An n×m matrix with ones on the `k`-th diagonal. numpy's keywords `N` and `M` work too."""

def identity(n: int, dtype: DType | None = None) -> Matrix:
    """The n×n identity."""

def arange(
    start: float, stop: float | None = None, step: float = 1, dtype: DType | None = None
) -> Matrix:
    """From `start` up to `stop`; given one number, from 0 up to that. It leaves out a `stop` that
    is within rounding of a step.
    """

@overload
def linspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    retstep: Literal[False] = False,
    dtype: DType | None = None,
) -> Matrix: ...
@overload
def linspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    *,
    retstep: Literal[True],
    dtype: DType | None = None,
) -> tuple[Matrix, float]:
    """`num` evenly spaced numbers; with `retstep`, also the step between them."""
