"""What the Matrix and the kernels' binding leave to Python, on both backends."""

import gc

from ._loading import find, lazy, twins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HOMES = """
_explaining explain
_functions zeros_in_full
_array.converting array checked_shape convert data dtype load matrix reshape
_array.indexing read write
_array.rare_methods invert overwrite truth
_array.printing json render
"""
# While `plan` records, recorder(event, *args) hears of all that reads or writes entries. It gives
# None for whatever is to go on as usual.
recorder: "Any" = None


class Methods:
    """A Matrix's methods that have been used so far. Each is a function of the Matrix."""


def method(name: str) -> "Any":
    """None if a Matrix has no such method."""
    if name not in Methods.__dict__:  # on CPython every class has a __gt__
        if twins:  # they leave garbage all over the heap, and what is made now stays
            gc.collect()
        found = lazy("_array.methods").named(name)
        if found is None:
            return None
        setattr(Methods, name, found)
        return found
    return getattr(Methods, name)


def __getattr__(name: str) -> "Any":
    value = globals()[name] = find(_HOMES, name, "the binding")
    return value
