"""Keep sets of vectors orthonormal, in order and with fixed signs."""

from math import sqrt

from ..lines import add_multiple, dot, largest, scale, swap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def orthonormalize(x: "Any", lines: "list[range]", k: int) -> float:
    """One Gram-Schmidt step on line k. Returns its squared length before it is made 1."""
    line = lines[k]
    for earlier in lines[:k]:
        add_multiple(x, line, -dot(x, line, x, earlier), x, earlier)
    square = dot(x, line, x, line)
    if square > 0:
        scale(x, line, 1 / sqrt(square))
    return square


def refresh(x: "Any", lines: "list[range]") -> bool:
    """Take the drift out of the last run's vectors. False if someone has overwritten them."""
    return all(abs(orthonormalize(x, lines, k) - 1) < 0.001 for k in range(len(lines)))


def complete(x: "Any", lines: "list[range]", k: int) -> None:
    """Make line k a unit vector at right angles to those before, from the least covered axis."""
    line = lines[k]
    axis = min(range(len(line)), key=lambda i: sum(x[other[i]] ** 2 for other in lines[:k]))
    for i, at in enumerate(line):
        x[at] = i == axis
    orthonormalize(x, lines, k)
    orthonormalize(x, lines, k)


def sort(values: "Any", choose: "Any", *sets: "Any") -> None:
    """Selection sort by `choose`, min or max; each (array, lines) in `sets` moves along."""
    for i in range(len(values)):
        j = choose(range(i, len(values)), key=lambda at: values[at])
        values[i], values[j] = values[j], values[i]
        for x, lines in sets if j != i else ():
            swap(x, lines[i], lines[j])


def points_backward(x: "Any", line: range) -> bool:
    """Whether the first entry within 0.1% of the largest magnitude is negative."""
    bar = 0.999 * largest(x, line)
    for i in line:
        if abs(x[i]) >= bar:
            return x[i] < 0
    return False


def orient_lines(x: "Any", lines: "list[range]") -> None:
    for line in lines:
        if points_backward(x, line):
            scale(x, line, -1)
