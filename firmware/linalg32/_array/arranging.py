"""The same entries in other places."""

import linalg32 as la

from .._backend import binding
from .._choices.entry_kind import MASK
from .._functions import NUMBER, Matrix, allocate, as_matrix, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _mismatch(name: str, *shapes: "Any") -> Exception:
    return lazy("_explaining").mismatch(name, *shapes)


def checked_axis(axis: "Any", a: Matrix, name: str) -> int:
    """0 or 1."""
    if type(axis) is not int:
        raise TypeError("%s: axis is an integer, not %r" % (name, axis))
    if not -a.ndim <= axis < a.ndim:
        raise ValueError("%s: axis %d is out of range for shape %s" % (name, axis, a.shape))
    return axis % a.ndim


def along(a: Matrix, axis: "Any", name: str) -> Matrix:
    """A view whose first axis is that one of a."""
    return a.T if checked_axis(axis, a, name) else a


def into(out: "Any", result: Matrix, name: str) -> Matrix:
    """The result, or if `out` is given, that with the result's entries."""
    if out is None:
        return result
    if not isinstance(out, Matrix):
        raise TypeError("%s: give out a Matrix" % name)
    if out.shape != result.shape:
        raise ValueError(
            "%s: shapes %s and %s do not match: out does not fit" % (name, result.shape, out.shape)
        )
    out[...] = result
    return out


_transpose = function("transpose", "array.transpose", "a out")


def _transpose_in_full(a: "Any", out: "Any" = None, axes: "Any" = None) -> Matrix:
    if not (out is None or isinstance(out, (list, tuple))):
        return _transpose(a, out)
    a, axes = as_matrix(a), out if axes is None else axes
    if axes is None:
        return a.T
    if sorted([checked_axis(axis, a, "transpose") for axis in axes]) != list(range(a.ndim)):
        raise ValueError("transpose: axes %r do not match shape %s" % (axes, a.shape))
    return along(a, axes[0], "transpose")[...]


transpose = function("transpose", "array.transpose", "a out", fallback=_transpose_in_full)
copy_block = function("copy_block", "array.copy_block", "source out row col", row=0, col=0)


def reshape(a: "Any", shape: "Any") -> Matrix:
    """Another shape over the same entries, where steps can describe it. One size may be -1."""
    return as_matrix(a).reshape(shape)


def ravel(a: "Any") -> Matrix:
    """The entries row by row: a view if they lie that way, else a copy."""
    a = as_matrix(a)
    is_dense = a.base is None or a._layout[2:] == ((a.shape + (1,))[1], 1)
    return a.reshape(-1) if is_dense else flatten(a)


def flatten(a: Matrix) -> Matrix:
    """A copy of the entries, row by row."""
    result = allocate(a.size, a._entry_kind)
    result.reshape(a.shape)[...] = a
    return result


def squeeze(a: "Any") -> "Any":
    """A view without the axes of size 1; of a single entry, that number."""
    a = as_matrix(a)
    return a.item() if a.size == 1 else a.reshape(-1) if 1 in a.shape else a[...]


def flip(a: "Any", axis: "int | None" = None) -> Matrix:
    """A view in reverse order along an axis, or along both."""
    a = as_matrix(a)
    if axis is None:
        return a[::-1, ::-1] if a.ndim == 2 else a[::-1]
    return a[:, ::-1] if checked_axis(axis, a, "flip") else a[::-1]


def roll(a: "Any", shift: int, axis: "int | None" = None) -> Matrix:
    """The entries moved on by `shift` along an axis, or row by row; the last come round."""
    a = as_matrix(a)
    result = allocate(a.shape, a._entry_kind)
    source, to = a, result
    if axis is None and a.ndim == 2:
        source, to = a.reshape(-1), result.reshape(-1)
    elif axis is not None and checked_axis(axis, a, "roll"):
        source, to = a.T, result.T
    size = len(to)
    cut = -shift % (size or 1)
    to[: size - cut], to[size - cut :] = source[cut:], source[:cut]
    return result


def _at_least(part: "Any", dimensions: int) -> Matrix:
    if isinstance(part, NUMBER):
        return la.full((1,) * dimensions, part)
    part = as_matrix(part)
    return part[None] if part.ndim < dimensions else part


def _as_array(part: "Any", dimensions: int) -> Matrix:
    return as_matrix(part) if len(part) or isinstance(part, Matrix) else allocate(0)


def _join(arrays: "Any", sideways: bool, lines: bool, convert: "Any" = _at_least) -> Matrix:
    """Along the first axis, or the last. With `lines`, a vector is one line across that axis.

    Control loops call this, so it calls no other Python function.
    """
    parts: Any = []
    total = 0
    for part in arrays:
        if type(part) is not Matrix:
            part = convert(part, 1)
        part = part[None] if lines and part.ndim == 1 else part.T if sideways else part
        parts.append(part)
        total += len(part)
    if not parts:
        raise ValueError("concatenate: there is nothing to join")
    first = parts[0]
    dimensions, kind = first.ndim, first._entry_kind
    width = first.shape[1] if dimensions == 2 else 1
    for part in parts:
        if part.ndim != dimensions or part.size != len(part) * width:
            first, part = (first.T, part.T) if sideways else (first, part)
            raise _mismatch("concatenate", first.shape, part.shape)
        if part._entry_kind != kind:
            kind = 0
    result = allocate(
        total if dimensions == 1 else (width, total) if sideways else (total, width), kind
    )
    to, start = result.T if sideways else result, 0
    for part in parts:
        end = start + len(part)
        to[start:end] = part
        start = end
    return result


def concatenate(arrays: "Any", axis: "int | None" = 0, out: "Matrix | None" = None) -> Matrix:
    """The matrices one after another along an axis; with None, all their entries in one vector."""
    if axis is None:
        arrays, axis = [_as_array(part, 1).reshape(-1) for part in arrays], 0
    result = _join(arrays, axis in (1, -1), False, _as_array)
    if axis or type(axis) is not int:
        checked_axis(axis, result, "concatenate")
    return result if out is None else into(out, result, "concatenate")


def stack(arrays: "Any", axis: int = 0, out: "Matrix | None" = None) -> Matrix:
    """Vectors as the rows of a matrix, or with axis 1 as its columns."""
    rows = [as_matrix(part)[None] for part in arrays]
    result = _join(rows, False, True)
    return into(out, result.T.copy() if checked_axis(axis, result, "stack") else result, "stack")


def vstack(arrays: "Any") -> Matrix:
    """One above another; a vector is a row."""
    return _join(arrays, False, True)


def hstack(arrays: "Any") -> Matrix:
    """Side by side; vectors give a vector."""
    return _join(arrays, True, False)


def column_stack(arrays: "Any") -> Matrix:
    """Side by side; a vector is a column."""
    return _join(arrays, True, True)


def block(arrays: "Any") -> Matrix:
    """One matrix from a list of blocks, or a list of such lists."""
    if not isinstance(arrays, list):
        return la.array(arrays)
    if any([isinstance(row, list) for row in arrays]):
        return vstack([hstack([_at_least(part, 2) for part in row]) for row in arrays])
    dimensions = max([_at_least(part, 1).ndim for part in arrays] + [1])
    return hstack([_at_least(part, dimensions) for part in arrays])


def _on_or_below(a: Matrix, k: int) -> Matrix:
    m, n = a.shape if a.ndim == 2 else a.shape * 2
    diagonals = la.arange(-m, n) <= k
    return binding.strided(diagonals, (m, n), m, -1, 1, MASK)  # each row starts one further back


def tril(a: "Any", k: int = 0) -> Matrix:
    """A copy with zeros above the k-th diagonal."""
    a = as_matrix(a)
    return la.where(_on_or_below(a, k), a, False)


def triu(a: "Any", k: int = 0) -> Matrix:
    """A copy with zeros below the k-th diagonal."""
    a = as_matrix(a)
    return la.where(_on_or_below(a, k - 1), False, a)


def kron(a: "Any", b: "Any") -> Matrix:
    """A block for each entry of a: that entry times b."""
    a, b = as_matrix(a), as_matrix(b)
    if a.ndim == b.ndim == 1:
        return flatten(la.outer(a, b))
    a, b = _at_least(a, 2), _at_least(b, 2)
    (m, n), (p, q) = a.shape, b.shape
    result = allocate((m * p, n * q), a._entry_kind if a._entry_kind == b._entry_kind else 0)
    if m * n <= p * q:  # over the smaller of the two
        for i in range(m):
            rows = result[i * p : i * p + p]
            for j in range(n):
                la.multiply(a[i, j], b, rows[:, j * q : j * q + q])
    else:
        for i in range(p):
            rows = result[i::p]
            for j in range(q):
                la.multiply(a, b[i, j], rows[:, j::q])
    return result
