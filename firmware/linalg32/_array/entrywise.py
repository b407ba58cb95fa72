"""Functions that work entry by entry, with numpy's broadcasting, and on numbers.

Each is `name(x, out=None)` or `name(a, b, out=None)`: a kernel's operation, bound on first use.
"""

from .._choices.entry_kind import MASK, REAL
from .._functions import function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RENAMED = {"abs": "absolute"}
_MASKS = (
    " less less_equal greater greater_equal equal not_equal isnan isinf isfinite and or xor not "
)


def __getattr__(name: str) -> "Any":
    if name == "add_scaled":
        return function(name, "array.add_scaled", "y alpha x", "y")
    operation = _RENAMED.get(name, name).replace("logical_", "")
    kind = MASK if " %s " % operation in _MASKS else REAL
    for pack, kernel in ("array", "combine"), ("array", "map"), ("elementary", "elementary"):
        choices = lazy("_choices." + kernel)
        number = getattr(choices, operation.upper(), None)
        if number is not None:
            is_binary = kernel == "combine" or (
                kernel == "elementary" and number >= choices.ARCTAN2
            )
            parameters = "a b out" if is_binary else "x=a out"
            return function(
                name,
                pack + "." + kernel,
                parameters,
                "out",
                kind,
                operation=number,
                b=0 if not is_binary else None,
            )
    raise AttributeError(name)
