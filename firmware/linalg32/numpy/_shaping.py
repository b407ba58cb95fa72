"""numpy's other ways to pick and arrange entries."""

import linalg32 as la

from .._functions import NUMBER, Matrix, as_matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def isscalar(element: "Any") -> bool:
    """Whether it is a number or a string."""
    return isinstance(element, NUMBER + (str, bytes)) or type(element).__name__ == "complex"


def shape(a: "Any") -> "tuple[int, ...]":
    """The shape; of a number, ()."""
    return () if isscalar(a) else la.asarray(a).shape


def ndim(a: "Any") -> int:
    """How many dimensions; of a number, 0."""
    return len(shape(a))


def size(a: "Any", axis: "int | None" = None) -> int:
    """How many entries, in all or along an axis."""
    return atleast_1d(a).size if axis is None else shape(a)[axis]


def atleast_1d(a: "Any") -> Matrix:
    """A number becomes a vector."""
    return a if isinstance(a, Matrix) else la.array([a] if isscalar(a) else a)


def atleast_2d(a: "Any") -> Matrix:
    """A number or a vector becomes a row."""
    a = atleast_1d(a)
    return a if a.ndim == 2 else a[None]


def expand_dims(a: "Any", axis: int) -> Matrix:
    """A view of a vector as a row, or with axis 1 as a column."""
    return lazy("_array.arranging").along(as_matrix(a)[None], axis, "expand_dims")


def flipud(m: "Any") -> Matrix:
    """A view with the rows reversed."""
    return la.flip(m, 0)


def fliplr(m: "Any") -> Matrix:
    """A view with the columns reversed."""
    return la.flip(m, 1)


def diag(v: "Any", k: int = 0) -> Matrix:
    """A matrix with a vector on its k-th diagonal, or a view of that diagonal of a matrix."""
    v = as_matrix(v)
    return la.diagonal(v, k) if v.ndim == 2 else la.diag(v, k)


def fill_diagonal(a: Matrix, val: "Any") -> None:
    """Overwrites the main diagonal with a number, or with one for each of its entries."""
    if not isinstance(a, Matrix):
        raise TypeError("fill_diagonal: give a a Matrix")
    la.diagonal(a)[...] = val


def tri(N: int, M: "int | None" = None, k: int = 0, dtype: "Any" = None) -> Matrix:
    """Ones on and below the k-th diagonal."""
    return la.tril(la.ones((N, N if M is None else M), dtype), k)


def append(arr: "Any", values: "Any", axis: "int | None" = None) -> Matrix:
    """A copy with more entries at the end of an axis; with None, all in one vector."""
    return la.concatenate((atleast_1d(arr), atleast_1d(values)), axis)


def _with_axis(a: "Any", axis: "int | None", name: str) -> "tuple[Matrix, int]":
    a = atleast_1d(a)
    if axis is None:
        return a.reshape(-1), 0
    return a, lazy("_array.arranging").checked_axis(axis, a, name)


def take(a: "Any", indices: "Any", axis: "int | None" = None) -> "Any":
    """A copy of the entries at these indices along an axis, or row by row."""
    a, axis = _with_axis(a, axis, "take")
    if isinstance(indices, (tuple, bool)):
        indices = list(indices) if isinstance(indices, tuple) else int(indices)
    if not isscalar(indices) and la.asarray(indices).dtype is bool:
        indices = la.asarray(indices, int)  # numpy's take knows no masks
    found = a[:, indices] if axis else a[indices]
    return found if isscalar(found) or found.base is None else found.copy()


def delete(arr: "Any", obj: "Any", axis: "int | None" = None) -> Matrix:
    """A copy without the entries that an index chooses along an axis, or row by row."""
    arr, axis = _with_axis(arr, axis, "delete")
    keep = la.ones(arr.shape[axis], bool)
    keep[list(obj) if isinstance(obj, tuple) else obj] = False
    return arr[:, keep] if axis else arr[keep]


def repeat(a: "Any", repeats: int, axis: "int | None" = None) -> Matrix:
    """Each entry so many times over, along an axis or row by row."""
    a, axis = _with_axis(a, axis, "repeat")
    if type(repeats) is not int or repeats < 0:
        raise ValueError("repeat: repeats is one integer, at least 0")
    places = la.zeros((a.shape[axis], repeats), int)
    places[...] = la.arange(a.shape[axis])[:, None]
    return take(a, places.reshape(-1), axis)


def tile(A: "Any", reps: "Any") -> Matrix:
    """The whole of A so many times across, or with a pair, down and across."""
    counts = tuple(reps) if isinstance(reps, (list, tuple)) else (reps,)
    A = atleast_2d(A) if len(counts) > 1 else atleast_1d(A)
    return la.kron(la.ones(((1,) + counts)[-max(A.ndim, len(counts)) :], A.dtype), A)


def meshgrid(x: "Any", y: "Any", indexing: str = "xy") -> "tuple[Matrix, Matrix]":
    """The two coordinates of each point of a grid. x runs across, or with "ij" down."""
    if indexing not in ("xy", "ij"):
        raise ValueError("meshgrid: indexing is 'xy' or 'ij', not %r" % (indexing,))
    x, y = la.ravel(x), la.ravel(y)
    grid = (len(y), len(x)) if indexing == "xy" else (len(x), len(y))
    x, y = (x, y[:, None]) if indexing == "xy" else (x[:, None], y)
    return la.full(grid, x, x.dtype), la.full(grid, y, y.dtype)


def flatnonzero(a: "Any") -> Matrix:
    """The places, counted row by row, of the entries that are not zero."""
    return la.nonzero(la.ravel(a))[0]


def argwhere(a: "Any") -> Matrix:
    """A row of indices for each entry that is not zero."""
    return la.column_stack(la.nonzero(a))


def ix_(rows: "Any", columns: "Any") -> "tuple[Matrix, Matrix]":
    """An index for the block where these rows and columns cross."""
    return _indices(rows)[:, None], _indices(columns)[None]


def _indices(places: "Any") -> Matrix:
    places = la.asarray(places)
    if la.any(places != la.floor(places)):
        raise IndexError("ix_: indices are whole numbers")
    return flatnonzero(places) if places.dtype is bool else places.astype(int)


def diag_indices(n: int) -> "tuple[Matrix, Matrix]":
    """An index for the diagonal of an n by n matrix."""
    return la.arange(n), la.arange(n)


def tril_indices(n: int, k: int = 0, m: "int | None" = None) -> "tuple[Matrix, ...]":
    """An index for the entries on and below the k-th diagonal of an n by m matrix."""
    return la.nonzero(tri(n, m, k))


def triu_indices(n: int, k: int = 0, m: "int | None" = None) -> "tuple[Matrix, ...]":
    """An index for the entries on and above the k-th diagonal of an n by m matrix."""
    return la.nonzero(tri(n, m, k - 1) == 0)


def insert(arr: "Any", obj: int, values: "Any", axis: "int | None" = None) -> Matrix:
    """A copy with more entries, rows or columns before the place `obj`."""
    arr, axis = _with_axis(arr, axis, "insert")
    lines = arr.T if axis else arr
    if type(obj) is not int or abs(obj) > len(lines):
        raise IndexError("insert: obj is one index within size %d, not %r" % (len(lines), obj))
    values = atleast_2d(values) if arr.ndim == 2 else atleast_1d(values)
    new = la.full((len(values),) + lines.shape[1:], values, arr.dtype)
    parts = lines[:obj], new, lines[obj:]
    return la.concatenate([part.T if axis else part for part in parts], axis)


def array_split(ary: "Any", indices_or_sections: "Any", axis: int = 0) -> "list[Matrix]":
    """Views of the parts between these indices, or of so many parts of nearly equal size."""
    ary, axis = _with_axis(ary, axis, "split")
    cuts = indices_or_sections
    if isscalar(cuts):
        if cuts < 1:
            raise ValueError("split: there is at least one section")
        each, spare = divmod(ary.shape[axis], cuts)
        cuts = [i * each + min(i, spare) for i in range(1, cuts)]
    ends = [0] + list(cuts) + [None]
    return [ary[:, i:j] if axis else ary[i:j] for i, j in zip(ends, ends[1:])]


def split(ary: "Any", indices_or_sections: "Any", axis: int = 0) -> "list[Matrix]":
    """As `array_split`, but sections must be equal."""
    parts = array_split(ary, indices_or_sections, axis)
    if isscalar(indices_or_sections) and parts[0].size != parts[-1].size:
        raise ValueError("split: the sections would differ in size; use array_split")
    return parts
