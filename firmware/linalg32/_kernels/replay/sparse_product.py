"""A product with a side whose zeros are known, such as a Jacobian that starts from `eye`."""

from ..._statuses import ARGUMENT, NOT_FINITE, OK, RANGE, SHAPE
from ..lines import add_multiple, columns, finite, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def sparse_product(terms: "Any", b: "Any", out: "Any", on_right: int) -> int:
    sources, targets = [(columns if on_right else rows)(*x.shape) for x in (b, out)]
    if len(sources[0]) != len(targets[0]):
        return SHAPE
    for i in range(len(out.data)):
        out.data[i] = 0
    listed, at = terms.data, 0
    for target in targets:
        if at == len(listed) or not 0 <= 2 * listed[at] < len(listed) - at:
            return ARGUMENT
        first, at = at + 1, at + 1 + 2 * int(listed[at])
        for i in range(first, at, 2):
            column = int(listed[i]) if 0 <= listed[i] < len(sources) else -1
            add_multiple(out.data, target, listed[i + 1], b.data, sources[column])
    if finite(out.data):
        return OK
    return RANGE if finite(terms.data) and finite(b.data) else NOT_FINITE
