"""Show a Matrix in aligned columns, without the middle of a large one."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._functions import Matrix

_SHOWN_WHOLE = 10
_EDGE = 3


def render(a: "Matrix") -> str:
    if not a.size:
        return "Matrix([], shape=%s)" % (a.shape,)
    table = a if a.ndim == 2 else a[None]
    height, width = table.shape
    rows, columns = _shown(height), _shown(width)
    cells = [
        ["..." if i < 0 or j < 0 else "%.7g" % (table[i, j] + 0.0) for j in columns] for i in rows
    ]
    widths = [max(len(row[j]) for row in cells) for j in range(len(columns))]
    lines = [
        "[%s]" % ", ".join(" " * (size - len(cell)) + cell for cell, size in zip(row, widths))
        for row in cells
    ]
    body = lines[0] if len(a.shape) == 1 else "[%s]" % ",\n        ".join(lines)
    elided = max(height, width) > _SHOWN_WHOLE
    return "Matrix(%s%s)" % (body, ", shape=%s" % (a.shape,) if elided else "")


def json(a: "Matrix") -> str:
    return __import__("json").dumps(a.tolist())


def _shown(size: int) -> "list[int]":
    """The indices to print, with -1 for the gap."""
    if size <= _SHOWN_WHOLE:
        return list(range(size))
    return list(range(_EDGE)) + [-1] + list(range(size - _EDGE, size))
