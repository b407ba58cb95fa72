"""The Matrix type, and the ways in which users' values become one."""

import gc
from array import array

from ._backend import binding
from ._errors import error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Shape = tuple[int, ...]

NUMBER = (float, int, bool)  # in MicroPython a bool is no int
# Operations of the elementwise kernel; the same numbers are in native/elementwise.c.
ADD, MULTIPLY, DIVIDE, MAXIMUM, ROOT = range(5)
# (a, b, out, operation, factor): in a sum, b counts `factor` times.
elementwise = binding.kernel("elementwise")
_loaded: "dict[str, Any]" = {}


def check(status: int, name: str, *shown: "Any") -> None:
    """Raise what a kernel's status stands for; `shown` are named if shapes do not match."""
    if status:
        raise error(status, name, shown)


def lazy(name: str) -> "Any":
    """A module that loads on first use; an import statement costs thousands of cycles each time."""
    if name not in _loaded:
        gc.collect()  # or the code lands above the garbage, and splits the heap for good
        _loaded[name] = __import__("linalg32." + name, None, None, ["__name__"])
    return _loaded[name]


class _Unloaded:
    """Stands in for a module until its first use, after which no call lies in between."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> "Any":
        module = globals()[self._name] = lazy(self._name)
        return getattr(module, attribute)


_arithmetic, _convert, _indexing = map(_Unloaded, ("_arithmetic", "_convert", "_indexing"))


class Matrix:
    """One or two dimensions of float32, row by row in `data`."""

    data: "array[float]"
    shape: "Shape"

    def __init__(self, values: "Any", shape: "Any" = None) -> None:
        copy = matrix(values, shape)
        self.data, self.shape = copy.data, copy.shape

    @property
    def T(self) -> "Matrix":
        return _arithmetic.transpose(self)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return len(self.data)

    def copy(self) -> "Matrix":
        return allocate(self.shape).load(self)

    def reshape(self, *shape: "Any") -> "Matrix":
        return view(self.data, shape[0] if len(shape) == 1 else shape)

    def tolist(self) -> "list[Any]":
        return _indexing.to_list(self)

    def load(self, values: "Any") -> "Matrix":
        return self if not fill(self, values) else _convert.load(self, values)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> "Iterator[Any]":
        return _indexing.iterate(self)

    def __getitem__(self, key: "Any") -> "Any":
        return _indexing.read(self, key)

    def __setitem__(self, key: "Any", value: "Any") -> None:
        _indexing.write(self, key, value)

    def __repr__(self) -> str:
        return lazy("_printing").render(self)

    def __neg__(self) -> "Matrix":
        return _arithmetic.multiply(self, -1)

    def __add__(self, other: "Any") -> "Matrix":
        return _arithmetic.add(self, other)

    def __sub__(self, other: "Any") -> "Matrix":
        return _arithmetic.subtract(self, other)

    def __mul__(self, other: "Any") -> "Matrix":
        return _arithmetic.multiply(self, other)

    def __truediv__(self, other: "Any") -> "Matrix":
        return _arithmetic.divide(self, other)

    def __matmul__(self, other: "Any") -> "Any":
        return _arithmetic.matmul(self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: "Any") -> "Matrix":
        return _arithmetic.subtract(other, self)

    def __rtruediv__(self, other: "Any") -> "Matrix":
        return _arithmetic.divide(other, self)

    def __rmatmul__(self, other: "Any") -> "Any":
        return _arithmetic.matmul(other, self)

    # These try the kernel first, so that they work under heap_lock with nothing else loaded.
    def __iadd__(self, other: "Any") -> "Matrix":
        refused = elementwise(self, other, self, ADD, 1)
        return _arithmetic.add(self, other, self) if refused else self

    def __isub__(self, other: "Any") -> "Matrix":
        refused = elementwise(self, other, self, ADD, -1)
        return _arithmetic.subtract(self, other, self) if refused else self

    def __imul__(self, other: "Any") -> "Matrix":
        refused = elementwise(self, other, self, MULTIPLY, 1)
        return _arithmetic.multiply(self, other, self) if refused else self

    def __itruediv__(self, other: "Any") -> "Matrix":
        refused = elementwise(self, other, self, DIVIDE, 1)
        return _arithmetic.divide(self, other, self) if refused else self


def matrix(values: "Any", shape: "Any" = None) -> Matrix:
    """A copy of nested lists or tuples, a Matrix, an array, or a ulab or numpy array."""
    if isinstance(values, Matrix):
        own = values.shape
    else:
        values, own = _convert.inspect(values)
    result = allocate(own).load(values)
    return result if shape is None else view(result.data, shape)


def as_matrix(values: "Any") -> Matrix:
    """`values` itself if it is a Matrix, else a copy."""
    return values if isinstance(values, Matrix) else matrix(values)


def zeros(shape: "Any") -> Matrix:
    return allocate(shape)


def view(buffer: "array[float]", shape: "Any") -> Matrix:
    """A Matrix that shares an array('f')."""
    result = binding.wrap(buffer, shape)
    return result if isinstance(result, Matrix) else _convert.view(buffer, shape)


def _check_shape(shape: "Any") -> "Shape":
    return _convert.checked_shape(shape)


if not TYPE_CHECKING:
    Matrix = binding.matrix_type(Matrix, matrix, _check_shape)

# allocate(shape) is zeros with no Python frame.
allocate = binding.allocate
# fill(out, values) -> status: lists, tuples or any array into `out`, by value, allocating nothing.
fill = binding.fill
