"""A Matrix's methods and operators, for both backends. Most are the library's functions."""

import linalg32 as la

from .._functions import Matrix, allocate, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FUNCTIONS = (
    " all any argmax argmin argsort clip cumprod cumsum diagonal dot max mean min nonzero prod"
    " ravel round squeeze std sum trace var "
)
_OPERATORS = """ add=add sub=subtract mul=multiply truediv=divide floordiv=floor_divide
    mod=remainder pow=power matmul=matmul lt=less le=less_equal gt=greater ge=greater_equal
    eq=equal ne=not_equal neg=negative abs=absolute """
_LOGIC = " and or xor "


def named(name: str) -> "Any":
    """The function of a Matrix that is behind a method or an operator; None if there is none."""
    spaced = " %s " % name  # `hasattr` asks each time, and splitting is slow
    if spaced in _FUNCTIONS:
        return getattr(la, name)
    if spaced in " astype fill flatten item sort transpose __contains__ __radd__ ":
        return getattr(lazy("_array.rare_methods"), name.strip("_"))
    if name == "tolist":
        return _tolist
    if not (name.startswith("__") and name.endswith("__")):
        return None
    word = name[2:-2]
    if word in ("pos", "setitem"):
        return _copy if word == "pos" else _assign()
    if " %s " % word in _LOGIC:
        return lazy("_array.rare_methods").logic(word)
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


def _tolist(a: Matrix) -> "list[Any]":
    return list(a) if a.ndim == 1 else [list(row) for row in a]
