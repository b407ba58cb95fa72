"""numpy's other ways to pick and arrange entries."""

from typing import Any, Literal, overload

from .._matrix import Matrix
from .._types import ArrayLike, DType, Operand, Shape

def isscalar(element: object) -> bool:
    """Whether it is a number or a string."""

def shape(a: Operand) -> tuple[int, ...]:
    """The shape; of a number, `()`."""

def ndim(a: Operand) -> int:
    """How many dimensions; of a number, 0."""

def size(a: Operand, axis: int | None = None) -> int:
    """How many entries, in all or along an axis."""

def atleast_1d(a: Operand) -> Matrix:
    """A number becomes a vector."""

def atleast_2d(a: Operand) -> Matrix:
    """A number or a vector becomes a row."""

def expand_dims(a: ArrayLike, axis: int) -> Matrix:
    """A view of a vector as a row, or with axis 1 as a column."""

def flipud(m: ArrayLike) -> Matrix:
    """A view with the rows reversed."""

def fliplr(m: ArrayLike) -> Matrix:
    """A view with the columns reversed."""

def diag(v: ArrayLike, k: int = 0) -> Matrix:
    """A matrix with a vector on its `k`-th diagonal, or a view of that diagonal of a matrix."""

def fill_diagonal(a: Matrix, val: Operand) -> None:
    """Overwrites the main diagonal with a number, or with one for each of its entries."""

def tri(N: int, M: int | None = None, k: int = 0, dtype: DType | None = None) -> Matrix:
    """Ones on and below the `k`-th diagonal."""

def append(arr: Operand, values: Operand, axis: int | None = None) -> Matrix:
    """A copy with more entries at the end of an axis; with `None`, all in one vector."""

@overload
def take(a: ArrayLike, indices: int, axis: int | None = None) -> Any: ...
@overload
def take(a: ArrayLike, indices: ArrayLike, axis: int | None = None) -> Matrix:
    """A copy of the entries at these indices along an axis, or row by row."""

def delete(arr: ArrayLike, obj: int | slice | ArrayLike, axis: int | None = None) -> Matrix:
    """A copy without the entries that an index chooses along an axis, or row by row."""

def repeat(a: Operand, repeats: int, axis: int | None = None) -> Matrix:
    """Each entry so many times over, along an axis or row by row."""

def tile(A: Operand, reps: Shape) -> Matrix:
    """The whole of `A` so many times across, or with a pair, down and across."""

def meshgrid(
    x: ArrayLike, y: ArrayLike, indexing: Literal["xy", "ij"] = "xy"
) -> tuple[Matrix, Matrix]:
    """The two coordinates of each point of a grid. `x` runs across, or with `"ij"` down."""

@overload
def count_nonzero(a: ArrayLike, axis: None = None) -> int: ...
@overload
def count_nonzero(a: ArrayLike, axis: int | None = None) -> Matrix | Any:
    """How many entries are not zero."""

def flatnonzero(a: ArrayLike) -> Matrix:
    """The places, counted row by row, of the entries that are not zero."""

def argwhere(a: ArrayLike) -> Matrix:
    """A row of indices for each entry that is not zero."""

def ix_(rows: ArrayLike, columns: ArrayLike) -> tuple[Matrix, Matrix]:
    """An index for the block where these rows and columns cross."""

def diag_indices(n: int) -> tuple[Matrix, Matrix]:
    """An index for the diagonal of an n×n matrix."""

def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Matrix, ...]:
    """An index for the entries on and below the `k`-th diagonal of an n×m matrix."""

def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Matrix, ...]:
    """An index for the entries on and above the `k`-th diagonal of an n×m matrix."""

def insert(arr: ArrayLike, obj: int, values: Operand, axis: int | None = None) -> Matrix:
    """A copy with more entries, rows or columns before the one place `obj`."""

def array_split(
    ary: ArrayLike, indices_or_sections: int | ArrayLike, axis: int = 0
) -> list[Matrix]:
    """Views of the parts between these indices, or of so many parts of nearly equal size."""

def split(ary: ArrayLike, indices_or_sections: int | ArrayLike, axis: int = 0) -> list[Matrix]:
    """As `array_split`, but sections must be equal."""
