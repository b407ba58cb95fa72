"""Users' values and shapes: making a Matrix of them, or saying what is wrong with them."""

from array import array as plain_array

from .. import _hooks
from .._backend import binding
from .._choices.entry_kind import MASK, REAL
from .._errors import check, error
from .._functions import NUMBER, Matrix, allocate, float32
from .._loading import lazy
from .._statuses import EMPTY, MAX_ENTRIES, OPERAND, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._functions import Shape

_LISTS = (list, tuple)
_ROWS = (list, tuple, plain_array, memoryview, Matrix)
_DTYPES = (float32, bool, int)  # by entry kind


def dtype(a: Matrix) -> "Any":
    return _DTYPES[a._entry_kind]


def entry_kind(dtype: "Any") -> int:
    """The kind of entries that a `dtype` argument asks for."""
    if dtype is float or dtype is None:
        return REAL
    if dtype in _DTYPES:
        return _DTYPES.index(dtype)
    if dtype in ("f", "f4", "f8", "float", "float32", "float64"):
        return REAL
    raise TypeError("a Matrix holds float32, so dtype is float, int or bool, not %r" % (dtype,))


def require_real(dtype: "Any", name: str) -> None:
    if entry_kind(dtype) != REAL:
        raise TypeError("%s: dtype is a float, not %r" % (name, dtype))


def array(values: "Any", dtype: "Any" = None) -> Matrix:
    """A copy of nested lists or tuples, a range, a Matrix, an array, or a ulab or numpy array."""
    try:
        result = binding.copy(values)
    except ValueError:
        if not isinstance(values, _LISTS) or values:
            raise
        result = allocate(0)  # which numpy programs append to
    return result if dtype is None else _as_type(result, dtype)


def _as_type(own: Matrix, dtype: "Any") -> Matrix:
    """As `astype` for a new Matrix, with no second copy of floats."""
    return own if entry_kind(dtype) == own._entry_kind == REAL else own.astype(dtype)


def copy(a: "Any") -> Matrix:
    """A copy that owns its entries."""
    return binding.copy(a)


def asarray(values: "Any", dtype: "Any" = None) -> Matrix:
    """`values` itself if it is a Matrix of that kind, else a copy."""
    if isinstance(values, Matrix) and (dtype is None or entry_kind(dtype) == values._entry_kind):
        return values
    result = binding.copy(values)
    return result if dtype is None else _as_type(result, dtype)


def matrix(values: "Any", shape: "Any" = None) -> Matrix:
    """As `array`, and then in `shape` if that is given."""
    result = binding.copy(values)
    return result if shape is None else view(result.data, shape)


def view(buffer: "Any", shape: "Any") -> Matrix:
    """A Matrix that shares an array('f')."""
    is_array = isinstance(buffer, plain_array)
    result = binding.wrap(buffer, checked_shape(shape, len(buffer))) if is_array else OPERAND
    if not isinstance(result, Matrix):
        raise TypeError("view needs an array('f'); matrix() copies from other kinds")
    if _hooks.recorder:
        _hooks.recorder("allocate", result, False)
    return result


def checked_shape(shape: "Any", entries: "int | None" = None) -> "Shape":
    """A tuple of one or two sizes. With `entries` it holds that many, and one size may be -1."""
    sizes = list(shape) if isinstance(shape, _LISTS) else [shape]
    if any([type(size) is not int for size in sizes]):
        raise TypeError("a shape holds integers, not %r" % (shape,))
    if not 1 <= len(sizes) <= 2:
        raise ValueError("a Matrix has one or two dimensions, not shape %s" % (tuple(sizes),))
    rows, columns = (sizes + [1])[:2]
    if entries is not None and -1 in sizes and rows * columns < 0:
        sizes[sizes.index(-1)] = entries // -(rows * columns)
        rows, columns = (sizes + [1])[:2]
    checked = tuple(sizes)
    if min(sizes) < 0:
        raise ValueError("shape %s is negative" % (checked,))
    if (rows or 1) * (columns or 1) > MAX_ENTRIES:
        raise ValueError("shape %s is past the limit of %d entries" % (checked, MAX_ENTRIES))
    if entries is not None and entries != rows * columns:
        raise lazy("_explaining").mismatch("reshape", (entries,), checked)
    return checked


def reshape(a: Matrix, shape: "Any") -> Matrix:
    """When the native core has refused the shape."""
    return a.reshape(checked_shape(shape[0] if len(shape) == 1 else shape, a.size))


def data(a: Matrix) -> memoryview:
    """The `.data` of a view."""
    (entries, offset, down, across), columns = a._layout, (a.shape + (1,))[1]
    if (down, across) != (columns, 1):
        raise TypeError("this view has gaps or another order, so it has no .data; use .copy().data")
    return memoryview(entries)[offset : offset + a.size]


def convert(values: "Any", may_round: bool = False) -> Matrix:
    """A new Matrix from values that are no Matrix. A list of bools gives a mask."""
    values = _plain(values)
    if not isinstance(values, _ROWS):
        raise TypeError("expected a Matrix, list, tuple or array, not " + type(values).__name__)
    shape: Shape = (len(values),)
    is_mask = False
    if isinstance(values, _LISTS) and values:
        first = _plain(values[0])
        shape += (len(first),) if isinstance(first, _ROWS) else ()
        checked_shape(shape)
        if not all([isinstance(row, NUMBER) for row in values]):
            values = [_plain(row) for row in values]
        is_mask = all(map(_is_bool, values))
    if not shape[-1]:
        check(EMPTY, "matrix")
    result = allocate(shape, MASK if is_mask else REAL)
    if binding.fill(result, values):
        _check_rows(values, shape)
        check(OPERAND, "matrix")
    if not may_round and max(map(abs, result._layout[0])) >= 1 << 24:
        lazy("_array.integers").refuse_crowded(values)
    return result


def load(out: Matrix, values: "Any") -> Matrix:
    """Matrix.load, for all that `fill` refuses."""
    if not isinstance(values, Matrix):
        if not binding.fill(out, values):
            return out
        values = convert(values)
    if values.shape != out.shape and values.shape != (out.size,):
        raise error(SHAPE, "load", "shapes %s and %s do not match" % (values.shape, out.shape))
    _hooks.method("__setitem__")(values.reshape(out.shape), out)
    return out


def _is_bool(row: "Any") -> bool:
    if hasattr(row, "_entry_kind"):
        return row._entry_kind == MASK
    return all(map(_is_bool, row)) if isinstance(row, _LISTS) else isinstance(row, bool)


def _plain(values: "Any") -> "Any":
    """Numpy and ulab arrays go through lists, since their buffers may be strided."""
    if isinstance(values, range):
        checked_shape(len(values))
        # MicroPython's own iteration wraps around at 2**30.
        return [values.start + i * values.step for i in range(len(values))]
    if isinstance(values, Matrix):
        return values._plain
    return values if isinstance(values, _ROWS) or not hasattr(values, "tolist") else values.tolist()


def _check_rows(rows: "Any", shape: "Shape") -> None:
    for i, row in enumerate(rows):
        nested = isinstance(row, _ROWS)
        for entry in row if nested else (row,):
            if isinstance(entry, _ROWS):
                raise ValueError("a Matrix has one or two dimensions, not three")
            if type(entry).__name__ == "complex":
                raise TypeError("expected real numbers, not complex; use z.real, z.imag or abs(z)")
            if not isinstance(entry, NUMBER):
                raise TypeError("expected real numbers, not " + type(entry).__name__)
        own = (len(row),) if nested else ()
        if own != shape[1:]:
            raise ValueError("ragged rows: row %d has shape %s, row 0 has %s" % (i, own, shape[1:]))
