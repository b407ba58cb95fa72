"""Check users' values and shapes, and say what is wrong with them."""

from array import array

from ._backend import binding
from ._matrix import NUMBER, Matrix, check, fill
from ._status import EMPTY, OPERAND, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

MAX_ENTRIES = 1 << 21  # 8 MB of floats; the same as in native/binding/matrix_type.c
_LISTS = (list, tuple)
_ROWS = (list, tuple, array, memoryview, Matrix)


def checked_shape(shape: "Any") -> "Shape":
    sizes = tuple(shape) if isinstance(shape, _LISTS) else (shape,)
    entries = 1
    for size in sizes:
        if type(size) is not int:
            raise TypeError("a shape holds integers, not %r" % (shape,))
        if size < 0:
            raise ValueError("shape %s is negative" % (sizes,))
        entries *= size or 1
    if not 1 <= len(sizes) <= 2:
        raise ValueError("a Matrix has one or two dimensions, not shape %s" % (sizes,))
    if entries > MAX_ENTRIES:
        raise ValueError("shape %s is past the limit of %d entries" % (sizes, MAX_ENTRIES))
    return sizes


def view(buffer: "Any", shape: "Any") -> Matrix:
    """linalg32.view when `wrap` has refused: complete the shape, or name the fault."""
    shape = shape if isinstance(shape, _LISTS) else (shape,)
    if -1 in shape and isinstance(buffer, array):
        known = -shape[0] * shape[-1] if len(shape) > 1 else 1
        shape = [len(buffer) // known if size == -1 and known > 0 else size for size in shape]
    shape = checked_shape(shape)
    result = binding.wrap(buffer, shape)
    if result == OPERAND:
        raise TypeError("view needs an array('f'); matrix() copies from other kinds")
    if result == SHAPE:
        check(result, "view", (len(buffer),), shape)
    return result


def inspect(values: "Any") -> "tuple[Any, Shape]":
    """`values` in a form that `fill` takes, and the shape that its first row implies."""
    if not isinstance(values, _ROWS):
        values = _plain(values)
        if not isinstance(values, _ROWS):
            kind = type(values).__name__
            raise TypeError("expected a Matrix, list, tuple or array, not " + kind)
    count = len(values)
    if count and isinstance(values, _LISTS):
        first = values[0]
        if not isinstance(first, _ROWS):
            first = _plain(first)
        shape = (count, len(first)) if isinstance(first, _ROWS) else (count,)
    elif isinstance(values, Matrix):
        return values, values.shape
    else:
        shape = (count,)
    if not shape[-1]:
        check(EMPTY, "matrix")
    return values, shape


def load(out: Matrix, values: "Any") -> Matrix:
    """Matrix.load when `fill` has refused: convert foreign arrays, or name the fault."""
    values, shape = inspect(values)
    if isinstance(values, _LISTS):
        values = [_plain(row) for row in values]
    status = fill(out, values)
    if status and isinstance(values, list):
        _check_rows(values, shape)
    check(status, "load", shape, out)
    return out


def _plain(values: "Any") -> "Any":
    """Numpy and ulab arrays go through lists, since their buffers may be strided."""
    if isinstance(values, range):
        checked_shape(len(values))
        # MicroPython's own iteration wraps around at 2**30.
        return [values.start + i * values.step for i in range(len(values))]
    return values if isinstance(values, _ROWS) or not hasattr(values, "tolist") else values.tolist()


def _check_rows(rows: "list[Any]", shape: "Shape") -> None:
    for i, row in enumerate(rows):
        nested = isinstance(row, _ROWS)
        for entry in row if nested else (row,):
            if isinstance(entry, _ROWS):
                raise ValueError("a Matrix has one or two dimensions, not three")
            if not isinstance(entry, NUMBER):
                raise TypeError("expected real numbers, not " + type(entry).__name__)
        own = (len(row),) if nested else ()
        if own != shape[1:]:
            raise ValueError("ragged rows: row %d has shape %s, row 0 has %s" % (i, own, shape[1:]))
