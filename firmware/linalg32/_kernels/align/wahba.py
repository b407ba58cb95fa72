"""The rotation that best takes one set of vectors to another, by the SVD (Markley 1988).

Where one direction dominates the sum B of target * source.T, its rounding hides the turn about that
direction. B is then summed again in frames along it, which keeps the large part in one entry, and
the turn comes from the other 2 x 2 block in closed form.
"""

from array import array
from math import ldexp

from ..._statuses import ARGUMENT, NOT_FINITE, OK, SHAPE, UNDETERMINED
from ..binding.storage import Dense, new_array
from ..lines import add_multiple, columns, dot, finite, largest, length, power_toward, rows
from ..svd.solving import factors_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CLEAR_GAP = ldexp(1, -7)  # with this gap between singular values, the first sum is good enough
# The turn must stand above the rounding of what the heaviest pair spills into the 2 x 2 block,
_CANCELLED_SHARE = ldexp(1, -10)
# and above what centring leaves of points that coincide.
_COINCIDENT_SHARE = ldexp(1, -60)


def _scaled(x: "Any", normalize: bool) -> "Any":
    """A copy with its largest entry near 1, or with rows of length 1."""
    factor = power_toward(largest(x, range(len(x))))
    result = array("f", [value * factor for value in x])
    for line in rows(len(x) // 3, 3) if normalize else ():
        size = length(x, line)
        for i in line if size else ():
            result[i] = x[i] / size
    return result


def _make_proper(x: "Any") -> float:
    """Make the third row the cross product of the first two; about -1 if that turns it over."""
    agreement = 0.0
    for i in range(3):
        j, k = (i + 1) % 3, (i + 2) % 3
        value = x[j] * x[3 + k] - x[k] * x[3 + j]
        agreement += value * x[6 + i]
        x[6 + i] = value
    return agreement


def _product(a: "Any", a_lines: "Any", b: "Any", b_lines: "Any") -> "Any":
    return array("f", [dot(a, left, b, right) for left in a_lines for right in b_lines])


def _sum(s: "Any", t: "Any", weights: "Any") -> "Any":
    B, lines = Dense(new_array(9), (3, 3)), rows(3, 3)
    for weight, line in zip(weights, rows(len(weights), 3)):
        for i in range(3):
            add_multiple(B.data, lines[i], weight * t[line[i]], s, line)
    return B


def _twist(s: "Any", t: "Any", weights: "Any", u: "Any", v: "Any", least_gap: float) -> "Any":
    """The rotation between the frames in the rows of v and u, or None if it is undetermined."""
    pairs = rows(len(weights), 3)
    s, t = _product(s, pairs, v, rows(3, 3)), _product(t, pairs, u, rows(3, 3))
    b = _sum(s, t, weights).data
    heaviest = rest = 0.0
    for weight, line in zip(weights, pairs):
        size = weight * length(s, line) * length(t, line)
        heaviest, rest = max(heaviest, size), rest + min(heaviest, size)
    if not b[0] > 0:
        return None
    # These small tilts of the frames would clear the first row and column of b.
    p1, p2, q1, q2 = b[1] / b[0], b[2] / b[0], b[3] / b[0], b[6] / b[0]
    turn = (b[4] - q1 * b[1]) + (b[8] - q2 * b[2]), (b[7] - q2 * b[1]) - (b[5] - q1 * b[2])
    gap, cancelled = length(turn, range(2)), (abs(q1) + abs(q2)) * (abs(b[1]) + abs(b[2]))
    if not gap > least_gap * rest + _CANCELLED_SHARE * cancelled + _COINCIDENT_SHARE * heaviest:
        return None
    cos, sin = turn[0] / gap, turn[1] / gap
    return (
        (1, p1 - cos * q1 - sin * q2, p2 + sin * q1 - cos * q2)
        + (q1 - cos * p1 + sin * p2, cos, -sin)
        + (q2 - sin * p1 - cos * p2, sin, cos)
    )


def wahba(
    source: "Any",
    target: "Any",
    weights: "Any",
    R: "Any",
    pairs: int,
    normalize: bool,
    least_gap: float,
    work: "Any",
) -> int:
    if source.shape[0] != pairs:
        return SHAPE
    w = (1,) * pairs if weights is None else weights.data
    if not (finite(source.data) and finite(target.data) and finite(w)):
        return NOT_FINITE
    if min(w) < 0:
        return ARGUMENT
    s, t = _scaled(source.data, normalize), _scaled(target.data, normalize)
    w = _scaled(w, False)
    status, U, S, Vh, _ = factors_of(_sum(s, t, w), work)
    if status:
        return status
    down = columns(3, 3)
    u, v = array("f", [U.data[i] for line in down for i in line]), Vh.data
    sign = _make_proper(u) * _make_proper(v)
    if not S.data[1] + sign * S.data[2] > _CLEAR_GAP * S.data[0]:
        between = _twist(s, t, w, u, v, least_gap)
        if between is None:
            return UNDETERMINED
        v = _product(between, rows(3, 3), v, down)
    memoryview(R.data)[:] = _product(u, down, v, down)
    return OK
