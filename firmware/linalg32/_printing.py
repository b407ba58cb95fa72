"""Show a Matrix in aligned columns, without the middle of a large one."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._matrix import Matrix

_SHOWN_WHOLE = 10
_EDGE = 3


def render(a: "Matrix") -> str:
    if not len(a.data):
        return "Matrix([], shape=%s)" % (a.shape,)
    height, width = ((1,) + a.shape)[-2:]
    rows, columns = _shown(height), _shown(width)
    cells = [
        ["..." if i < 0 or j < 0 else "%.7g" % (a.data[i * width + j] + 0) for j in columns]
        for i in rows
    ]
    widths = [max(len(row[j]) for row in cells) for j in range(len(columns))]
    lines = [
        "[%s]" % ", ".join(" " * (size - len(cell)) + cell for cell, size in zip(row, widths))
        for row in cells
    ]
    body = lines[0] if len(a.shape) == 1 else "[%s]" % ",\n        ".join(lines)
    elided = max(height, width) > _SHOWN_WHOLE
    return "Matrix(%s%s)" % (body, ", shape=%s" % (a.shape,) if elided else "")


def _shown(size: int) -> "list[int]":
    """The indices to print, with -1 for the gap."""
    if size <= _SHOWN_WHOLE:
        return list(range(size))
    return list(range(_EDGE)) + [-1] + list(range(size - _EDGE, size))
