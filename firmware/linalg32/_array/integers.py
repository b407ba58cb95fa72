"""Integers past 2**24, such as timestamps and coordinates, whose last digits float32 lacks."""

from .._functions import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Integers that are closer than this share of their size lose two digits or more of their spread.
_CROWDED = 256
_FEWEST = 3  # two are often close by chance


def refuse_crowded(values: "Any") -> None:
    """Raise for a vector, or a row or column of a table, whose differences would be rounded."""
    lines = [values]
    if not isinstance(values[0], NUMBER):
        lines = [row for row in values if not hasattr(row, "_entry_kind")]
        lines += list(zip(*lines))
    for line in lines:
        if len(line) < _FEWEST or not all(type(x) is int for x in line):
            continue
        low, high = min(line), max(line)
        if 0 < (high - low) * _CROWDED < abs(low) and any(map(_is_rounded, line)):
            raise ValueError(
                "float32 would round the differences of the integers from %d to %d: "
                "subtract one of them from all first" % (low, high)
            )


def _is_rounded(whole: int) -> bool:
    whole = abs(whole)
    while whole > 1 << 24 and not whole & 1:
        whole >>= 1
    return whole > 1 << 24
