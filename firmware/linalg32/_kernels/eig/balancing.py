"""Exact changes that make the eigenvalues less sensitive to rounding (Parlett and Reinsch 1969)."""

from math import frexp, ldexp

from ..lines import columns, length, rows, scale, swap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WIDEST_EXPONENT, _MOST_PASSES = 60, 100


def isolate(h: "Any", n: int) -> "tuple[list[int], int, int]":
    """Permute h so that the eigenvalues which need no arithmetic lie outside low..high.

    Returns where each line came from, low and high.
    """
    across, down, origins = rows(n, n), columns(n, n), list(range(n))
    low, high = 0, n - 1
    for lines in across, down:
        while low < high:
            block = range(low, high + 1)
            for i in block[::-1] if lines is across else block:
                if not any(h[lines[i][j]] for j in block if j != i):
                    break
            else:
                break
            if lines is across:
                place, high = high, high - 1
            else:
                place, low = low, low + 1
            swap(h, across[i], across[place])
            swap(h, down[i], down[place])
            origins[i], origins[place] = origins[place], origins[i]
    return origins, low, high


def centre(h: "Any", n: int) -> float:
    """Take the first entry off the diagonal if all are within a factor of 2, which is exact.

    The poles of a quickly sampled plant crowd around 1, and this leaves only their differences.
    """
    first, diagonal = h[0], range(0, n * n, n + 1)
    if not first or not all(0.5 <= h[i] / first <= 2 for i in diagonal):
        return 0.0
    for i in diagonal:
        h[i] -= first
    return first


def balance(h: "Any", n: int, low: int, high: int) -> "list[int]":
    """Even out each row and its column by a power of two. Returns the columns' exponents."""
    across, down, exponents = rows(n, n), columns(n, n), [0] * n
    for _ in range(_MOST_PASSES):
        before = exponents[:]
        for i in range(low, high + 1):
            row, column = length(h, across[i][low : high + 1]), length(h, down[i][low : high + 1])
            if not row or not column:
                continue
            gap = _level(row) - _level(column)
            step = int(abs(gap) / 2 + 0.375)  # a ratio under 2.4 is not worth a step
            wanted = exponents[i] + (step if gap > 0 else -step)
            step = max(-_WIDEST_EXPONENT, min(_WIDEST_EXPONENT, wanted)) - exponents[i]
            if step:
                diagonal = h[i * (n + 1)]
                scale(h, down[i], ldexp(1, step))
                scale(h, across[i], ldexp(1, -step))
                h[i * (n + 1)] = diagonal
                exponents[i] += step
        if exponents == before:
            break
    return exponents


def _level(size: float) -> float:
    """Close to log2, apart from a constant."""
    fraction, exponent = frexp(min(size, 3e38))
    return exponent + 2 * fraction
