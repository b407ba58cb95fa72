"""The one rule for rank and singularity.

Columns are dependent when some combination of them cancels to within rounding:
|a v| <= noise_level(n) |d v|, where d holds their lengths.
"""

from array import array

from ..lines import EPS, INFINITY, add_multiple, dot, length, scale

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def least_singular_value(n: int, solve: "Any", multiply: "Any" = None) -> float:
    """Estimate the least |b v| over unit vectors; 0 if b's factors get no digit of that v right.

    `solve(x, transposed)` applies the inverse in place, by the factors. Their own rounding can make
    a singular matrix seem regular, so a doubtful v is tried on `multiply(v)`, which gives b v from
    the entries themselves.
    """
    # Uneven entries, because a null vector is often at right angles to a regular pattern.
    x, line = array("f", ((i * 40503 + 21011 & 0xFFFF) / 32768 - 1 for i in range(n))), range(n)
    for transposed in (False, True, False):
        solve(x, transposed)
        growth = length(x, line)
        if not 0 < growth < INFINITY:
            return 0.0
        scale(x, line, 1 / growth)
    if multiply is None or growth * (4 * n * EPS) < 1:
        return 1 / growth
    # Sound factors give x back from b x. If b takes x to zero, they give back nothing.
    y = array("f", multiply(x))
    solve(y, False)
    add_multiple(y, line, -1, x, line)
    return 1 / growth if dot(y, line, y, line) < 0.25 else 0.0
