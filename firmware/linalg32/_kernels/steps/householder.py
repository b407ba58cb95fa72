"""Householder reflectors I - tau v vt, with LAPACK's signs. The first entry of v is 1."""

from math import copysign, sqrt

from ..lines import add_multiple, dot, largest, power_toward, scale
from .running import careful_sum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FEW_ROWS = 8  # up to this many, a plain sum rounds no more than the entries themselves


def _dot(x: "Any", xs: range, y: "Any", ys: range) -> float:
    """The rounding of a long, plain sum would pass for a column of its own."""
    if len(xs) <= FEW_ROWS:
        return dot(x, xs, y, ys)
    return careful_sum(dot(x, xs[i : i + FEW_ROWS], y, ys[i:]) for i in range(0, len(xs), FEW_ROWS))


def make_reflector(x: "Any", v: range) -> "tuple[float, float]":
    """Replace the column by v, so that I - tau v vt takes it to its first axis."""
    head = x[v[0]]
    if not largest(x, v[1:]):
        return head, 0.0
    factor = power_toward(largest(x, v))
    scale(x, v, factor)
    head = x[v[0]]
    diagonal = -copysign(sqrt(_dot(x, v, x, v)), head)
    scale(x, v, 1 / (head - diagonal))
    x[v[0]] = 1
    return diagonal / factor, (diagonal - head) / diagonal


def reflect(x: "Any", v: range, tau: float, y: "Any", lines: "list[range]") -> None:
    for line in lines if tau else ():
        add_multiple(y, line, -tau * _dot(x, v, y, line), x, v)
