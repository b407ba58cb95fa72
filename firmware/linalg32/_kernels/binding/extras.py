"""The parts of core.py that many programs never use."""

from array import array

from ... import _hooks
from ..._statuses import OK, OPERAND, SHAPE
from .matrix import Matrix, own
from .storage import count_entries, gather, scatter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NUMBER = (float, int, bool)
_SEQUENCES = (list, tuple, array, memoryview)


def record(recorder: "Any") -> None:
    """This core finds the recorder in the hooks."""


def strided(owner: Matrix, shape: "Any", offset: int, down: int, across: int, kind: int) -> Matrix:
    """A view by its steps, in entries."""
    view = owner._view(shape, offset, down, across)
    view._entry_kind = kind
    return view


def wrap(data: "Any", shape: "Any") -> "Any":
    """A Matrix that shares an array('f'), or a status."""
    # MicroPython's arrays tell their type code only in their repr.
    if not isinstance(data, array) or repr(data[:0]) != "array('f')":
        return OPERAND
    shape = _hooks.checked_shape(shape)
    return (
        own(object.__new__(Matrix), data, shape, 0) if len(data) == count_entries(shape) else SHAPE
    )


def diagonal(a: Matrix) -> Matrix:
    """A view of the main diagonal."""
    if not isinstance(a, Matrix) or a.ndim != 2:
        raise ValueError("expected a 2-D Matrix")
    offset, down, across = a._steps
    return a._view((min(a.shape),), offset, down + across, 1)


def fill(out: Matrix, values: "Any") -> int:
    """Copy by value, from rows or from one flat sequence. A refusal leaves `out` as it was."""
    status = _hooks.recorder and _hooks.recorder("fill", out, values)
    if status is not None:
        return status
    nested = isinstance(values, (list, tuple)) and values and not isinstance(values[0], _NUMBER)
    if nested and (out.ndim != 2 or len(values) != len(out)):
        return SHAPE
    rows = []
    for row in values if nested else (values,):
        if isinstance(row, Matrix) and row.ndim == 1:
            row = gather(row)
        if not isinstance(row, _SEQUENCES):
            return OPERAND
        if len(row) != (out.shape[1] if nested else out.size):
            return SHAPE
        for value in row if isinstance(row, (list, tuple)) else ():
            if not isinstance(value, _NUMBER):
                return OPERAND
        rows.append(list(row) if isinstance(row, memoryview) else row)  # it may be out's own
    scatter(out, (value for row in rows for value in row))
    return OK
