"""Modelled cycles per code address, as boards/virtual/plugin/profile.c records them."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

HEADER_WORDS = 512


@dataclass
class Profile:
    cycles: Counter[int]  # by address; subtract an earlier profile's to measure a stretch
    native_text: list[range]  # where native code has been loaded, oldest first

    @classmethod
    def read(cls, path: Path) -> Self:
        code_start, load_count, *loads = np.fromfile(path, np.uint32, HEADER_WORDS).tolist()
        counters = np.fromfile(path, np.uint64, offset=4 * HEADER_WORDS)
        return cls(
            Counter({code_start + int(i): int(counters[i]) for i in np.flatnonzero(counters)}),
            [range(loads[2 * i], loads[2 * i] + loads[2 * i + 1]) for i in range(load_count)],
        )
