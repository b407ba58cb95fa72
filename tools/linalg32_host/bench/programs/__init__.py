"""Programs written as a numpy user would write them. Each runs unchanged on numpy.

`make(np)` returns a `step` function and its arguments; a step changes the first of them in place.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from linalg32_host.errors import UserError

FOLDER = Path(__file__).parent
NAMES = ("tracker", "navigation", "ranging", "arm", "plane", "classifier", "heat", "tone")
STEPS = 400
# Of the largest entry. It tells a program that does other work; the tests judge accuracy.
_AGREEMENT = 1e-2


class Disagreement(UserError):
    """A program gave other numbers than on numpy, so its cycles mean nothing."""


def source(name: str) -> str:
    return (FOLDER / f"{name}.py").read_text(encoding="utf-8")


def on_numpy(name: str) -> tuple[Any, tuple[np.ndarray, ...]]:
    return import_module(f"{__name__}.{name}").make(np)


def require_agreement(name: str, who: str, steps: int, first_argument: np.ndarray) -> None:
    step, arguments = on_numpy(name)
    for _ in range(steps):
        step(*arguments)
    error = np.abs(first_argument - arguments[0]).max() / np.abs(arguments[0]).max()
    if not error <= _AGREEMENT:
        raise Disagreement(f"{who} differs from numpy by {error:.1e} after {steps} steps of {name}")
