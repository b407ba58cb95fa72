"""A symmetric matrix from one triangle."""

from ..._statuses import OK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def mirror(a: "Any", out: "Any") -> int:
    n = a.shape[0]
    for i in range(n):
        for j in range(i + 1):
            out.data[i * n + j] = out.data[j * n + i] = a.data[i * n + j]
    return OK
