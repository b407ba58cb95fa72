"""One number from each row, each column, or all entries.

Each but `norm` is `name(a, axis=None, out=None, keepdims=False)`; `var` and `std` add `ddof`.
"""

import linalg32 as la

from .._choices import reduce as choices
from .._choices.entry_kind import INDEX, MASK, REAL
from .._functions import Matrix, as_matrix, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KINDS = {"any": MASK, "all": MASK, "argmin": INDEX, "argmax": INDEX}
_INFINITY = float("inf")


def reduction(name: str, operation: int) -> "Any":
    """One operation of the reduce kernel, as a function with numpy's parameters."""
    parameters = "a axis out keepdims" + (" ddof" if name in ("var", "std") else "")

    def bound(fallback: "Any") -> "Any":
        kind = _KINDS.get(name, REAL)
        return function(
            name, "reduce.reduce", parameters, "out", kind, fallback, operation=operation, ddof=0
        )

    def with_dtype(*args: "Any", dtype: "Any" = None, **keywords: "Any") -> "Any":
        lazy("_array.converting").require_real(dtype, name)
        return bound(None)(*args, **keywords)

    return bound(with_dtype)


def __getattr__(name: str) -> "Any":
    return reduction(name, getattr(choices, name.upper()))


_by_order: "dict[Any, Any]" = {}
_ORDERS = {
    None: choices.LENGTH,
    2: choices.LENGTH,
    1: choices.MAGNITUDES,
    _INFINITY: choices.LARGEST,
}


def _vector_norm(order: "Any") -> "Any":
    if order not in _by_order:
        _by_order[order] = reduction("norm", _ORDERS[order])
    return _by_order[order]


def _norm_in_full(
    a: "Any", ord: "Any" = None, axis: "int | None" = None, keepdims: bool = False
) -> "Any":
    if ord in _ORDERS and (ord is None or axis is not None):
        return _vector_norm(ord)(a, axis, None, keepdims)
    a = as_matrix(a)
    if a.ndim == 1 and ord in _ORDERS:
        return _vector_norm(ord)(a, None, None, keepdims)
    if (a.ndim == 1 or axis is not None) and isinstance(ord, (int, float)):
        if ord == -_INFINITY:
            return la.min(la.abs(a), axis, None, keepdims)
        if ord == 0:
            return la.sum(la.abs(a) > 0, axis, None, keepdims)
    value = _matrix_norm(a, ord) if a.ndim == 2 and axis is None else None
    if value is None:
        raise ValueError("norm: ord=%r is not supported for shape %s" % (ord, a.shape))
    return la.full((1, 1), value) if keepdims else value


def _matrix_norm(a: Matrix, order: "Any") -> "Any":
    if order == "fro":
        return norm(a)
    if order in (1, _INFINITY):
        return la.max(_vector_norm(1)(a, 0 if order == 1 else 1))
    if order in (2, -2, "nuc"):
        values = la.svdvals(a)
        return la.sum(values) if order == "nuc" else values[0 if order == 2 else -1]
    return None


norm = function(
    "norm", "reduce.reduce", "a", fallback=_norm_in_full, operation=choices.LENGTH, ddof=0
)
