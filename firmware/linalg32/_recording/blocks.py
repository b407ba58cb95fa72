"""Places that must lie side by side in the arena, since a kernel or the caller sees them whole."""

from .tape import ALARMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Blocks:
    """A block goes by its first place. Any other place is a register, which holds one value."""

    def __init__(self) -> None:
        self._firsts, self.sizes = [0], {0: ALARMS}
        self.presets: dict[int, Any] = {}  # the packed constants of blocks that are never reused
        self.homes: dict[int, int] = {}  # for some registers, their place in such a block

    def add(self, first: int, size: int) -> None:
        self._firsts.insert(self._count_up_to(first), first)
        self.sizes[first] = size

    def holding(self, number: int) -> "int | None":
        first = self._firsts[self._count_up_to(number) - 1]
        return first if first <= number < first + (self.sizes[first] or 1) else None

    def _count_up_to(self, number: int) -> int:
        low, high = 0, len(self._firsts)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if self._firsts[middle] <= number else (low, middle)
        return low
