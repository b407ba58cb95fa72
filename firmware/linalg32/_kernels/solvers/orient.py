"""The signs that eigenvectors and the rows of Vh have, for vectors that were made elsewhere."""

from ..._statuses import OK
from ..lines import rows
from ..steps.bases import orient_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def orient(a: "Any") -> int:
    orient_lines(a.data, rows(*a.shape))
    return OK
