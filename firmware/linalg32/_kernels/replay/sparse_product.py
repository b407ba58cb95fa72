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
    row = 0
    for at in range(0, len(terms.data), 2):
        weight, index = terms.data[at], terms.data[at + 1]
        if not row * len(sources) <= index < len(targets) * len(sources):
            return ARGUMENT
        row, column = divmod(int(index), len(sources))
        add_multiple(out.data, targets[row], weight, b.data, sources[column])
    if finite(out.data):
        return OK
    return RANGE if finite(terms.data) and finite(b.data) else NOT_FINITE
