"""Loops that the kernels share. A line is a range of indices into a flat array."""

from math import frexp, isfinite, ldexp, sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EPS = ldexp(1, -23)
INFINITY, NAN = float("inf"), float("nan")


def size(a: "Any") -> "tuple[int, int]":
    """Rows and columns, taking a vector for a column."""
    return (a.shape + (1, 1))[:2]


def rows(m: int, n: int, start: int = 0) -> "list[range]":
    return [range(start + i * n, start + i * n + n) for i in range(m)]


def columns(m: int, n: int, start: int = 0) -> "list[range]":
    return [range(start + j, start + j + m * n, n) for j in range(n)]


def finite(values: "Any") -> bool:
    return all(map(isfinite, values))


def largest(x: "Any", line: range) -> float:
    low = high = 0.0
    for i in line:
        value = x[i]
        if value > high:
            high = value
        elif value < low:
            low = value
    return max(high, -low)


def power_toward(value: float, exponent: int = 0) -> float:
    """The power of two that brings `value` just under 2**exponent, as far as float32 reaches."""
    return ldexp(1, max(-126, min(126, exponent - frexp(value)[1])))


def length(x: "Any", line: range) -> float:
    """The 2-norm, whose squares neither overflow nor underflow."""
    factor = power_toward(largest(x, line))
    total = 0.0
    for i in line:
        value = x[i] * factor
        total += value * value
    return sqrt(total) / factor


def hypot(f: float, g: float) -> float:
    """MicroPython has no math.hypot."""
    return length((f, g), range(2))


def dot(x: "Any", xs: range, y: "Any", ys: range) -> float:
    total, j, step = 0.0, ys.start, ys.step
    for i in xs:
        total += x[i] * y[j]
        j += step
    return total


def add_multiple(y: "Any", ys: range, factor: float, x: "Any", xs: range) -> None:
    j, step = xs.start, xs.step
    for i in ys:
        y[i] += factor * x[j]
        j += step


def copy(y: "Any", ys: range, x: "Any", xs: range, factor: float = 1.0) -> None:
    j, step = xs.start, xs.step
    for i in ys:
        y[i] = factor * x[j]
        j += step


def scale(x: "Any", line: range, factor: float) -> None:
    copy(x, line, x, line, factor)


def swap(x: "Any", first: range, second: range) -> None:
    offset = second.start - first.start
    for i in first:
        j = i + offset
        x[i], x[j] = x[j], x[i]


def set_identity(x: "Any", lines: "list[range]") -> None:
    for i, line in enumerate(lines):
        for at in line:
            x[at] = 0
        if i < len(line):
            x[line[i]] = 1


def rotate(x: "Any", first: range, second: range, c: float, s: float) -> None:
    """(first, second) becomes (c first + s second, c second - s first)."""
    offset = second.start - first.start
    for i in first:
        j = i + offset
        p = x[i]
        q = x[j]
        x[i] = c * p + s * q
        x[j] = c * q - s * p
