"""Finding and counting values, by sorting and binary search."""

import linalg32 as la

from .._functions import NUMBER, Matrix
from ._operands import vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def searchsorted(a: "Any", v: "Any", side: str = "left") -> "Any":
    """How many entries of the ascending vector a are below v, or for "right" not above it."""
    if side not in ("left", "right"):
        raise ValueError("searchsorted: side is 'left' or 'right', not %r" % (side,))
    a, values = vector(a, "searchsorted", "a"), la.asarray([v] if isinstance(v, NUMBER) else v)
    precedes = la.less if side == "left" else la.less_equal
    count, unsure = la.zeros(values.shape, int), len(a)
    while unsure:  # for all values at once
        half = (unsure + 1) // 2
        la.add_scaled(count, half, precedes(a[half - 1 :][count], values))
        unsure -= half
    return count[0] if isinstance(v, NUMBER) else count


def _ascending(edges: "Any", name: str) -> Matrix:
    edges = vector(edges, name, "bins")
    if la.any(la.diff(edges) < 0):
        raise ValueError(name + ": bins ascend")
    return edges


def digitize(x: "Any", bins: "Any", right: bool = False) -> "Any":
    """The i with bins[i - 1] <= x < bins[i]; with `right`, the other end counts."""
    return searchsorted(_ascending(bins, "digitize"), x, "left" if right else "right")


def histogram(
    a: "Any", bins: "Any" = 10, range: "Any" = None, density: bool = False
) -> "tuple[Matrix, Matrix]":
    """The count in each bin, and the edges. The last bin includes its upper edge."""
    ordered = la.sort(a, None)
    if isinstance(bins, NUMBER):
        low, high = (ordered[0], ordered[-1]) if range is None else range
        margin = 0.5 if low == high else 0
        bins = la.linspace(low - margin, high + margin, bins + 1)
    edges = _ascending(bins, "histogram").copy()
    if len(edges) < 2:
        raise ValueError("histogram: there is at least one bin")
    below = searchsorted(ordered, edges)
    below[-1] = searchsorted(ordered, edges[-1], "right")
    counts = la.diff(below)
    return counts / la.sum(counts) / la.diff(edges) if density else counts.astype(int), edges


def bincount(x: "Any", weights: "Any" = None, minlength: int = 0) -> Matrix:
    """How often each of 0, 1, 2 ... is in x; or the sum of the weights at those places."""
    x = vector(x, "bincount", "x")
    if la.any(x != la.abs(la.floor(x))):
        raise ValueError("bincount: x holds whole numbers from 0 up")
    order = la.argsort(x)
    ends = searchsorted(x[order], la.arange(max(int(la.max(x)) + 1, minlength) + 1))
    if weights is None:
        return la.diff(ends).astype(int)
    weights = vector(weights, "bincount", "weights", len(x))[order]
    return la.array([la.sum(weights[i:j]) for i, j in zip(ends, ends[1:])])


def unique(ar: "Any", *, return_counts: bool = False) -> "Any":
    """The different values, ascending; with `return_counts`, also how often each is there."""
    ordered = la.sort(ar, None)
    is_new = la.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    if not return_counts:
        return ordered[is_new]
    starts = la.concatenate((la.nonzero(is_new)[0], [len(ordered)]))
    return ordered[is_new], la.diff(starts).astype(int)


def isin(element: "Any", test_elements: "Any") -> "Any":
    """Where an entry is one of `test_elements`."""
    ordered = la.sort(test_elements, None)
    values = la.asarray([element] if isinstance(element, NUMBER) else element)
    count = searchsorted(ordered, values, "right")
    found = la.concatenate((ordered[:1], ordered))[count] == values  # the last that is not above
    return found[0] if isinstance(element, NUMBER) else found
