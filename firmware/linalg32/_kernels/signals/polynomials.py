"""Polynomials by Horner's rule."""

from ..._statuses import NOT_FINITE, OK, RANGE
from ..lines import finite
from ..steps.broadcasting import stretched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def polyval(x: "Any", out: "Any", p: "Any") -> int:
    if not (finite(p.data) and finite(x.data)):
        return NOT_FINITE
    for i, point in enumerate(stretched(x, out)):
        total = 0.0
        for coefficient in p.data:
            total = total * point + coefficient
        out.data[i] = total
    return OK if finite(out.data) else RANGE
