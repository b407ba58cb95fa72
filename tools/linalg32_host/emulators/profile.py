"""Modelled cycles by code address and by call, as boards/virtual/plugin/profile.c records them."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

HEADER_WORDS = 512
CALL_SLOTS = 1 << 20
_CALL = np.dtype([("caller", "u4"), ("function", "u4"), ("count", "u8"), ("cycles", "u8")])


class Call(NamedTuple):
    """A function, as reached by one path of calls."""

    caller: int  # a key of Profile.calls, or 0 for the root
    function: int  # its address
    times: int
    cycles: int  # its own, without those of its callees


@dataclass
class Profile:
    cycles: Counter[int]  # by address; subtract an earlier profile's to measure a stretch
    native_text: list[range]  # where native code has been loaded, oldest first
    calls: dict[int, Call]

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            code_start, load_count, *loads = np.fromfile(file, np.uint32, HEADER_WORDS).tolist()
            calls = np.fromfile(file, _CALL, CALL_SLOTS)
            counters = np.fromfile(file, np.uint64)
        return cls(
            Counter({code_start + int(i): int(counters[i]) for i in np.flatnonzero(counters)}),
            [range(loads[2 * i], loads[2 * i] + loads[2 * i + 1]) for i in range(load_count)],
            {int(i): Call(*calls[i].tolist()) for i in np.flatnonzero(calls["function"])},
        )

    def calls_since(self, earlier: Self) -> dict[int, Call]:
        calls = dict(self.calls)
        for key, old in earlier.calls.items():
            new = calls[key]
            calls[key] = new._replace(times=new.times - old.times, cycles=new.cycles - old.cycles)
        return calls
