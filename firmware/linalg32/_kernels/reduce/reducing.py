"""One number from each row, each column, or all entries."""

from math import sqrt

from ..._choices.reduce import (
    ALL,
    ANY,
    ARGMAX,
    ARGMIN,
    LARGEST,
    LENGTH,
    MAGNITUDES,
    MAX,
    MEAN,
    MIN,
    PROD,
    SQUARES,
    STD,
    SUM,
    VAR,
)
from ..._statuses import ARGUMENT, EMPTY, NOT_FINITE, OK, RANGE
from ..lines import finite, largest, power_toward, size
from ..steps.running import careful_sum, products

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def reduce(a: "Any", axis: "Any", keepdims: "Any", operation: int, ddof: float, out: "Any") -> int:
    dimensions, (m, n) = len(a.shape), size(a)
    if operation not in range(ARGMAX + 1) or not (axis is None or -dimensions <= axis < dimensions):
        return ARGUMENT
    if axis is None or dimensions < 2:
        count, between, along = m * n, 0, 1
    else:
        count, between, along = (n, n, 1) if axis & 1 else (m, 1, n)
    if not count and operation >= LARGEST:
        return EMPTY
    if operation in (VAR, STD) and not ddof < count:
        return ARGUMENT
    if not finite(a.data):
        return NOT_FINITE
    for i in range(len(out.data)):
        line = range(i * between, i * between + count * along, along)
        out.data[i] = _reduce_line(a.data, line, operation, ddof)
    return OK if operation == SQUARES or finite(out.data) else RANGE


def _reduce_line(x: "Any", line: range, operation: int, ddof: float) -> float:
    entries = (x[i] for i in line)
    if operation in (ANY, ALL):
        return any(entries) if operation == ANY else all(entries)
    if operation >= MIN:
        place = (min if operation in (MIN, ARGMIN) else max)(line, key=lambda i: x[i])
        return x[place] if operation in (MIN, MAX) else (place - line.start) // line.step
    if operation == PROD:
        result = 1.0
        for result in products(entries):  # noqa: B007
            pass
        return result
    if operation == LARGEST:
        return largest(x, line)
    # Near 1, neither a sum nor a square leaves float32's range before the result does.
    factor = power_toward(largest(x, line), 100 if operation in (SUM, MEAN) else 0)
    if operation == MAGNITUDES:
        return careful_sum(abs(value) * factor for value in entries) / factor
    mean = excess = 0.0
    if operation not in (LENGTH, SQUARES):
        total = careful_sum(value * factor for value in entries)
        if operation in (SUM, MEAN):
            return (total if operation == SUM else total / len(line)) / factor
        mean = total / len(line)
        excess = careful_sum(x[i] * factor - mean for i in line)
    squares = careful_sum((x[i] * factor - mean) ** 2 for i in line)
    if operation in (VAR, STD):
        # What the rounding of the mean adds to the squares is known, and so is taken out.
        squares = abs(squares - excess * excess / len(line)) / (len(line) - ddof)
    return (sqrt(squares) if operation in (LENGTH, STD) else squares / factor) / factor
