"""Functions that work entry by entry, with numpy's broadcasting, and on numbers."""

from typing import overload

from ._matrix import Matrix
from ._types import ArrayLike, Operand

@overload
def add(a: float, b: float, out: None = None) -> float:
    """`a + b`."""

@overload
def add(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def subtract(a: float, b: float, out: None = None) -> float:
    """`a - b`."""

@overload
def subtract(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def multiply(a: float, b: float, out: None = None) -> float:
    """`a * b`."""

@overload
def multiply(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def divide(a: float, b: float, out: None = None) -> float:
    """`a / b`."""

@overload
def divide(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def floor_divide(a: float, b: float, out: None = None) -> float:
    """`a // b`, rounded down."""

@overload
def floor_divide(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def remainder(a: float, b: float, out: None = None) -> float:
    """`a % b`, with the sign of `b`."""

@overload
def remainder(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def power(a: float, b: float, out: None = None) -> float:
    """`a ** b`."""

@overload
def power(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def hypot(a: float, b: float, out: None = None) -> float:
    """The length of (a, b), with no overflow on the way."""

@overload
def hypot(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def arctan2(a: float, b: float, out: None = None) -> float:
    """The angle of the point with y = `a` and x = `b`, from -π to π."""

@overload
def arctan2(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def minimum(a: float, b: float, out: None = None) -> float:
    """The smaller of each pair."""

@overload
def minimum(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def maximum(a: float, b: float, out: None = None) -> float:
    """The larger of each pair."""

@overload
def maximum(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
def add_scaled(y: Matrix, alpha: float, x: ArrayLike) -> Matrix:
    """`y += alpha * x`, in place and with no temporary."""

@overload
def negative(x: float, out: None = None) -> float:
    """`-x`."""

@overload
def negative(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def abs(x: float, out: None = None) -> float:
    """The magnitude."""

@overload
def abs(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def absolute(x: float, out: None = None) -> float:
    """The same as `abs`."""

@overload
def absolute(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def sign(x: float, out: None = None) -> float:
    """-1, 0 or 1."""

@overload
def sign(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def sqrt(x: float, out: None = None) -> float:
    """The square root."""

@overload
def sqrt(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def square(x: float, out: None = None) -> float:
    """`x * x`."""

@overload
def square(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def floor(x: float, out: None = None) -> float:
    """Rounded down."""

@overload
def floor(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def ceil(x: float, out: None = None) -> float:
    """Rounded up."""

@overload
def ceil(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def rint(x: float, out: None = None) -> float:
    """The nearest whole number; a half goes to the even one."""

@overload
def rint(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def exp(x: float, out: None = None) -> float:
    """e to the power `x`."""

@overload
def exp(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def log(x: float, out: None = None) -> float:
    """The natural logarithm."""

@overload
def log(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def log2(x: float, out: None = None) -> float:
    """The logarithm to base 2."""

@overload
def log2(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def log10(x: float, out: None = None) -> float:
    """The logarithm to base 10."""

@overload
def log10(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def sin(x: float, out: None = None) -> float:
    """The sine of an angle in radians."""

@overload
def sin(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def cos(x: float, out: None = None) -> float:
    """The cosine of an angle in radians."""

@overload
def cos(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def tan(x: float, out: None = None) -> float:
    """The tangent of an angle in radians."""

@overload
def tan(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def tanh(x: float, out: None = None) -> float:
    """The hyperbolic tangent."""

@overload
def tanh(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def arcsin(x: float, out: None = None) -> float:
    """The angle with this sine, from -π/2 to π/2."""

@overload
def arcsin(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def arccos(x: float, out: None = None) -> float:
    """The angle with this cosine, from 0 to π."""

@overload
def arccos(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def arctan(x: float, out: None = None) -> float:
    """The angle with this tangent, from -π/2 to π/2."""

@overload
def arctan(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def degrees(x: float, out: None = None) -> float:
    """Radians as degrees."""

@overload
def degrees(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def radians(x: float, out: None = None) -> float:
    """Degrees as radians."""

@overload
def radians(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def round(a: float, decimals: int = 0, out: None = None) -> float:
    """To so many decimal places; a half goes to the even neighbour."""

@overload
def round(a: Operand, decimals: int = 0, out: Matrix | None = None) -> Matrix: ...
@overload
def clip(
    a: float,
    a_min: float | None = None,
    a_max: float | None = None,
    out: None = None,
    min: float | None = None,
    max: float | None = None,
) -> float:
    """The entries kept between two bounds. `None` or an infinite number is no bound. `min` and
    `max` are other names for the bounds.
    """

@overload
def clip(
    a: Operand,
    a_min: Operand | None = None,
    a_max: Operand | None = None,
    out: Matrix | None = None,
    min: Operand | None = None,
    max: Operand | None = None,
) -> Matrix: ...
@overload
def less(a: float, b: float, out: None = None) -> bool:
    """`a < b`."""

@overload
def less(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def less_equal(a: float, b: float, out: None = None) -> bool:
    """`a <= b`."""

@overload
def less_equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def greater(a: float, b: float, out: None = None) -> bool:
    """`a > b`."""

@overload
def greater(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def greater_equal(a: float, b: float, out: None = None) -> bool:
    """`a >= b`."""

@overload
def greater_equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def equal(a: float, b: float, out: None = None) -> bool:
    """`a == b`."""

@overload
def equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def not_equal(a: float, b: float, out: None = None) -> bool:
    """`a != b`."""

@overload
def not_equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def logical_and(a: float, b: float, out: None = None) -> bool:
    """Where neither is zero."""

@overload
def logical_and(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def logical_or(a: float, b: float, out: None = None) -> bool:
    """Where either is not zero."""

@overload
def logical_or(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def logical_xor(a: float, b: float, out: None = None) -> bool:
    """Where just one is zero."""

@overload
def logical_xor(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def logical_not(x: float, out: None = None) -> bool:
    """Where `x` is zero."""

@overload
def logical_not(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def isnan(x: float, out: None = None) -> bool:
    """Where `x` is NaN."""

@overload
def isnan(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def isinf(x: float, out: None = None) -> bool:
    """Where `x` is infinite."""

@overload
def isinf(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def isfinite(x: float, out: None = None) -> bool:
    """Where `x` is neither NaN nor infinite."""

@overload
def isfinite(x: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def where(
    condition: ArrayLike, x: None = None, y: None = None, out: None = None
) -> tuple[Matrix, ...]:
    """`x` where the condition holds, and `y` elsewhere; both may hold NaN and infinity. With the
    condition alone, its `nonzero`.
    """

@overload
def where(condition: float, x: float, y: float, out: None = None) -> float: ...
@overload
def where(condition: Operand, x: Operand, y: Operand, out: Matrix | None = None) -> Matrix: ...
@overload
def isclose(a: float, b: float, rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    """Where `abs(a - b) <= atol + rtol * abs(b)`."""

@overload
def isclose(a: Operand, b: Operand, rtol: float = 1e-5, atol: float = 1e-8) -> Matrix: ...
def allclose(a: Operand, b: Operand, rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    """Whether `isclose` holds everywhere. For a result that should be zero, give an `atol` that
    suits float32.
    """

def array_equal(a: Operand, b: Operand) -> bool:
    """Whether the two have the same shape and entries."""
