"""The Matrix in Python: an array('f'), and the steps by which it is read."""

from array import array

from ... import _hooks
from ..._loading import lazy
from .storage import count_entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Shape = tuple[int, ...]


def _own_data(a: "Matrix") -> "Any":
    return a._array


def _data_with_care(a: "Matrix") -> "Any":
    if _hooks.recorder:
        _hooks.recorder("data", a)
    return a._array if a.base is None else _hooks.data(a)


def _operator(name: str) -> "Any":
    return lambda self, other: _hooks.method(name)(self, other, None)


def _forms(name: str) -> "Any":
    """An operator, its reflection, and its form in place."""

    def in_place(self: "Matrix", other: "Any") -> "Matrix":
        return _hooks.method(name)(self, other, self._plain)

    return _operator(name), lambda self, other: _hooks.method(name)(other, self, None), in_place


def _multiply_in_place(self: "Any", other: "Any") -> "Any":
    return _hooks.overwrite(self._plain, self @ other)


def _equality(name: str, for_others: bool) -> "Any":
    def compare(self: "Matrix", other: "Any") -> "Any":
        is_other = other is None or isinstance(other, str)
        return for_others if is_other else _hooks.method(name)(self, other, None)

    return compare


class Matrix:
    """One or two dimensions of float32: an owner of its entries, or a view of an owner's."""

    _array: "array[float]"
    _shape: "Shape"
    # An owner sets only what differs from these, which saves a small Matrix a quarter of its size.
    _view_steps: "tuple[int, int, int] | None" = None
    _stored = 0  # how many entries a view's array must have
    _entry_kind = 0
    base: "Matrix | None" = None

    def __init__(self, values: "Any", shape: "Any" = None) -> None:
        copy = _hooks.matrix(values, shape)
        own(self, copy._array, copy._shape, copy._entry_kind)
        if _hooks.recorder:
            _hooks.recorder("allocate", self)

    @property
    def shape(self) -> "Shape":
        return self._shape

    @property
    def ndim(self) -> int:
        return len(self._shape)

    @property
    def size(self) -> int:
        return count_entries(self._shape)

    @property
    def dtype(self) -> "Any":
        return _hooks.dtype(self)

    @property
    def data(self) -> "Any":
        # No `if`: a callback runs at a branch, and could change a result that is about to be read.
        return (_data_with_care, _own_data)[(self.base is None) & (_hooks.recorder is None)](self)

    @property
    def T(self) -> "Matrix":
        offset, down, across = self._steps
        if len(self._shape) == 1:
            return self._view(self._shape, offset, down, 1)
        return self._view((self._shape[1], self._shape[0]), offset, across, down)

    @property
    def _steps(self) -> "tuple[int, int, int]":
        """The first entry's place, and the steps down and across."""
        return self._view_steps or (0, self._shape[1] if len(self._shape) == 2 else 1, 1)

    @property
    def _layout(self) -> "tuple[Any, int, int, int]":
        if len(self._array) != (self._stored or count_entries(self._shape)):
            raise ValueError("a matrix's array was resized")
        return (self._array,) + self._steps

    @property
    def _plain(self) -> "Matrix":
        """As the native core sees an instance of a subclass."""
        return self if type(self) is Matrix else self._view(self._shape, *self._steps)

    def _view(self, shape: "Shape", offset: int, down: int, across: int) -> "Matrix":
        rows, columns = (shape + (1,))[:2]
        if not rows * columns:
            offset, down, across = 0, columns, 1
        view = object.__new__(Matrix)
        view._array, view._entry_kind = self._array, self._entry_kind
        view._stored = self._stored or count_entries(self._shape)
        view._shape, view.base = shape, self if self.base is None else self.base
        view._view_steps = offset, columns if rows == 1 else down, 1 if columns == 1 else across
        return view

    def copy(self) -> "Matrix":
        return _hooks.method("__pos__")(self)

    def load(self, values: "Any") -> "Matrix":
        return _hooks.load(self._plain, values)

    def reshape(self, *sizes: "Any") -> "Matrix":
        """A view if steps can describe it, and otherwise a copy, as in numpy."""
        shape = _hooks.checked_shape(sizes[0] if len(sizes) == 1 else sizes, self.size)
        (rows, columns), (offset, down, across) = (self._shape + (1,))[:2], self._steps
        if shape[0] == rows:
            return self._view(shape, offset, down, across)
        step = down if columns == 1 else across
        if rows > 1 and down != step * columns:
            return self.copy().reshape(shape)
        return self._view(shape, offset, step * (shape + (1,))[1], step)

    def __getitem__(self, key: "Any") -> "Any":
        return lazy("_kernels.binding.indexing").read(self, key)

    def __setitem__(self, key: "Any", value: "Any") -> None:
        lazy("_kernels.binding.indexing").write(self, key, value)

    def __len__(self) -> int:
        return self._shape[0]

    def __iter__(self) -> "Iterator[Any]":
        return map(self.__getitem__, range(len(self)))

    def __reversed__(self) -> "Iterator[Any]":
        return iter(self[::-1])

    def __getattr__(self, name: str) -> "Any":
        found = None if name[0] == "_" else _hooks.method(name)
        if found is None:
            raise AttributeError("'Matrix' object has no attribute '%s'" % name)
        return lambda *args, **keywords: found(self, *args, **keywords)

    def __repr__(self) -> str:
        return _hooks.render(self)

    def __bool__(self) -> bool:
        return _hooks.truth(self)

    def __float__(self) -> "Any":
        # MicroPython asks this for `2.5 * a` too, and goes on to __rmul__ if it gets no float.
        if self.size != 1 or (_hooks.recorder and _hooks.recorder("is_listening", self)):
            return None
        return self._layout[0][self._steps[0]]

    def __pos__(self) -> "Matrix":
        return self.copy()

    def __neg__(self) -> "Matrix":
        return _hooks.method("__neg__")(self)

    def __abs__(self) -> "Matrix":
        return _hooks.method("__abs__")(self)

    def __invert__(self) -> "Matrix":
        return _hooks.invert(self)

    __add__, __radd__, __iadd__ = _operator("__add__"), _operator("__radd__"), _forms("__add__")[2]
    __sub__, __rsub__, __isub__ = _forms("__sub__")
    __mul__, __rmul__, __imul__ = _forms("__mul__")
    __truediv__, __rtruediv__, __itruediv__ = _forms("__truediv__")
    __floordiv__, __rfloordiv__, __ifloordiv__ = _forms("__floordiv__")
    __mod__, __rmod__, __imod__ = _forms("__mod__")
    __pow__, __rpow__, __ipow__ = _forms("__pow__")
    __and__, __rand__, __iand__ = _forms("__and__")
    __or__, __ror__, __ior__ = _forms("__or__")
    __xor__, __rxor__, __ixor__ = _forms("__xor__")
    __matmul__, __rmatmul__ = _forms("__matmul__")[:2]
    __imatmul__ = _multiply_in_place
    __lt__, __le__ = _operator("__lt__"), _operator("__le__")
    __gt__, __ge__ = _operator("__gt__"), _operator("__ge__")
    __eq__, __ne__ = _equality("__eq__", False), _equality("__ne__", True)
    __contains__ = _operator("__contains__")


def own(a: Matrix, data: "array[float]", shape: "Shape", entry_kind: int) -> Matrix:
    """Make `a` the owner of an array."""
    a._array, a._shape = data, shape
    if a.base is not None:  # __init__ was called on a view
        a.base, a._view_steps, a._stored = None, None, 0
    if entry_kind != a._entry_kind:
        a._entry_kind = entry_kind
    return a
