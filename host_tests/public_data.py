"""Public data sets that some tests read from beside the checkout. None of them is committed."""

from dataclasses import dataclass
from pathlib import Path

import pytest

SUITESPARSE = "the SuiteSparse Matrix Collection (https://sparse.tamu.edu), group HB"
# By file, or else by folder.
SOURCES = {
    "nist": "NIST's Statistical Reference Datasets for linear regression, as they are in "
    "data/NIST/ of https://github.com/mathnet/mathnet-numerics",
    "magcal": "tests/fixtures/cal_data/ of https://github.com/furbrain/CircuitPython_mag_cal",
    "hb": f"{SUITESPARSE}, in Matrix Market format",
    "hb/bcsstk01.txt": f"{SUITESPARSE}, as lines of `i j value` for the lower triangle, from 0",
}


@dataclass
class Folder:
    path: Path
    required: bool  # whether a missing file fails the test, and does not skip it

    def __call__(self, name):
        """The path of a file such as "nist/Filip.dat"."""
        __tracebackhide__ = True
        source = SOURCES.get(name) or SOURCES[name.partition("/")[0]]
        if not (self.path / name).is_file():
            reason = f"needs ../shared/data/{name}, from {source}"
            (pytest.fail if self.required else pytest.skip)(reason)
        return self.path / name
