"""Read and write parts of a Matrix. Slices are copies."""

from ._backend import binding
from ._matrix import NUMBER, Matrix, allocate, as_matrix, check, matrix, view
from ._status import SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ._matrix import Shape

# (rows, columns, source, start, row step, column step, out, start, row step, column step)
copy_strided = binding.kernel("copy_strided")
_copy_block = binding.kernel("copy_block")


def read(a: Matrix, key: "Any") -> "Any":
    if isinstance(key, int) and len(a.shape) == 2:
        return _row(a, _position(key, a.shape[0]))
    return _read_block(a, key)


def _row(a: Matrix, i: int) -> Matrix:
    n = a.shape[1]
    return view(a.data[i * n : i * n + n], (n,))


def _read_block(a: Matrix, key: "Any") -> "Any":
    shape, rows, columns, start, down, across = _select(a, key)
    if not shape:
        return a.data[start]
    part = allocate(shape)
    if rows and columns:
        status = copy_strided(rows, columns, a, start, down, across, part, 0, columns, 1)
        if status:
            check(status, "indexing")
    return part


def write(a: Matrix, key: "Any", value: "Any") -> None:
    is_row = isinstance(key, int) and len(a.shape) == 2 and isinstance(value, Matrix)
    if not (is_row and value.shape == (a.shape[1],)) or _write_row(a, key, value):
        _write_block(a, key, value)


def _write_row(a: Matrix, i: int, row: Matrix) -> int:
    return _copy_block(row, a, _position(i, a.shape[0]), 0)


def _write_block(a: Matrix, key: "Any", value: "Any") -> None:
    shape, rows, columns, start, down, across = _select(a, key)
    source = matrix((value,)) if isinstance(value, NUMBER) else as_matrix(value)
    if source.data is a.data:
        source = source.copy()
    height, width = ((1,) + source.shape)[-2:]
    if height not in (1, rows) or width not in (1, columns):
        check(SHAPE, "assignment", shape, source)
    if rows and columns:
        steps = (width if height > 1 else 0, 1 if width > 1 else 0)
        status = copy_strided(rows, columns, source, 0, steps[0], steps[1], a, start, down, across)
        if status:
            check(status, "assignment")


def iterate(a: Matrix) -> "Iterator[Any]":
    return iter(a.data) if len(a.shape) == 1 else map(lambda i: _row(a, i), range(len(a)))


def to_list(a: Matrix) -> "list[Any]":
    if len(a.shape) == 1:
        return list(a.data)
    entries, n = list(a.data), a.shape[1]
    return [entries[i * n : i * n + n] for i in range(a.shape[0])]


def _select(a: Matrix, key: "Any") -> "tuple[Shape, int, int, int, int, int]":
    """The shape that `key` selects, then as a block: rows, columns, start and the two steps."""
    keys = key if isinstance(key, tuple) else (key,)
    sizes = a.shape
    if len(keys) > len(sizes):
        raise IndexError("too many indices for shape %s" % (sizes,))
    shape: Shape = ()
    start = down = across = axis = 0
    stride = sizes[1] if len(sizes) == 2 else 1
    for size in sizes:
        if axis < len(keys) and not isinstance(keys[axis], slice):
            start += _position(keys[axis], size) * stride
        else:
            chosen: Any = range(size)[keys[axis]] if axis < len(keys) else range(size)
            count = len(chosen)
            shape += (count,)
            start += chosen.start * stride
            down, across = across, chosen.step * stride if count > 1 else 0
        axis += 1
        stride = 1
    return shape, shape[0] if len(shape) == 2 else 1, shape[-1] if shape else 1, start, down, across


def _position(index: "Any", size: int) -> int:
    if not isinstance(index, int):
        raise TypeError("indices are integers or slices, not " + type(index).__name__)
    if not -size <= index < size:
        raise IndexError("index %d is out of range for size %d" % (index, size))
    return index % size
