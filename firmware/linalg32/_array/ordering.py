"""Sorting, and finding entries."""

import linalg32 as la

from .._choices.entry_kind import INDEX
from .._functions import Matrix, allocate, as_matrix, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_sort = function("sort", "arrange.sort", "a order", "")
_sort_for_median = function("median", "arrange.sort", "a order", "")
_find = function("nonzero", "arrange.find", "a count", "rows columns", INDEX)


def _along(a: Matrix, axis: "int | None", name: str) -> Matrix:
    return lazy("_array.arranging").along(a, axis, name)


def _own(a: "Any", axis: "int | None") -> Matrix:
    return as_matrix(a).flatten() if axis is None else la.array(a)


def sort_in_place(a: Matrix, axis: int = -1) -> None:
    _sort(_along(a, axis, "sort"))


def sort(a: "Any", axis: "int | None" = -1, kind: "str | None" = None) -> Matrix:
    """A copy sorted upward along an axis; with None, all entries."""
    result = _own(a, axis)
    sort_in_place(result, axis or 0)
    return result


def argsort(a: "Any", axis: "int | None" = -1, kind: "str | None" = None) -> Matrix:
    """The indices that would sort a. Equal entries keep their order."""
    values = _own(a, axis)
    order = allocate(values.shape, INDEX)
    _sort(_along(values, axis or 0, "argsort"), _along(order, axis or 0, "argsort"))
    return order


def median(
    a: "Any",
    axis: "int | None" = None,
    out: "Matrix | None" = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
) -> "Any":
    """The middle entry along an axis, or of all; of an even count, the mean of the two."""
    a = as_matrix(a)
    ordered = la.array(a).reshape(-1) if axis is None else _along(la.array(a), axis, "median")
    _sort_for_median(ordered)
    middle = ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1]
    if axis is None:
        return la.mean(middle[None] if a.ndim == 2 else middle, None, out, keepdims)
    return la.mean(_along(middle, axis, "median"), axis, out, keepdims)


def nonzero(a: "Any") -> "tuple[Matrix, ...]":
    """For each axis, the indices of the entries that are not zero."""
    a = as_matrix(a)
    return _find(a, int(la.sum(la.where(a, 1, 0))))[: a.ndim]
