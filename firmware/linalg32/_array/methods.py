"""A Matrix's methods and operators, for both backends. Most are the library's functions."""

import linalg32 as la

from .._choices.entry_kind import INDEX, MASK
from .._functions import NUMBER, Matrix, allocate, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FUNCTIONS = """ all any argmax argmin argsort clip cumprod cumsum diagonal dot max mean min nonzero
    prod ravel round squeeze std sum trace var """
_OPERATORS = """ add=add sub=subtract mul=multiply truediv=divide floordiv=floor_divide
    mod=remainder pow=power matmul=matmul lt=less le=less_equal gt=greater ge=greater_equal
    eq=equal ne=not_equal neg=negative abs=absolute """
_LOGIC = " and or xor "


def named(name: str) -> "Any":
    """The function of a Matrix that is behind a method or an operator; None if there is none."""
    if name in _FUNCTIONS.split():
        return getattr(la, name)
    if " %s " % name in " astype fill flatten item sort tolist transpose __contains__ __radd__ ":
        return globals()["_" + name.strip("_")]
    word = name[2:-2] if name[:2] == name[-2:] == "__" else "?"
    if word in ("pos", "setitem"):
        return _copy if word == "pos" else _assign()
    if " %s " % word in _LOGIC:
        logical = getattr(la, "logical_" + word)
        return lambda a, b, out: logical(_mask(a), _mask(b), out)
    for pair in _OPERATORS.split():
        if pair.startswith(word + "="):
            return getattr(la, pair[len(word) + 1 :])
    return None


def _assign() -> "Any":
    return function("assignment", "array.copy", "value=a out")


def _copy(a: Matrix) -> Matrix:
    result = allocate(a.shape, a._entry_kind)
    result[...] = a
    return result


def _mask(a: "Any") -> "Any":
    """On whole numbers numpy's & | ^ ~ work bit by bit, so only masks are safe to take."""
    # MicroPython turns a bool on the left into 0 or 1.
    if not (a in (0, 1) if isinstance(a, NUMBER) else la.asarray(a)._entry_kind == MASK):
        raise TypeError("& | ^ and ~ take masks, such as comparisons give")
    return a


def _radd(a: Matrix, other: "Any", out: None) -> Matrix:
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
    return bool(_item(a))


def overwrite(a: Matrix, product: "Any") -> Matrix:
    """For a @= b."""
    if getattr(product, "shape", ()) != a.shape:
        raise lazy("_explaining").mismatch("@=", a.shape, getattr(product, "shape", ()))
    return a.load(product)


def _contains(a: Matrix, value: "Any", out: None = None) -> bool:
    return not (value is None or isinstance(value, str)) and la.any(a == value)


def _astype(a: Matrix, dtype: "Any") -> Matrix:
    kind = lazy("_array.converting").entry_kind(dtype)
    if kind == INDEX:
        return la.where(a < 0, la.ceil(a), la.floor(a), allocate(a.shape, INDEX))
    return la.where(a, 1, 0, allocate(a.shape, MASK)) if kind == MASK else allocate(a.shape).load(a)


def _fill(a: Matrix, value: float) -> None:
    a[...] = value


def _flatten(a: Matrix) -> Matrix:
    return lazy("_array.arranging").flatten(a)


def _item(a: Matrix, *index: "Any") -> "Any":
    index = index[0] if index and isinstance(index[0], tuple) else index
    if not index and a.size != 1:
        raise ValueError("item: a Matrix of shape %s is not one number" % (a.shape,))
    return a[index] if len(index) == 2 else a.reshape(-1)[index or 0]


def _sort(a: Matrix, axis: int = -1) -> None:
    lazy("_array.ordering").sort_in_place(a, axis)


def _tolist(a: Matrix) -> "list[Any]":
    return list(a) if a.ndim == 1 else [list(row) for row in a]


def _transpose(a: Matrix, *axes: "Any") -> Matrix:
    return la.transpose(
        a, axes=axes[0] if len(axes) == 1 and type(axes[0]) is not int else axes or None
    )
