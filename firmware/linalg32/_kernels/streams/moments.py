"""The mean and scatter of a stream (Welford 1962), and the projection of centred samples.

`sums` has two rows, which add up to the count, the mean, and the lower triangle of the scatter.
Each sample goes into the low row. What the high row can hold of that moves up, and the rounding
stays behind (Kahan 1965), so nothing is lost however long the stream is.
"""

from array import array
from math import ldexp

from ..._statuses import ARGUMENT, NOT_FINITE, OK, RANGE
from ..lines import add_multiple, dot, finite, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAP = 65536  # the high count is in these units
_LARGEST_VALUE = ldexp(1, 44)  # leaves room for the squares of 2**37 samples


def moments_add(sample: "Any", sums: "Any", work: "Any") -> int:
    n = len(work.data)
    low = (n + 1) * (n + 2) // 2
    if not finite(sample.data):
        return NOT_FINITE
    if not all(abs(value) < _LARGEST_VALUE for value in sample.data):
        return RANGE
    try:
        x = sums.data[:]  # a copy, so that Ctrl-C and callbacks find the sums whole
    except MemoryError:
        x = sums.data  # then Ctrl-C can cut this sample short, but lose no other
    if not (x[0] >= 0 and 0 <= x[low] < _LAP):
        return ARGUMENT
    turn, count = int(x[low]) % n, x[0] * _LAP + x[low] + 1
    steps = [sample.data[i] - x[1 + i] - x[low + 1 + i] for i in range(n)]
    x[0], x[low] = (x[0], x[low] + 1) if x[low] + 1 < _LAP else (x[0] + 1, 0)
    for i in range(n):
        x[low + 1 + i] += steps[i] / count
    at = low + 1 + n
    for i in range(n):
        factor = steps[i] * ((count - 1) / count)
        for step in steps[: i + 1]:
            x[at] += factor * step
            at += 1
    # The rows of the scatter take turns to move up; the mean goes with the first.
    end = 1 + n + (turn + 1) * (turn + 2) // 2
    for i in range(end - turn - 1 if turn else 1, end):
        before = x[i]
        x[i] += x[low + i]
        x[low + i] -= x[i] - before
    memoryview(sums.data)[:] = x
    return OK


def project(x: "Any", out: "Any", centre: "Any", matrix: "Any", work: "Any") -> int:
    n, k = len(centre.data), len(out.data)
    if not finite(x.data):
        return NOT_FINITE
    for i in range(n):
        work.data[i] = x.data[i] - centre.data[i]
    result = array("f", [dot(matrix.data, row, work.data, range(n)) for row in rows(k, n)])
    memoryview(out.data)[:] = result
    return OK if finite(result) else RANGE


def residual(x: "Any", out: "Any", centre: "Any", matrix: "Any", work: "Any") -> int:
    n, k = len(centre.data), matrix.shape[0]
    if not finite(x.data):
        return NOT_FINITE
    rest, line = array("f", [x.data[i] - centre.data[i] for i in range(n)]), range(n)
    scores = [dot(matrix.data, row, rest, line) for row in rows(k, n)]
    # The difference itself: |x|**2 - |scores|**2 would cancel, and could come out negative.
    for row, score in zip(rows(k, n), scores):
        add_multiple(rest, line, -score, matrix.data, row)
    out.data[0] = dot(rest, line, rest, line)
    return OK if finite(out.data) else RANGE
