"""What the functions take. These names exist for type checkers only."""

from collections.abc import Callable, Sequence
from types import EllipsisType
from typing import Any, Literal, Protocol, TypeAlias

from ._matrix import Matrix

class _ForeignArray(Protocol):
    """One of numpy's or ulab's."""

    @property
    def dtype(self) -> Any: ...
    def tolist(self) -> Any: ...

_Row: TypeAlias = Sequence[float] | _ForeignArray
_AxisIndex: TypeAlias = int | slice | EllipsisType | ArrayLike | None

# One Sequence for both depths, or mypy takes [[1, 0], [0.5, 1]] for a list of objects.
ArrayLike: TypeAlias = Matrix | _ForeignArray | Sequence[float | _Row]
# It still does if such a list has a name of its own.
Values: TypeAlias = ArrayLike | list[object]
Operand: TypeAlias = float | ArrayLike
Shape: TypeAlias = int | Sequence[int]
Index: TypeAlias = _AxisIndex | tuple[_AxisIndex, ...]
# float, int and bool are such callables, and so is float32.
DType: TypeAlias = (
    Callable[[float], float] | Literal["f", "f4", "f8", "float", "float32", "float64"]
)
