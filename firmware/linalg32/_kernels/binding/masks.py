"""numpy's arithmetic on masks alone is logic, and gives a mask."""

from ..._choices.entry_kind import MASK
from ..._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _are_truths(values: "Any") -> bool:
    return all([type(x) is bool or getattr(x, "_entry_kind", None) == MASK for x in values])


def keep_masks(names: str, objects: "list[Any]", entry_kind: int) -> "int | None":
    """The results' kind, for a call with a mask or True first; None if the call is refused."""
    kernel, keeps = names.split()[0], False
    if kernel == "select":
        keeps = _are_truths(objects[1:3])
    elif kernel == "map":
        choices = lazy("_choices.map")
        keeps = objects[2] in (choices.ABSOLUTE, choices.FLOOR, choices.CEIL)
    elif kernel == "reduce":
        keeps = objects[3] in (lazy("_choices.reduce").MIN, lazy("_choices.reduce").MAX)
    elif kernel in ("matmul", "combine") and _are_truths(objects[:2]):
        choices = lazy("_choices.combine")
        if kernel == "matmul" or objects[3] == choices.SUBTRACT:
            return None
        if objects[3] == choices.ADD:
            objects[3] = choices.OR
        keeps = objects[3] != choices.DIVIDE
    return MASK if keeps else entry_kind
