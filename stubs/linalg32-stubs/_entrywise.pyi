"""Functions that work entry by entry, with numpy's broadcasting, and on numbers."""

from typing import overload

from ._matrix import Matrix
from ._types import ArrayLike, Operand

@overload
def add(a: float, b: float, out: None = None) -> float: ...
@overload
def add(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a + b`."""

@overload
def subtract(a: float, b: float, out: None = None) -> float: ...
@overload
def subtract(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a - b`."""

@overload
def multiply(a: float, b: float, out: None = None) -> float: ...
@overload
def multiply(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a * b`."""

@overload
def divide(a: float, b: float, out: None = None) -> float: ...
@overload
def divide(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a / b`."""

@overload
def floor_divide(a: float, b: float, out: None = None) -> float: ...
@overload
def floor_divide(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a // b`, rounded down."""

@overload
def remainder(a: float, b: float, out: None = None) -> float: ...
@overload
def remainder(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a % b`, with the sign of `b`. For a whole `b` it refuses an `a` past both 2²⁴ and 256·b,
    which has lost the digits that count.
    """

@overload
def power(a: float, b: float, out: None = None) -> float: ...
@overload
def power(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a ** b`."""

@overload
def hypot(a: float, b: float, out: None = None) -> float: ...
@overload
def hypot(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """The length of (a, b), with no overflow on the way."""

@overload
def arctan2(a: float, b: float, out: None = None) -> float: ...
@overload
def arctan2(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """The angle of the point with y = `a` and x = `b`, from -π to π."""

@overload
def minimum(a: float, b: float, out: None = None) -> float: ...
@overload
def minimum(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """The smaller of each pair."""

@overload
def maximum(a: float, b: float, out: None = None) -> float: ...
@overload
def maximum(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """The larger of each pair."""

def add_scaled(y: Matrix, alpha: float, x: ArrayLike) -> Matrix:
    """`y += alpha * x`, in place and with no temporary."""

@overload
def negative(x: float, out: None = None) -> float: ...
@overload
def negative(x: Operand, out: Matrix | None = None) -> Matrix:
    """`-x`."""

@overload
def abs(x: float, out: None = None) -> float: ...
@overload
def abs(x: Operand, out: Matrix | None = None) -> Matrix:
    """The magnitude."""

@overload
def absolute(x: float, out: None = None) -> float: ...
@overload
def absolute(x: Operand, out: Matrix | None = None) -> Matrix:
    """The same as `abs`."""

@overload
def sign(x: float, out: None = None) -> float: ...
@overload
def sign(x: Operand, out: Matrix | None = None) -> Matrix:
    """-1, 0 or 1."""

@overload
def sqrt(x: float, out: None = None) -> float: ...
@overload
def sqrt(x: Operand, out: Matrix | None = None) -> Matrix:
    """The square root."""

@overload
def square(x: float, out: None = None) -> float: ...
@overload
def square(x: Operand, out: Matrix | None = None) -> Matrix:
    """`x * x`."""

@overload
def floor(x: float, out: None = None) -> float: ...
@overload
def floor(x: Operand, out: Matrix | None = None) -> Matrix:
    """Rounded down."""

@overload
def ceil(x: float, out: None = None) -> float: ...
@overload
def ceil(x: Operand, out: Matrix | None = None) -> Matrix:
    """Rounded up."""

@overload
def rint(x: float, out: None = None) -> float: ...
@overload
def rint(x: Operand, out: Matrix | None = None) -> Matrix:
    """The nearest whole number; a half goes to the even one."""

@overload
def exp(x: float, out: None = None) -> float: ...
@overload
def exp(x: Operand, out: Matrix | None = None) -> Matrix:
    """e to the power `x`."""

@overload
def log(x: float, out: None = None) -> float: ...
@overload
def log(x: Operand, out: Matrix | None = None) -> Matrix:
    """The natural logarithm."""

@overload
def log2(x: float, out: None = None) -> float: ...
@overload
def log2(x: Operand, out: Matrix | None = None) -> Matrix:
    """The logarithm to base 2."""

@overload
def log10(x: float, out: None = None) -> float: ...
@overload
def log10(x: Operand, out: Matrix | None = None) -> Matrix:
    """The logarithm to base 10."""

@overload
def sin(x: float, out: None = None) -> float: ...
@overload
def sin(x: Operand, out: Matrix | None = None) -> Matrix:
    """The sine of an angle in radians."""

@overload
def cos(x: float, out: None = None) -> float: ...
@overload
def cos(x: Operand, out: Matrix | None = None) -> Matrix:
    """The cosine of an angle in radians."""

@overload
def tan(x: float, out: None = None) -> float: ...
@overload
def tan(x: Operand, out: Matrix | None = None) -> Matrix:
    """The tangent of an angle in radians."""

@overload
def tanh(x: float, out: None = None) -> float: ...
@overload
def tanh(x: Operand, out: Matrix | None = None) -> Matrix:
    """The hyperbolic tangent."""

@overload
def arcsin(x: float, out: None = None) -> float: ...
@overload
def arcsin(x: Operand, out: Matrix | None = None) -> Matrix:
    """The angle with this sine, from -π/2 to π/2."""

@overload
def arccos(x: float, out: None = None) -> float: ...
@overload
def arccos(x: Operand, out: Matrix | None = None) -> Matrix:
    """The angle with this cosine, from 0 to π."""

@overload
def arctan(x: float, out: None = None) -> float: ...
@overload
def arctan(x: Operand, out: Matrix | None = None) -> Matrix:
    """The angle with this tangent, from -π/2 to π/2."""

@overload
def degrees(x: float, out: None = None) -> float: ...
@overload
def degrees(x: Operand, out: Matrix | None = None) -> Matrix:
    """Radians as degrees."""

@overload
def radians(x: float, out: None = None) -> float: ...
@overload
def radians(x: Operand, out: Matrix | None = None) -> Matrix:
    """Degrees as radians."""

@overload
def round(a: float, decimals: int = 0, out: None = None) -> float: ...
@overload
def round(a: Operand, decimals: int = 0, out: Matrix | None = None) -> Matrix:
    """To so many decimal places; a half goes to the even neighbour."""

@overload
def clip(
    a: float,
    a_min: float | None = None,
    a_max: float | None = None,
    out: None = None,
    min: float | None = None,
    max: float | None = None,
) -> float: ...
@overload
def clip(
    a: Operand,
    a_min: Operand | None = None,
    a_max: Operand | None = None,
    out: Matrix | None = None,
    min: Operand | None = None,
    max: Operand | None = None,
) -> Matrix:
    """The entries kept between two bounds. `None` or an infinite number is no bound. `min` and
    `max` are other names for the bounds.
    """

@overload
def less(a: float, b: float, out: None = None) -> bool: ...
@overload
def less(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a < b`."""

@overload
def less_equal(a: float, b: float, out: None = None) -> bool: ...
@overload
def less_equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a <= b`."""

@overload
def greater(a: float, b: float, out: None = None) -> bool: ...
@overload
def greater(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a > b`."""

@overload
def greater_equal(a: float, b: float, out: None = None) -> bool: ...
@overload
def greater_equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a >= b`."""

@overload
def equal(a: float, b: float, out: None = None) -> bool: ...
@overload
def equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a == b`."""

@overload
def not_equal(a: float, b: float, out: None = None) -> bool: ...
@overload
def not_equal(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """`a != b`."""

@overload
def logical_and(a: float, b: float, out: None = None) -> bool: ...
@overload
def logical_and(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """Where neither is zero."""

@overload
def logical_or(a: float, b: float, out: None = None) -> bool: ...
@overload
def logical_or(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """Where either is not zero."""

@overload
def logical_xor(a: float, b: float, out: None = None) -> bool: ...
@overload
def logical_xor(a: Operand, b: Operand, out: Matrix | None = None) -> Matrix:
    """Where just one is zero."""

@overload
def logical_not(x: float, out: None = None) -> bool: ...
@overload
def logical_not(x: Operand, out: Matrix | None = None) -> Matrix:
    """Where `x` is zero."""

@overload
def isnan(x: float, out: None = None) -> bool: ...
@overload
def isnan(x: Operand, out: Matrix | None = None) -> Matrix:
    """Where `x` is NaN."""

@overload
def isinf(x: float, out: None = None) -> bool: ...
@overload
def isinf(x: Operand, out: Matrix | None = None) -> Matrix:
    """Where `x` is infinite."""

@overload
def isfinite(x: float, out: None = None) -> bool: ...
@overload
def isfinite(x: Operand, out: Matrix | None = None) -> Matrix:
    """Where `x` is neither NaN nor infinite."""

@overload
def where(
    condition: ArrayLike, x: None = None, y: None = None, out: None = None
) -> tuple[Matrix, ...]: ...
@overload
def where(condition: float, x: float, y: float, out: None = None) -> float: ...
@overload
def where(condition: Operand, x: Operand, y: Operand, out: Matrix | None = None) -> Matrix:
    """`x` where the condition holds, and `y` elsewhere; both may hold NaN and infinity. With the
    condition alone, its `nonzero`.
    """

@overload
def isclose(a: float, b: float, rtol: float = 1e-5, atol: float = 1e-8) -> bool: ...
@overload
def isclose(a: Operand, b: Operand, rtol: float = 1e-5, atol: float = 1e-8) -> Matrix:
    """Where `abs(a - b) <= atol + rtol * abs(b)`."""

def allclose(a: Operand, b: Operand, rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    """Whether `isclose` holds everywhere. For a result that should be zero, give an `atol` that
    suits float32.
    """

def array_equal(a: Operand, b: Operand) -> bool:
    """Whether the two have the same shape and entries."""
