"""Indices beyond integers and slices: lists, Matrices of indices, and masks. These read copies."""

import linalg32 as la

from .. import _hooks
from .._choices.entry_kind import INDEX, MASK, REAL
from .._functions import NUMBER, Matrix, allocate, as_matrix, function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._functions import Shape

_kernels: "Any" = {}, {}, {}  # by the entry kind of their results
_FAR = (1 << 30) - 1


def _kernel(name: str, parameters: str, returns: str, entry_kind: int = REAL) -> "Any":
    """Only now, since a message about a plain index needs no pack."""
    bound = _kernels[entry_kind]
    if name not in bound:
        bound[name] = function("indexing", "arrange." + name, parameters, returns, entry_kind)
    return bound[name]


def _take(a: Matrix, rows: "Any", columns: "Any") -> Matrix:
    return _kernel("take", "rows columns a", "out", a._entry_kind)(rows, columns, a)


def _is_whole_mask(a: Matrix, key: "Any") -> bool:
    """Whether the key is a mask for each entry of a real matrix, as it most often is."""
    is_mask = type(key) is Matrix and key._entry_kind == MASK and key.shape == a.shape
    return is_mask and not (a._entry_kind or _hooks.recorder)


def read(a: Matrix, key: "Any") -> "Any":
    if _is_whole_mask(a, key):
        count = int(la.sum(la.where(key, 1, 0)))
        rows, columns = _kernel("find", "a count", "rows columns")(key, count)
        return _take(a, rows, columns)
    if type(key) in (list, Matrix):  # rows, which need few of the checks
        indices = _converted(key)
        if indices._entry_kind == MASK and indices.ndim == 1:
            (indices,) = _places(indices, a.shape)
        if indices._entry_kind == INDEX:
            if a.ndim == 1:
                return _take(a, indices, 0)
            return _take(a, _vector(indices)[:, None], _count(a.shape[1]))
    keys, is_plain = _checked(a, key)
    if is_plain:
        return a[keys]
    part, rows, columns = _select(a, keys)
    return _take(part, rows, columns)


def write(a: Matrix, key: "Any", value: "Any") -> None:
    if type(value) in NUMBER and _is_whole_mask(a, key):
        la.where(key, value, a, a)
        return
    if a._entry_kind == MASK and type(value) is int:
        a[key] = value != 0
        return
    keys, is_plain = _checked(a, key)
    if a._entry_kind:
        value = _of_kind(value, a._entry_kind)
    if is_plain:
        a[keys] = value
        return
    part, rows, columns = _select(a, keys)
    values = _take(part, rows, columns)
    values[...] = value
    _kernel("put", "rows columns values a", "")(la.add(rows, 0), la.add(columns, 0), values, part)


def _of_kind(value: "Any", entry_kind: int) -> Matrix:
    """As in numpy, a mask takes the truth of a value, and a Matrix of indices its whole part."""
    if entry_kind == INDEX and type(value) is int and abs(value) > 1 << 24:
        raise ValueError("a Matrix of integers holds them up to 2**24, not %d" % value)
    values = as_matrix([value] if isinstance(value, NUMBER) else value)
    return values.astype(bool if entry_kind == MASK else int)


class _Keys:
    """MicroPython cannot call slice()."""

    def __getitem__(self, key: "Any") -> "Any":
        return key


_WHOLE = _Keys()[:]


def _checked(a: Matrix, key: "Any") -> "tuple[tuple[Any, ...], bool]":
    """A key for each axis, and any None; and whether all are plain.

    The plain keys are integers in range and slices of integers. The others are Matrices.
    """
    parts: list[Any] = []
    spare, gaps = a.ndim, []
    for part in key if isinstance(key, tuple) else (key,):
        part = _converted(part)
        if part is ...:
            gaps.append(len(parts))
        else:
            parts.append(part)
            if part is not None:
                spare -= part.ndim if isinstance(part, Matrix) and part._entry_kind == MASK else 1
    if spare < 0 or len(gaps) > 1:
        raise IndexError("too many indices for shape %s" % (a.shape,))
    at = gaps[0] if gaps else len(parts)
    parts[at:at] = [_WHOLE] * spare
    keys: tuple[Any, ...] = ()
    sizes, kept, is_plain = a.shape, 0, True
    for part in parts:
        own = (None,) if part is None else _for_axes(part, sizes)
        keys += own
        sizes = sizes if part is None else sizes[len(own) :]
        kept += 0 if type(part) is int else len(own)
        is_plain = is_plain and not isinstance(part, Matrix)
    if kept > 2:
        raise IndexError("a Matrix has one or two dimensions, not three")
    return keys, is_plain


def _converted(part: "Any") -> "Any":
    if part is None or part is ... or isinstance(part, (slice, Matrix)):
        return part
    if type(part) is not list:
        part = part.tolist() if hasattr(part, "tolist") else part
        if type(part) is int or (type(part) is float and part % 1 == 0):
            return int(part)
        if isinstance(part, (str, float, bool)) or not _has_length(part):
            kind = type(part).__name__
            raise TypeError("indices are integers, slices, lists or masks, not " + kind)
    indices = as_matrix(part) if len(part) else allocate(0)
    if indices._entry_kind == MASK:
        return indices
    # The very same entries, so that an index with a fraction is still refused.
    return la.where(1, indices, 0, allocate(indices.shape, INDEX))


def _has_length(part: "Any") -> bool:
    try:
        return len(part) >= 0
    except TypeError:
        return False


def _for_axes(part: "Any", sizes: "Shape") -> "tuple[Any, ...]":
    """The key for the first of these sizes; from a mask, one for each of its axes."""
    size = sizes[0]
    if isinstance(part, Matrix):
        if part._entry_kind == MASK:
            return _places(part, sizes)
        if part._entry_kind != INDEX and len(part) == size > 0:
            if la.all((part == 0) | (part == 1)):
                raise IndexError(
                    "these 0 and 1 could be a mask or indices: use m != 0, or m.astype(int)"
                )
    elif type(part) is int:
        if not -size <= part < size:
            raise IndexError("index %d is out of range for size %d" % (part, size))
    elif not part.start is part.stop is part.step is None:
        start, stop, step = _slice_end(part.start), _slice_end(part.stop), _slice_end(part.step)
        if step == 0:
            raise ValueError("slice step cannot be zero")
        part = _Keys()[start:stop:step]
    return (part,)


def _places(mask: Matrix, sizes: "Shape") -> "tuple[Matrix, ...]":
    for own, size in zip(mask.shape, sizes):
        if own != size:
            raise IndexError("a mask of shape %s does not fit size %d" % (mask.shape, size))
    if _hooks.recorder:
        _hooks.recorder("mask", mask)
    return la.nonzero(mask)


def _slice_end(end: "Any") -> "Any":
    if end is None:
        return None
    end = int(end) if isinstance(end, bool) else _converted(end)
    if type(end) is not int:
        raise TypeError("a slice holds integers, not " + type(end).__name__)
    return max(-_FAR, min(_FAR, end))


def _select(a: Matrix, keys: "Any") -> "Any":
    """A view of a, and rows and columns in it that broadcast to the shape of the selection."""
    rows, columns = (keys + (0,))[:2]
    if rows is None or columns is None or keys[-1] is None:
        raise IndexError("None cannot stand beside a list or a mask; index twice")
    if isinstance(rows, slice):
        a = a[rows]
        return a, _count(len(a))[:, None], _vector(columns)
    if isinstance(columns, slice):
        a = a[:, columns]
        return a, _vector(rows)[:, None], _count(a.shape[1])
    return a, rows, columns


def _count(size: int) -> Matrix:
    return _kernel("sequence", "start step count", "out")(0, 1, size)


def _vector(indices: Matrix) -> Matrix:
    if indices.ndim != 1:
        raise IndexError("a Matrix has one or two dimensions, not three")
    return indices
