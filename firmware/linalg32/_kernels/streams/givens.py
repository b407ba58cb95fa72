"""QR of a stream of rows by Givens rotations (Gentleman 1973), and the fits that feed it.

`sums` has 2w + 2 rows of w: a triangle for the block of rows in hand, one for all earlier blocks,
a spare row, and then the rows in this block and the number of earlier blocks. A single triangle
would grow until new rows were lost in its rounding. Blocks grow too, to keep their number down.

While some column is nearly dependent on the others, and always with forgetting, the two triangles
are instead the low and the high part of fine_rotation.py's. Merging a low part does no harm.

`care` starts with a flag that says so; the rest of it is scratch for the native kernel.
"""

from array import array
from math import ldexp, sqrt

from ..._statuses import ARGUMENT, NOT_FINITE, OK, RANGE
from ..lines import columns, finite, largest, power_toward, scale
from .fine_rotation import rotate_finely

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIRST_BLOCK = 128
_WEAK = ldexp(1, -7)  # of a column, the share that the columns before it must leave
_LARGEST_ENTRY = ldexp(1, 110)  # leaves room for 2**34 rows


def rotate_row(row: "Any", at: int, triangle: "Any", corner: int, w: int) -> None:
    """Rotate the row that starts at `at` into the triangle. The row is left all zeros."""
    for i in range(w):
        q = row[at + i]
        if q:
            offset = corner + i * w - at
            p = triangle[at + i + offset]
            factor = power_toward(max(abs(p), abs(q)))
            p, q = p * factor, q * factor
            length = sqrt(p * p + q * q)
            c, s = p / length, q / length
            for j in range(at + i, at + w):
                p = triangle[j + offset]
                q = row[j]
                triangle[j + offset] = c * p + s * q
                row[j] = c * q - s * p
            row[at + i] = 0


def add_row(row: "Any", sums: "Any", forgetting: float, is_fine: "Any" = None) -> int:
    if not all(abs(value) < _LARGEST_ENTRY for value in row):
        return RANGE
    x, w = sums.data[:], len(row)  # a copy, so that Ctrl-C leaves the sums whole
    if forgetting < 1 or (is_fine and is_fine[0]):
        rotate_finely(row, x, forgetting)
    else:
        rotate_row(row, 0, x, 0, w)
    counts = len(x) - w
    x[counts] += 1
    is_full = x[counts] >= _FIRST_BLOCK + x[counts + 1]
    if is_full:
        x[counts], x[counts + 1] = 0, x[counts + 1] + 1
    merges = forgetting == 1 and (is_full or (not x[counts + 1] and x[counts] == 2 * w))
    for i in range(w if merges else 0):
        rotate_row(x, i * w, x, w * w, w)
    if merges and is_fine:
        down = columns(w, w, w * w)
        is_weak = any(abs(x[down[j][j]]) < _WEAK * largest(x, down[j]) for j in range(w - 1))
        is_fine[0] = is_weak
    memoryview(sums.data)[:] = x
    return OK


def rotate_rows(rows: "Any", triangle: "Any") -> int:
    w = rows.shape[-1]
    if not finite(rows.data):
        return NOT_FINITE
    for at in range(0, len(rows.data), w):
        rotate_row(rows.data, at, triangle.data, 0, w)
    return OK if finite(triangle.data) else RANGE


def least_squares_add(
    row: "Any", y: float, weight: float, sums: "Any", care: "Any", forgetting: float
) -> int:
    w = len(row.data) + 1
    line = row.data + array("f", (y,))
    if not (finite(line) and finite(array("f", (weight,)))):
        return NOT_FINITE
    if weight < 0:
        return ARGUMENT
    if weight != 1:
        scale(line, range(w), sqrt(weight))
    return add_row(line, sums, forgetting, care.data)
