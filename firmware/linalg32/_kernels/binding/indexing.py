"""Entries and views by integers, slices, ... and None, as native/binding/indexing.c gives them."""

from ... import _hooks
from ..._choices.entry_kind import MASK
from .matrix import Matrix
from .storage import as_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NUMBER = (float, int, bool)


def read(a: Matrix, key: "Any") -> "Any":
    chosen = _select(a, key)
    if chosen is None:
        return _hooks.read(a, key)
    if chosen[0]:
        return a._view(*chosen)
    entry = _hooks.recorder and _hooks.recorder("entry", a._view((1,), *chosen[1:]))
    if entry is not None:
        return entry
    return as_number(a._layout[0][chosen[1]], a._entry_kind)


def write(a: Matrix, key: "Any", value: "Any") -> None:
    chosen = _select(a, key)
    if chosen is None or (a._entry_kind and not _is_of_kind(value, a._entry_kind)):
        _hooks.write(a, key, value)
    elif not chosen[0] and isinstance(value, _NUMBER) and not _hooks.recorder:
        a._layout[0][chosen[1]] = value
    else:
        _hooks.method("__setitem__")(value, a._view(chosen[0] or (1,), *chosen[1:]))


def _select(a: Matrix, key: "Any") -> "Any":
    """The shape, place and steps that integers, slices, ... and None choose; else None."""
    keys = list(key) if type(key) is tuple else [key]
    gaps = [i for i, part in enumerate(keys) if part is ...]
    spare = len(a._shape) - sum([part is not None and part is not ... for part in keys])
    if spare < 0 or len(gaps) > 1:
        return None
    at = gaps[0] if gaps else len(keys)
    keys[at : at + 1] = [...] * spare
    offset, axis, shape, steps = a._steps[0], 0, [], []
    for part in keys:
        if part is None:
            shape.append(1)
            steps.append(1)
            continue
        size, step = a._shape[axis], a._steps[1 + axis]
        axis += 1
        if type(part) is int and -size <= part < size:
            offset += part % size * step
        elif part is ... or _is_plain_slice(part):
            chosen = range(size) if part is ... else range(size)[part]
            offset += chosen.start * step
            shape.append(len(chosen))
            steps.append(chosen.step * step)
        else:
            return None
    return None if len(shape) > 2 else (tuple(shape), offset) + tuple(steps + [1, 1])[:2]


def _is_of_kind(value: "Any", entry_kind: int) -> bool:
    """Whether a mask or a Matrix of indices can take the value as it is."""
    if isinstance(value, Matrix):
        return value._entry_kind == entry_kind
    return (
        type(value) is bool if entry_kind == MASK else type(value) is int and abs(value) <= 1 << 24
    )


def _is_plain_slice(part: "Any") -> bool:
    if not isinstance(part, slice) or part.step == 0:
        return False
    ends = part.start, part.stop, part.step
    return all([end is None or (type(end) is int and abs(end) < 1 << 30) for end in ends])
