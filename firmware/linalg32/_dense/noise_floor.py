"""Tell the singular values of a signal from those of white noise of unknown level."""

from math import sqrt

from .._errors import LinAlgError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._functions import Matrix

_FEWEST_ENTRIES = 16  # of noise, for its level to be known at all


def count_signal(S: "Matrix", rank: int, longer_side: int) -> int:
    """How many of the values to keep, of which `rank` are above rounding."""
    # Noise would fill the rank, but for a few dead channels or a mean that was taken out.
    is_clean = rank < len(S) and (rank < 8 or 4 * rank < 3 * len(S))
    count = 0 if is_clean else _count_above_floor(S[:rank].tolist(), longer_side)
    if not count and rank == len(S):
        raise LinAlgError("lowrank: no signal stands clear of a noise floor here; give k")
    return count or rank


def _count_above_floor(values: "list[float]", m: int) -> int:
    """By Gavish and Donoho's threshold (2014); 0 if the values under it do not look like noise."""
    n = len(values)
    aspect, median = n / m, 0.5 * values[n // 2] + 0.5 * values[(n - 1) // 2]
    multiple = ((0.56 * aspect - 0.95) * aspect + 1.82) * aspect + 1.43
    count = sum([value / median > multiple for value in values])
    rows, columns = m - count, n - count
    if columns < 2 or rows * columns < _FEWEST_ENTRIES:
        return 0
    # Noise gives values within sqrt(rows) ± sqrt(columns) of its level, give or take 2, and spreads
    # them about evenly. A signal that merely decays falls off faster.
    lowest = (sqrt(rows) - sqrt(columns) - 2) / sqrt(rows)
    quartile = 1 - 0.5 * sqrt(aspect)
    is_floor = values[-1] / median >= lowest and values[3 * (n - 1) // 4] / median >= 0.5 * quartile
    return count if is_floor else 0
