"""numpy's other functions that work entry by entry."""

from typing import Any, overload

from .._complex_matrix import ComplexMatrix
from .._matrix import Matrix
from .._types import ArrayLike, DType, Operand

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
def copysign(x1: float, x2: float) -> float: ...
@overload
def copysign(x1: Operand, x2: Operand) -> Matrix:
    """The magnitude of `x1` with the sign of `x2`."""

@overload
def fmod(x1: float, x2: float) -> float: ...
@overload
def fmod(x1: Operand, x2: Operand) -> Matrix:
    """The remainder with the sign of `x1`."""

@overload
def sinh(x: float) -> float: ...
@overload
def sinh(x: ArrayLike) -> Matrix:
    """The hyperbolic sine."""

@overload
def cosh(x: float) -> float: ...
@overload
def cosh(x: ArrayLike) -> Matrix:
    """The hyperbolic cosine."""

@overload
def expm1(x: float) -> float: ...
@overload
def expm1(x: ArrayLike) -> Matrix:
    """`exp(x) - 1`, with all its digits near 0."""

@overload
def log1p(x: float) -> float: ...
@overload
def log1p(x: ArrayLike) -> Matrix:
    """`log(1 + x)`, with all its digits near 0."""

@overload
def sinc(x: float) -> float: ...
@overload
def sinc(x: ArrayLike) -> Matrix:
    """`sin(pi * x) / (pi * x)`, and 1 at 0."""

@overload
def nan_to_num(
    x: float, *, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None
) -> float: ...
@overload
def nan_to_num(
    x: ArrayLike, *, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Matrix:
    """A copy with numbers for NaN and the infinities: by default 0, and float32's extremes."""

class finfo:
    """The limits of float32, which every float `dtype` means here."""

    def __init__(self, dtype: DType) -> None: ...
    @property
    def eps(self) -> float:
        """The step from 1 to the next number."""
    @property
    def tiny(self) -> float:
        """The smallest positive number with all its digits."""
    @property
    def max(self) -> float:
        """The largest number."""
    @property
    def min(self) -> float:
        """The most negative number."""

@overload
def real(val: complex) -> float: ...
@overload
def real(val: ArrayLike | ComplexMatrix) -> Matrix:
    """The real part, of a result of `eig` or `roots` too."""

@overload
def imag(val: complex) -> float: ...
@overload
def imag(val: ArrayLike | ComplexMatrix) -> Matrix:
    """The imaginary part."""

@overload
def angle(z: complex, deg: bool = False) -> float: ...
@overload
def angle(z: ArrayLike | ComplexMatrix, deg: bool = False) -> Matrix:
    """The angle in the complex plane, in radians or with `deg` in degrees."""
