"""The same entries in other places, and running sums."""

from collections.abc import Iterable, Sequence
from typing import Any, overload

from ._matrix import Matrix
from ._types import ArrayLike, Operand, Shape

def reshape(a: ArrayLike, shape: Shape) -> Matrix:
    """Another shape over the same entries, or a copy if their layout does not allow that. One size
    may be -1.
    """

def ravel(a: ArrayLike) -> Matrix:
    """The entries row by row: a view if they lie that way, else a copy."""

def squeeze(a: ArrayLike) -> Matrix | Any:
    """A view without the axes of size 1; of a single entry, that number."""

@overload
def transpose(a: ArrayLike, out: Matrix | None = None) -> Matrix: ...
@overload
def transpose(a: ArrayLike, axes: Sequence[int] | None) -> Matrix:
    """A view with rows for columns; with `out`, a copy there. numpy's `axes` works in place of
    `out`.
    """

def diagonal(a: ArrayLike, offset: int = 0) -> Matrix:
    """A view of the diagonal that lies `offset` above the main one."""

def flip(a: ArrayLike, axis: int | None = None) -> Matrix:
    """A view in reverse order along an axis, or along both."""

def concatenate(
    arrays: Iterable[ArrayLike], axis: int | None = 0, out: Matrix | None = None
) -> Matrix:
    """The arrays one after another along an axis; with `None`, all their entries in one vector."""

def stack(arrays: Iterable[ArrayLike], axis: int = 0, out: Matrix | None = None) -> Matrix:
    """Vectors as the rows of a matrix, or with axis 1 as its columns."""

def vstack(arrays: Iterable[Operand]) -> Matrix:
    """One above another; a vector is a row."""

def hstack(arrays: Iterable[Operand]) -> Matrix:
    """Side by side; vectors give a vector."""

def column_stack(arrays: Iterable[Operand]) -> Matrix:
    """Side by side; a vector is a column."""

def block(arrays: ArrayLike | Sequence[Operand | Sequence[Operand]]) -> Matrix:
    """One matrix from a list of blocks, or from a list of such lists."""

def copy_block(source: ArrayLike, out: Matrix, row: int = 0, col: int = 0) -> Matrix:
    """Copies `source` into `out`, with its corner at `row` and `col`. A vector goes in as a row."""

def roll(a: ArrayLike, shift: int, axis: int | None = None) -> Matrix:
    """The entries moved on by `shift` along an axis, or row by row; the last come round."""

def tril(a: ArrayLike, k: int = 0) -> Matrix:
    """A copy with zeros above the `k`-th diagonal."""

def triu(a: ArrayLike, k: int = 0) -> Matrix:
    """A copy with zeros below the `k`-th diagonal."""

def sort(a: ArrayLike, axis: int | None = -1, kind: str | None = None) -> Matrix:
    """A copy sorted upward along an axis; with `None`, all entries. Every `kind` is stable."""

def argsort(a: ArrayLike, axis: int | None = -1, kind: str | None = None) -> Matrix:
    """The indices that would sort `a`. Equal entries keep their order."""

def nonzero(a: ArrayLike) -> tuple[Matrix, ...]:
    """For each axis, the indices of the entries that are not zero."""

def diff(a: ArrayLike, n: int = 1, axis: int = -1) -> Matrix:
    """Each entry less the one before it along an axis, `n` times over."""

def cumsum(a: ArrayLike, axis: int | None = None, out: Matrix | None = None) -> Matrix:
    """Running sums along an axis, or of all entries row by row."""

def cumprod(a: ArrayLike, axis: int | None = None, out: Matrix | None = None) -> Matrix:
    """Running products along an axis, or of all entries row by row."""
