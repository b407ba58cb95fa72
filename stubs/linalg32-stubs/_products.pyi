"""Products of matrices and vectors, and the trace."""

from typing import Any

from ._matrix import Matrix
from ._types import ArrayLike, Operand

def matmul(
    a: ArrayLike,
    b: ArrayLike,
    out: Matrix | None = None,
    transpose_a: bool = False,
    transpose_b: bool = False,
) -> Matrix | Any:
    """The product, with no copy made for a transpose. Two vectors give a float, or fill an `out` of
    one entry.
    """

def dot(a: Operand, b: Operand, out: Matrix | None = None) -> Any:
    """As `matmul`; a number on either side scales the other."""

def outer(a: ArrayLike, b: ArrayLike, out: Matrix | None = None) -> Matrix:
    """Each entry of `a` times each entry of `b`."""

def cross(a: ArrayLike, b: ArrayLike, out: Matrix | None = None) -> Matrix:
    """The cross product of two 3-vectors, or of each row of three."""

def kron(a: ArrayLike, b: ArrayLike) -> Matrix:
    """The Kronecker product: for each entry of `a`, a block of that entry times `b`."""

def trace(a: ArrayLike, offset: int = 0) -> float:
    """The sum of the diagonal that lies `offset` above the main one."""
