"""Small workspaces, kept between calls: every allocation of some size searches the whole heap.

A borrowed one is out of the store, so a callback or another thread makes its own.
"""

from sys import platform

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

# On other ports, threads may run without the global lock that keeps a dict whole.
_MOST_ENTRIES = 256 if platform == "esp32" else 0
_MOST_KEPT = 4
_kept: "dict[Any, Any]" = {}


def borrow(make: "Any", shape: "Shape") -> "Any":
    """The tuple that `make(shape)` gives, perhaps used before, and then a ticket for give_back."""
    return _kept.pop((make, shape), None) or _new(make, shape)


def _new(make: "Any", shape: "Shape") -> "Any":
    is_small = 0 < (shape[0] * shape[1] if len(shape) == 2 else shape[0]) <= _MOST_ENTRIES
    # They also make way for a large matrix, since one may lie in the midst of the free heap.
    if not is_small or len(_kept) >= _MOST_KEPT:
        _kept.clear()
    return make(shape) + ((make, shape) if is_small else None,)


def give_back(spare: "Any") -> None:
    """The caller must hold on to no part of it. One that is not given back is simply collected."""
    if spare[-1]:
        _kept[spare[-1]] = spare
