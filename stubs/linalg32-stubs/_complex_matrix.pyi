"""The results of eig, eigvals and roots."""

from collections.abc import Iterator
from typing import Any, overload

from ._matrix import Matrix
from ._types import Index

class ComplexMatrix:
    """Two Matrices of one shape. An entry reads as a Python `complex`, and a part as a
    ComplexMatrix.
    """

    @property
    def real(self) -> Matrix:
        """The real parts."""
    @property
    def imag(self) -> Matrix:
        """The imaginary parts."""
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
    def T(self) -> ComplexMatrix:
        """The transpose, as a view."""
    def conj(self) -> ComplexMatrix:
        """The conjugate, as a copy."""
    def tolist(self) -> list[Any]:
        """Lists of Python complex numbers."""
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, key: tuple[int, int], /) -> complex: ...
    @overload
    def __getitem__(self, key: int, /) -> Any: ...
    @overload
    def __getitem__(self, key: Index, /) -> ComplexMatrix: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __abs__(self) -> Matrix: ...
    def __eq__(self, other: object, /) -> Matrix: ...  # type: ignore[override]
    def __ne__(self, other: object, /) -> Matrix: ...  # type: ignore[override]
