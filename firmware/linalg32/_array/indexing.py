"""Indices beyond integers and slices: lists, Matrices of indices, and masks. These read copies."""

import linalg32 as la

from .. import _hooks
from .._choices.entry_kind import INDEX, MASK
from .._functions import NUMBER, Matrix, allocate, as_matrix, function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_kernels: "dict[str, Any]" = {}
_FAR = (1 << 30) - 1


def _kernel(name: str, parameters: str, returns: str) -> "Any":
    """Only now, since a message about a plain index needs no pack."""
    if name not in _kernels:
        _kernels[name] = function("indexing", "arrange." + name, parameters, returns)
    return _kernels[name]


def _take(a: Matrix, rows: "Any", columns: "Any") -> Matrix:
    return _kernel("take", "rows columns a", "out")(rows, columns, a)


def _is_whole_mask(a: Matrix, key: "Any") -> bool:
    """Whether the key is a mask for each entry of a real matrix, as it most often is."""
    is_mask = type(key) is Matrix and key._entry_kind == MASK and key.shape == a.shape
    return is_mask and not (a._entry_kind or _hooks.recorder)


def read(a: Matrix, key: "Any") -> "Any":
    if _is_whole_mask(a, key):
        rows, columns = _kernel("find", "a count", "rows columns")(key, int(la.sum(key != 0)))
        return _take(a, rows, columns)
    if a.ndim == 1 and not a._entry_kind and type(key) in (list, Matrix):
        indices = _converted(key)
        if indices._entry_kind == INDEX:
            return _take(a, indices, 0)
    keys = _checked(a, key)
    if not any([isinstance(part, Matrix) for part in keys]):
        return a[keys]
    result = _take(*_select(a, keys))
    return _as_kind(result, a._entry_kind) if a._entry_kind else result


def _as_kind(a: Matrix, entry_kind: int) -> Matrix:
    """The very same entries, so that an index with a fraction is still refused."""
    return la.where(1, a, 0, allocate(a.shape, entry_kind))


def write(a: Matrix, key: "Any", value: "Any") -> None:
    if type(value) in NUMBER and _is_whole_mask(a, key):
        la.where(key, value, a, a)
        return
    keys = _checked(a, key)
    if a._entry_kind:
        value = _of_kind(value, a._entry_kind)
    if not any([isinstance(part, Matrix) for part in keys]):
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


def _checked(a: Matrix, key: "Any") -> "tuple[Any, ...]":
    """A key for each axis, and any None: integers in range, plain slices and Matrices."""
    keys: list[Any] = []
    for part in key if isinstance(key, tuple) else (key,):
        part = _converted(part)
        is_mask = isinstance(part, Matrix) and part._entry_kind == MASK
        keys += [(part, axis) for axis in range(part.ndim)] if is_mask else [part]
    gaps = [i for i, part in enumerate(keys) if part is ...]
    spare = a.ndim - sum([part is not None and part is not ... for part in keys])
    if spare < 0 or len(gaps) > 1:
        raise IndexError("too many indices for shape %s" % (a.shape,))
    at = gaps[0] if gaps else len(keys)
    keys[at : at + 1] = [_Keys()[:]] * spare
    sizes = list(a.shape)
    keys = [part if part is None else _for_axis(part, sizes.pop(0)) for part in keys]
    if sum([type(part) is not int for part in keys]) > 2:
        raise IndexError("a Matrix has one or two dimensions, not three")
    return tuple(keys)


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
    return indices if indices._entry_kind == MASK else _as_kind(indices, INDEX)


def _has_length(part: "Any") -> bool:
    try:
        return len(part) >= 0
    except TypeError:
        return False


def _for_axis(part: "Any", size: int) -> "Any":
    if isinstance(part, tuple):  # one axis of a mask
        mask, axis = part
        if mask.shape[axis] != size:
            raise IndexError("a mask of shape %s does not fit size %d" % (mask.shape, size))
        if _hooks.recorder:
            _hooks.recorder("mask", mask)
        return la.nonzero(mask)[axis]
    if isinstance(part, slice):
        start, stop, step = [_slice_end(end) for end in (part.start, part.stop, part.step)]
        if step == 0:
            raise ValueError("slice step cannot be zero")
        return _Keys()[start:stop:step]
    if type(part) is int and not -size <= part < size:
        raise IndexError("index %d is out of range for size %d" % (part, size))
    if isinstance(part, Matrix) and part._entry_kind != INDEX and len(part) == size > 0:
        if la.all((part == 0) | (part == 1)):
            raise IndexError(
                "these 0 and 1 could be a mask or indices: use m != 0, or m.astype(int)"
            )
    return part


def _slice_end(end: "Any") -> "Any":
    if end is None:
        return None
    end = int(end) if isinstance(end, bool) else _converted(end)
    if type(end) is not int:
        raise TypeError("a slice holds integers, not " + type(end).__name__)
    return max(-_FAR, min(_FAR, end))


def _select(a: Matrix, keys: "Any") -> "Any":
    """A view of a, and rows and columns in it that broadcast to the shape of the selection."""
    if any([part is None for part in keys]):
        raise IndexError("None cannot stand beside a list or a mask; index twice")
    rows, columns = (keys + (0,))[:2]
    if isinstance(rows, slice):
        return a[rows], la.arange(len(a[rows]))[:, None], _vector(columns)
    if isinstance(columns, slice):
        return a[:, columns], _vector(rows)[:, None], la.arange(a[:, columns].shape[1])
    return a, rows, columns


def _vector(indices: Matrix) -> Matrix:
    if indices.ndim != 1:
        raise IndexError("a Matrix has one or two dimensions, not three")
    return indices
