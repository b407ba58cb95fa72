"""Numbers as spreadsheets write them: either decimal mark, with or without grouped thousands."""

import re
from collections.abc import Iterable

MARKS = (".", ",")
_OTHER = {".": ",", ",": "."}
_GROUPING = " \u00a0\u202f'\u2019"
_PATTERNS = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d?\d?(?:[{other}{_GROUPING}]\d\d\d)+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, other in _OTHER.items()
}
_TO_PYTHON = {mark: str.maketrans(mark, ".", other + _GROUPING) for mark, other in _OTHER.items()}


def parse(cell: str, mark: str) -> float | None:
    cell = cell.replace("\u2212", "-")
    return float(cell.translate(_TO_PYTHON[mark])) if _PATTERNS[mark].fullmatch(cell) else None


def is_number(cell: str) -> bool:
    return any(parse(cell, mark) is not None for mark in MARKS)


def decimal_mark(cells: Iterable[str], usual: str) -> str:
    """The mark that some cell proves. Cells such as 1,234 prove none, and may use only `usual`."""
    doubtful = None
    for cell in cells:
        readings = {mark: value for mark in MARKS if (value := parse(cell, mark)) is not None}
        if len(readings) == 1:
            return next(iter(readings))
        if readings and _OTHER[usual] in cell:
            doubtful = doubtful or cell
    if doubtful:
        raise ValueError(
            f"{doubtful} could be a decimal or thousands: say which with --decimal . or --decimal ,"
        )
    return usual
