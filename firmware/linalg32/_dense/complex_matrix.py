"""The complex results of eig, eigvals and roots."""

import linalg32 as la

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .._functions import Matrix, Shape


class ComplexMatrix:
    """Two Matrices of one shape, `real` and `imag`. An entry reads as a Python complex."""

    def __init__(self, real: "Matrix", imag: "Matrix") -> None:
        self.real = real
        self.imag = imag

    @property
    def shape(self) -> "Shape":
        """That of each part."""
        return self.real.shape

    @property
    def ndim(self) -> int:
        """1 or 2."""
        return self.real.ndim

    @property
    def size(self) -> int:
        """How many entries there are."""
        return self.real.size

    @property
    def T(self) -> "ComplexMatrix":
        """The transpose, as a view."""
        return ComplexMatrix(self.real.T, self.imag.T)

    def conj(self) -> "ComplexMatrix":
        """The conjugate, as a copy."""
        return ComplexMatrix(self.real.copy(), -self.imag)

    def tolist(self) -> "list[Any]":
        """Lists of Python complex numbers."""
        return [row.tolist() for row in self] if self.ndim == 2 else list(self)

    def __len__(self) -> int:
        return len(self.real)

    def __getitem__(self, key: "Any") -> "Any":
        real, imag = self.real[key], self.imag[key]
        return complex(real, imag) if isinstance(real, float) else ComplexMatrix(real, imag)

    def __iter__(self) -> "Iterator[Any]":
        return (self[i] for i in range(len(self)))

    def __abs__(self) -> "Matrix":
        return la.hypot(self.real, self.imag)

    def __eq__(self, other: "Any") -> "Any":
        """A mask, as for a Matrix. Python's own answer would be False, whatever the entries."""
        is_complex = isinstance(other, (ComplexMatrix, complex))
        real, imag = (other.real, other.imag) if is_complex else (other, 0)
        return la.logical_and(la.equal(self.real, real), la.equal(self.imag, imag))

    def __ne__(self, other: "Any") -> "Any":
        return la.logical_not(self.__eq__(other))

    def __repr__(self) -> str:
        return "ComplexMatrix(real=%r,\n              imag=%r)" % (self.real, self.imag)
