"""Chebyshev polynomials, by their three-term recurrence."""

from ..._statuses import NOT_FINITE, OK, RANGE
from ..lines import finite
from ..steps.broadcasting import apply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _terms(t: float) -> "Iterator[float]":
    before, term = t, 1.0
    while True:
        yield term
        before, term = term, 2 * t * term - before


def chebyshev_sum(x: "Any", out: "Any", series: "Any", centre: float, half: float) -> int:
    if not finite(x.data):
        return NOT_FINITE

    def evaluate(value: float) -> float:
        return sum(c * term for c, term in zip(series.data, _terms((value - centre) / half)))

    return RANGE if not half or apply(evaluate, out, x) else OK


def chebyshev_terms(x: "Any", out: "Any", centre: float, half: float) -> int:
    if not finite(x.data):
        return NOT_FINITE
    count = out.shape[1]
    for i, value in enumerate(x.data if half else ()):
        for j, term in zip(range(count), _terms((value - centre) / half)):
            out.data[i * count + j] = term
    return OK if half and finite(out.data) else RANGE
