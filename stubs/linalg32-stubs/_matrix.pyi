"""The Matrix."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Literal, Self, overload

from ._types import ArrayLike, DType, Index, Operand, Shape

class Matrix:
    """One or two dimensions of float32: the owner of its entries, or a view of another's. Calling
    it is the same as `matrix`.
    """

    def __init__(self, values: ArrayLike, shape: Shape | None = None) -> None: ...
    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each dimension."""
    @property
    def ndim(self) -> int:
        """How many dimensions: 1 or 2."""
    @property
    def size(self) -> int:
        """How many entries."""
    @property
    def dtype(self) -> Callable[[float], float]:
        """`float32`, `int` or `bool`: how the entries are read."""
    @property
    def base(self) -> Matrix | None:
        """The owner of a view's entries; `None` for an owner."""
    @property
    def data(self) -> array[float] | memoryview[float]:
        """An owner's `array('f')`. Write to it freely, but do not resize it. A view gives a
        `memoryview`, or `TypeError` if it has gaps or another order.
        """
    @property
    def T(self) -> Matrix:
        """The transpose, as a view."""
    def transpose(self, *axes: int | Sequence[int] | None) -> Matrix:
        """The same as `.T`, or with numpy's axes."""
    def copy(self) -> Matrix:
        """A copy that owns its entries."""
    def flatten(self) -> Matrix:
        """A copy of the entries, row by row."""
    def tolist(self) -> list[Any]:
        """A list of numbers, or a list of rows."""
    def item(self, *index: int) -> float:
        """The only entry, or the one at this index."""
    def astype(self, dtype: DType) -> Matrix:
        """A copy as `float`, `int` or `bool`. `int` drops the fraction."""
    @overload
    def reshape(self, shape: Shape, /) -> Matrix: ...
    @overload
    def reshape(self, rows: int, columns: int, /) -> Matrix:
        """Another shape over the same entries, or a copy if their layout does not allow that. One
        size may be -1.
        """
    def load(self, values: ArrayLike, /) -> Self:
        """Overwrites the entries, from rows or from one flat sequence, and returns the Matrix."""
    def fill(self, value: float) -> None:
        """Overwrites every entry."""
    def sort(self, axis: int = -1) -> None:
        """Sorts upward along an axis, in place."""
    def ravel(self) -> Matrix:
        """The entries row by row: a view if they lie that way, else a copy."""
    def squeeze(self) -> Matrix | Any:
        """A view without the axes of size 1; of a single entry, that number."""
    def diagonal(self, offset: int = 0) -> Matrix:
        """A view of the diagonal that lies `offset` above the main one."""
    def trace(self, offset: int = 0) -> float:
        """The sum of the diagonal that lies `offset` above the main one."""
    def dot(self, b: Operand, out: Matrix | None = None) -> Any:
        """As `matmul`; a number on either side scales the other."""
    def argsort(self, axis: int | None = -1, kind: str | None = None) -> Matrix:
        """The indices that would sort `a`. Equal entries keep their order."""
    def nonzero(self) -> tuple[Matrix, ...]:
        """For each axis, the indices of the entries that are not zero."""
    def cumsum(self, axis: int | None = None, out: Matrix | None = None) -> Matrix:
        """Running sums along an axis, or of all entries row by row."""
    def cumprod(self, axis: int | None = None, out: Matrix | None = None) -> Matrix:
        """Running products along an axis, or of all entries row by row."""
    def round(self, decimals: int = 0, out: Matrix | None = None) -> Matrix:
        """To so many decimal places; a half goes to the even neighbour."""
    def clip(
        self,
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
    def sum(
        self,
        axis: None = None,
        out: None = None,
        keepdims: Literal[False] = False,
        *,
        dtype: DType | None = None,
    ) -> float: ...
    @overload
    def sum(
        self,
        axis: int | None = None,
        out: Matrix | None = None,
        keepdims: bool = False,
        *,
        dtype: DType | None = None,
    ) -> Matrix | Any:
        """The sum along an axis, or of all entries."""
    @overload
    def prod(
        self,
        axis: None = None,
        out: None = None,
        keepdims: Literal[False] = False,
        *,
        dtype: DType | None = None,
    ) -> float: ...
    @overload
    def prod(
        self,
        axis: int | None = None,
        out: Matrix | None = None,
        keepdims: bool = False,
        *,
        dtype: DType | None = None,
    ) -> Matrix | Any:
        """The product along an axis, or of all entries."""
    @overload
    def mean(
        self,
        axis: None = None,
        out: None = None,
        keepdims: Literal[False] = False,
        *,
        dtype: DType | None = None,
    ) -> float: ...
    @overload
    def mean(
        self,
        axis: int | None = None,
        out: Matrix | None = None,
        keepdims: bool = False,
        *,
        dtype: DType | None = None,
    ) -> Matrix | Any:
        """The mean along an axis, or of all entries."""
    @overload
    def var(
        self,
        axis: None = None,
        out: None = None,
        keepdims: Literal[False] = False,
        ddof: int = 0,
        *,
        dtype: DType | None = None,
    ) -> float: ...
    @overload
    def var(
        self,
        axis: int | None = None,
        out: Matrix | None = None,
        keepdims: bool = False,
        ddof: int = 0,
        *,
        dtype: DType | None = None,
    ) -> Matrix | Any:
        """The sum of squared distances from the mean, over the count less `ddof`."""
    @overload
    def std(
        self,
        axis: None = None,
        out: None = None,
        keepdims: Literal[False] = False,
        ddof: int = 0,
        *,
        dtype: DType | None = None,
    ) -> float: ...
    @overload
    def std(
        self,
        axis: int | None = None,
        out: Matrix | None = None,
        keepdims: bool = False,
        ddof: int = 0,
        *,
        dtype: DType | None = None,
    ) -> Matrix | Any:
        """The square root of `var`."""
    @overload
    def min(
        self, axis: None = None, out: None = None, keepdims: Literal[False] = False
    ) -> float: ...
    @overload
    def min(
        self, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
    ) -> Matrix | Any:
        """The smallest entry along an axis, or of all."""
    @overload
    def max(
        self, axis: None = None, out: None = None, keepdims: Literal[False] = False
    ) -> float: ...
    @overload
    def max(
        self, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
    ) -> Matrix | Any:
        """The largest entry along an axis, or of all."""
    @overload
    def argmin(
        self, axis: None = None, out: None = None, keepdims: Literal[False] = False
    ) -> int: ...
    @overload
    def argmin(
        self, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
    ) -> Matrix | Any:
        """The first place of the smallest entry along an axis, or row by row."""
    @overload
    def argmax(
        self, axis: None = None, out: None = None, keepdims: Literal[False] = False
    ) -> int: ...
    @overload
    def argmax(
        self, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
    ) -> Matrix | Any:
        """The first place of the largest entry along an axis, or row by row."""
    @overload
    def any(
        self, axis: None = None, out: None = None, keepdims: Literal[False] = False
    ) -> bool: ...
    @overload
    def any(
        self, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
    ) -> Matrix | Any:
        """Whether some entry is not zero."""
    @overload
    def all(
        self, axis: None = None, out: None = None, keepdims: Literal[False] = False
    ) -> bool: ...
    @overload
    def all(
        self, axis: int | None = None, out: Matrix | None = None, keepdims: bool = False
    ) -> Matrix | Any:
        """Whether no entry is zero."""
    # One integer gives a row of a matrix, and a number of a vector.
    @overload
    def __getitem__(self, key: int, /) -> Any: ...
    @overload
    def __getitem__(self, key: tuple[int, int], /) -> float: ...
    @overload
    def __getitem__(self, key: Index, /) -> Matrix: ...
    def __setitem__(self, key: Index, value: Operand, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __reversed__(self) -> Iterator[Any]: ...
    def __contains__(self, value: object, /) -> bool: ...
    def __bool__(self) -> bool: ...
    def __float__(self) -> float: ...
    def __add__(self, other: Operand, /) -> Matrix: ...
    def __radd__(self, other: Operand, /) -> Matrix: ...
    def __iadd__(self, other: Operand, /) -> Self: ...
    def __sub__(self, other: Operand, /) -> Matrix: ...
    def __rsub__(self, other: Operand, /) -> Matrix: ...
    def __isub__(self, other: Operand, /) -> Self: ...
    def __mul__(self, other: Operand, /) -> Matrix: ...
    def __rmul__(self, other: Operand, /) -> Matrix: ...
    def __imul__(self, other: Operand, /) -> Self: ...
    def __truediv__(self, other: Operand, /) -> Matrix: ...
    def __rtruediv__(self, other: Operand, /) -> Matrix: ...
    def __itruediv__(self, other: Operand, /) -> Self: ...
    def __floordiv__(self, other: Operand, /) -> Matrix: ...
    def __rfloordiv__(self, other: Operand, /) -> Matrix: ...
    def __ifloordiv__(self, other: Operand, /) -> Self: ...
    def __mod__(self, other: Operand, /) -> Matrix: ...
    def __rmod__(self, other: Operand, /) -> Matrix: ...
    def __imod__(self, other: Operand, /) -> Self: ...
    def __pow__(self, other: Operand, /) -> Matrix: ...
    def __rpow__(self, other: Operand, /) -> Matrix: ...
    def __ipow__(self, other: Operand, /) -> Self: ...
    def __and__(self, other: Operand, /) -> Matrix: ...
    def __rand__(self, other: Operand, /) -> Matrix: ...
    def __iand__(self, other: Operand, /) -> Self: ...
    def __or__(self, other: Operand, /) -> Matrix: ...
    def __ror__(self, other: Operand, /) -> Matrix: ...
    def __ior__(self, other: Operand, /) -> Self: ...
    def __xor__(self, other: Operand, /) -> Matrix: ...
    def __rxor__(self, other: Operand, /) -> Matrix: ...
    def __ixor__(self, other: Operand, /) -> Self: ...
    # Two vectors give a float, and the types do not say how many dimensions a Matrix has.
    def __matmul__(self, other: ArrayLike, /) -> Matrix | Any: ...
    def __rmatmul__(self, other: ArrayLike, /) -> Matrix | Any: ...
    def __imatmul__(self, other: ArrayLike, /) -> Self: ...
    def __lt__(self, other: Operand, /) -> Matrix: ...
    def __le__(self, other: Operand, /) -> Matrix: ...
    def __gt__(self, other: Operand, /) -> Matrix: ...
    def __ge__(self, other: Operand, /) -> Matrix: ...
    def __eq__(self, other: object, /) -> Matrix: ...  # type: ignore[override]
    def __ne__(self, other: object, /) -> Matrix: ...  # type: ignore[override]
    def __pos__(self) -> Matrix: ...
    def __neg__(self) -> Matrix: ...
    def __abs__(self) -> Matrix: ...
    def __invert__(self) -> Matrix: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
