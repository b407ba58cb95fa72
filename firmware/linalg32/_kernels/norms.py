"""Norms of rows, columns or everything."""

from .._status import ARGUMENT, NOT_FINITE, OK, RANGE, SHAPE
from .lines import columns, dot, finite, largest, length, rows, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KINDS = (
    largest,
    lambda x, line: sum(abs(x[i]) for i in line),
    length,
    lambda x, line: dot(x, line, x, line),
)
_SQUARES = 3


def norms(a: "Any", out: "Any", kind: int, axis: "int | None") -> int:
    """The largest magnitude, sum of magnitudes, length, or sum of squares, which may be inf."""
    if kind not in range(len(_KINDS)) or axis not in (None, 0, 1):
        return ARGUMENT
    m, n = size(a)
    lines = rows(1, m * n) if axis is None else rows(m, n) if axis else columns(m, n)
    if len(out.data) != len(lines):
        return SHAPE
    if not finite(a.data):
        return NOT_FINITE
    measure: Any = _KINDS[kind]
    for i, line in enumerate(lines):
        out.data[i] = measure(a.data, line)
    return OK if kind == _SQUARES or finite(out.data) else RANGE
