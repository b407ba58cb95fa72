"""The methods and operators of a Matrix that a small heap can mostly do without."""

import linalg32 as la

from .._choices.entry_kind import INDEX, MASK
from .._functions import NUMBER, Matrix, allocate, as_matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _mask(a: "Any") -> "Any":
    """On whole numbers numpy's & | ^ ~ work bit by bit, so only masks are safe to take."""
    # MicroPython turns a bool on the left into 0 or 1.
    if not (a in (0, 1) if isinstance(a, NUMBER) else as_matrix(a)._entry_kind == MASK):
        raise TypeError("& | ^ and ~ take masks, such as comparisons give")
    return a


def logic(word: str) -> "Any":
    """The operator for "and", "or" or "xor"."""
    logical = getattr(la, "logical_" + word)
    return lambda a, b, out: logical(_mask(a), _mask(b), out)


def radd(a: Matrix, other: "Any", out: None) -> Matrix:
    """MicroPython hands `True + mask` over as `1 + mask`, and numpy gives each another result."""
    if a._entry_kind == MASK and isinstance(other, int) and other == 1:
        raise TypeError("1 + mask could be True + mask: write mask + 1, or mask | True")
    return la.add(other, a)


def invert(a: Matrix) -> Matrix:
    return la.logical_not(_mask(a))


def truth(a: Matrix) -> bool:
    if a.size != 1:
        raise ValueError(
            "the truth of a Matrix of shape %s is ambiguous: use any or all" % (a.shape,)
        )
    return bool(item(a))


def overwrite(a: Matrix, product: "Any") -> Matrix:
    """For a @= b."""
    if getattr(product, "shape", ()) != a.shape:
        raise lazy("_explaining").mismatch("@=", a.shape, getattr(product, "shape", ()))
    return a.load(product)


def contains(a: Matrix, value: "Any", out: None = None) -> bool:
    return not (value is None or isinstance(value, str)) and la.any(a == value)


def astype(a: Matrix, dtype: "Any") -> Matrix:
    kind = lazy("_array.converting").entry_kind(dtype)
    if kind == INDEX:
        return la.where(a < 0, la.ceil(a), la.floor(a), allocate(a.shape, INDEX))
    return la.where(a, 1, 0, allocate(a.shape, MASK)) if kind == MASK else allocate(a.shape).load(a)


def fill(a: Matrix, value: float) -> None:
    a[...] = value


def flatten(a: Matrix) -> Matrix:
    return lazy("_array.arranging").flatten(a)


def item(a: Matrix, *index: "Any") -> "Any":
    index = index[0] if index and isinstance(index[0], tuple) else index
    if not index and a.size != 1:
        raise ValueError("item: a Matrix of shape %s is not one number" % (a.shape,))
    return a[index] if len(index) == 2 else a.reshape(-1)[index or 0]


def sort(a: Matrix, axis: int = -1) -> None:
    lazy("_array.ordering").sort_in_place(a, axis)


def transpose(a: Matrix, *axes: "Any") -> Matrix:
    return la.transpose(
        a, axes=axes[0] if len(axes) == 1 and type(axes[0]) is not int else axes or None
    )
