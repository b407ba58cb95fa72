"""The rotation that best takes one set of vectors to another, by the SVD (Markley 1988)."""

from array import array
from math import ldexp

from .._plan import new_state
from .._status import ARGUMENT, NOT_FINITE, OK, SHAPE, UNDETERMINED
from .binding import allocate
from .lines import add_multiple, dot, finite, largest, length, power_toward, rows
from .svd import svd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Below this gap between singular values, rounding alone moves the answer by half a degree.
_GAP = ldexp(1, -17)


def _scaled(x: "Any", normalize: bool) -> "Any":
    """A copy with its largest entry near 1, or with rows of length 1."""
    factor = power_toward(largest(x, range(len(x))))
    result = array("f", [value * factor for value in x])
    for line in rows(len(x) // 3, 3) if normalize else ():
        size = length(x, line)
        for i in line if size else ():
            result[i] = x[i] / size
    return result


def _make_proper(x: "Any", step: int, down: int) -> float:
    """Make the third vector the cross product of the first two; about -1 if that turns it over."""
    agreement = 0.0
    for i in range(3):
        j, k = (i + 1) % 3 * step, (i + 2) % 3 * step
        value = x[j] * x[down + k] - x[k] * x[down + j]
        agreement += value * x[2 * down + i * step]
        x[2 * down + i * step] = value
    return agreement


def wahba(
    source: "Any", target: "Any", weights: "Any", R: "Any", count: int, normalize: bool, work: "Any"
) -> int:
    """`weights` may be None. A refusal leaves R as it was."""
    each = weights is not None
    if not source.shape == target.shape == (count, 3) or R.shape != (3, 3):
        return SHAPE
    if work.shape != (42, 3) or (each and weights.shape != (count,)):
        return SHAPE
    w = weights.data if each else (1,)
    if not (finite(source.data) and finite(target.data) and finite(w)):
        return NOT_FINITE
    if min(w) < 0:
        return ARGUMENT
    s, t = _scaled(source.data, normalize), _scaled(target.data, normalize)
    B, U, Vh, S = allocate((3, 3)), allocate((3, 3)), allocate((3, 3)), allocate((3,))
    lines = rows(3, 3)
    for pair, line in enumerate(rows(count, 3)):
        for i in range(3):
            add_multiple(B.data, lines[i], w[pair * each] * t[line[i]], s, line)
    status = svd(B, False, None, None, 0, U, S, Vh, allocate((8, 3)), new_state())
    if status:
        return status
    sign = _make_proper(U.data, 3, 1) * _make_proper(Vh.data, 1, 3)
    if not S.data[1] + sign * S.data[2] > _GAP * S.data[0]:
        return UNDETERMINED
    for i in range(9):
        R.data[i] = dot(U.data, lines[i // 3], Vh.data, range(i % 3, 9, 3))
    return OK
