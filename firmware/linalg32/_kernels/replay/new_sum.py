"""A sum into a plan's own temporary, which a refusal may spoil. So one check of it is enough."""

from ..._statuses import NOT_FINITE, OK, RANGE
from ..lines import finite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def new_sum(a: "Any", b: "Any", out: "Any", subtracts: int) -> int:
    for i, x in enumerate(a.data):
        out.data[i] = x - b.data[i] if subtracts else x + b.data[i]
    if finite(out.data):
        return OK
    return RANGE if finite(a.data) and finite(b.data) else NOT_FINITE
