"""The Matrix type, and the ways in which users' values become one."""

import gc
from array import array

from ._backend import binding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Shape = tuple[int, ...]

NUMBER = (int, float, bool)  # in MicroPython a bool is no int
_loaded: "dict[str, Any]" = {}


def check(status: int, name: str, *shown: "Any") -> None:
    """Raise what a kernel's status stands for; `shown` are named if shapes do not match."""
    if status:
        raise lazy("_errors").error(status, name, shown)


def lazy(name: str) -> "Any":
    """A module that loads on first use; an import statement costs thousands of cycles each time."""
    if name not in _loaded:
        gc.collect()  # or the code lands above the garbage, and splits the heap for good
        _loaded[name] = __import__("linalg32." + name, None, None, ["__name__"])
    return _loaded[name]


class Matrix:
    """One or two dimensions of float32, row by row in `data`."""

    data: "array[float]"
    shape: "Shape"

    def __init__(self, values: "Any", shape: "Any" = None) -> None:
        copy = matrix(values, shape)
        self.data, self.shape = copy.data, copy.shape

    @property
    def T(self) -> "Matrix":
        return lazy("_arithmetic").transpose(self)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return len(self.data)

    def copy(self) -> "Matrix":
        return matrix(self)

    def reshape(self, *shape: "Any") -> "Matrix":
        return view(self.data, shape[0] if len(shape) == 1 else shape)

    def tolist(self) -> "list[Any]":
        return lazy("_indexing").to_list(self)

    def load(self, values: "Any") -> "Matrix":
        return self if not fill(self, values) else lazy("_convert").load(self, values)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> "Iterator[Any]":
        return lazy("_indexing").iterate(self)

    def __getitem__(self, key: "Any") -> "Any":
        return lazy("_indexing").read(self, key)

    def __setitem__(self, key: "Any", value: "Any") -> None:
        lazy("_indexing").write(self, key, value)

    def __repr__(self) -> str:
        return lazy("_printing").render(self)

    def __neg__(self) -> "Matrix":
        return lazy("_arithmetic").multiply(self, -1)

    def __add__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").add(self, other)

    def __sub__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").subtract(self, other)

    def __mul__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").multiply(self, other)

    def __truediv__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").divide(self, other)

    def __matmul__(self, other: "Any") -> "Any":
        return lazy("_arithmetic").matmul(self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").subtract(other, self)

    def __rtruediv__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").divide(other, self)

    def __rmatmul__(self, other: "Any") -> "Any":
        return lazy("_arithmetic").matmul(other, self)

    def __iadd__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").add(self, other, self)

    def __isub__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").subtract(self, other, self)

    def __imul__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").multiply(self, other, self)

    def __itruediv__(self, other: "Any") -> "Matrix":
        return lazy("_arithmetic").divide(self, other, self)


def matrix(values: "Any", shape: "Any" = None) -> Matrix:
    """A copy of nested lists or tuples, a Matrix, an array, or a ulab or numpy array."""
    if isinstance(values, Matrix):
        own = values.shape
    else:
        values, own = lazy("_convert").inspect(values)
    result = allocate(own).load(values)
    return result if shape is None else view(result.data, shape)


def as_matrix(values: "Any") -> Matrix:
    """`values` itself if it is a Matrix, else a copy."""
    return values if isinstance(values, Matrix) else matrix(values)


def zeros(shape: "Any") -> Matrix:
    return allocate(shape)


def view(buffer: "array[float]", shape: "Any") -> Matrix:
    """A Matrix that shares an array('f')."""
    return lazy("_convert").view(buffer, shape)


def _check_shape(shape: "Any") -> "Shape":
    return lazy("_convert").checked_shape(shape)


if not TYPE_CHECKING:
    Matrix = binding.matrix_type(Matrix, matrix, _check_shape)

# allocate(shape) is zeros with no Python frame.
allocate = binding.allocate
# fill(out, values) -> status: lists, tuples or any array into `out`, by value, allocating nothing.
fill = binding.fill
