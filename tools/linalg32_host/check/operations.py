"""What `linalg32 check` can run. Each is a function of the library, and of accuracy.py."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Operation:
    results: tuple[str, ...]
    # numpy's value of the result that is named `compared`, where it is unique.
    reference: Callable[..., Any] | None = None
    compared: str = ""
    has_right_side: bool = False


def _eigenvalues(a: np.ndarray) -> np.ndarray:
    return np.linalg.eigvalsh((a + a.T) / 2)


def _singular_values(a: np.ndarray) -> np.ndarray:
    return np.linalg.svd(a, compute_uv=False)


OPERATIONS = {
    "svd": Operation(("U", "S", "Vh"), _singular_values, "S"),
    "svdvals": Operation(("S",), _singular_values, "S"),
    "eigh": Operation(("w", "V"), _eigenvalues, "w"),
    "eigvalsh": Operation(("w",), _eigenvalues, "w"),
    "lu": Operation(("P", "L", "U")),
    "cholesky": Operation(("L",), np.linalg.cholesky, "L"),
    "qr": Operation(("Q", "R"), lambda a: np.linalg.qr(a, "r"), "R"),
    "inv": Operation(("inverse",), np.linalg.inv, "inverse"),
    "pinv": Operation(("pseudo-inverse",), np.linalg.pinv, "pseudo-inverse"),
    "solve": Operation(("x",), np.linalg.solve, "x", has_right_side=True),
    "lstsq": Operation(("x",), lambda a, b: np.linalg.lstsq(a, b, None)[0], "x", True),
}
