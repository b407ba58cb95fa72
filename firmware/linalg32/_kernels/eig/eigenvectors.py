"""Eigenvectors from the real Schur form, by back-substitution."""

from math import sqrt

from ..lines import EPS, power_toward
from .schur import BOTTOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def schur_vector(h: "Any", n: int, real: "Any", imag: "Any", k: int) -> "list[Any]":
    """The eigenvector of h for value k, without the zeros that end it."""
    value = complex(real[k], imag[k]) if imag[k] else real[k]
    least_pivot = max(EPS * _size(value), BOTTOM)
    x: list[Any] = [1.0]
    if imag[k]:
        at = k * (n + 1)
        x = _near_one([complex((h[at] - h[at + n + 1]) / 2, imag[k]), h[at + n]])
    while k > 0:
        block = range(k - 2 if imag[k - 1] else k - 1, k)
        sides = [-sum(h[i * n + k + j] * entry for j, entry in enumerate(x)) for i in block]
        shifted = [[h[i * n + j] - (value if i == j else 0) for j in block] for i in block]
        found = _solve(shifted, sides, least_pivot)
        x, k = found + x, block[0]
        if max(map(_size, found)) > 1024:
            x = _near_one(x)
    return x


def normalized(v: "list[Any]") -> "list[complex]":
    """With length 1, and the first entry within 0.1% of the largest magnitude real and positive."""
    v = [entry + 0j for entry in _near_one(v)]
    squares = [entry.real * entry.real + entry.imag * entry.imag for entry in v]
    bar = 0.998 * max(squares)
    if not bar:
        return v
    lead = [square >= bar for square in squares].index(True)
    phase = complex(v[lead].real, -v[lead].imag) * (1 / sqrt(sum(squares) * squares[lead]))
    v = [entry * phase for entry in v]
    v[lead] = complex(v[lead].real, 0)
    return v


def _size(value: "Any") -> float:
    return max(abs(value.real), abs(value.imag)) if isinstance(value, complex) else abs(value)


def _near_one(x: "list[Any]") -> "list[Any]":
    power = power_toward(max(map(_size, x)))
    return [entry * power for entry in x]


def _inverse(pivot: "Any", least: float) -> "Any":
    """A small pivot is raised to `least`, which is how a repeated value gets a vector."""
    return 1 / (pivot if _size(pivot) >= least else least)


def _solve(a: "Any", b: "Any", least_pivot: float) -> "list[Any]":
    """One equation, or two with the largest of the four entries as the pivot."""
    if len(b) == 1:
        return [b[0] * _inverse(a[0][0], least_pivot)]
    i, j = max(((0, 0), (1, 1), (0, 1), (1, 0)), key=lambda at: _size(a[at[0]][at[1]]))
    inverse = _inverse(a[i][j], least_pivot)
    ratio, below = a[i][1 - j] * inverse, a[1 - i][j]
    pivot = a[1 - i][1 - j] - below * ratio
    second = (b[1 - i] - below * inverse * b[i]) * _inverse(pivot, least_pivot)
    first = b[i] * inverse - ratio * second
    return [second, first] if j else [first, second]
