"""Find the table of numbers in delimited text. Rows are numbered as the file's lines are."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linalg32_host.check import numerals

_MISSING = re.compile(r"[-+]?(nan|inf|infinity)|n/?a|null|none|#(n/a|[a-z/0]+[!?])", re.I)
_COMMENT = re.compile(r"\s*(#(?!N/A|[A-Z/0]+[!?])|%)")  # not a spreadsheet's #DIV/0!
_WORD = re.compile(r"[^\W\deE]")


@dataclass(frozen=True)
class Layout:
    """What the user says of a file. Whatever is None is worked out."""

    skip_rows: int | None = None
    skip_columns: int | None = None
    decimal: str | None = None


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at its end
    width: int  # with them


def read_delimited(text: str, layout: Layout) -> tuple[np.ndarray, list[str]]:
    lines = [
        "" if number < (layout.skip_rows or 0) or _COMMENT.match(line) else line
        for number, line in enumerate(text.split("\n"))
    ]
    delimiter = _delimiter(lines, layout.decimal)
    rows = _split(lines, delimiter)
    start = _first_data_row(rows, layout.skip_columns or 0) if layout.skip_rows is None else 0
    if layout.skip_rows is None and _is_pandas_header(rows[start:]):
        start += 1
    headings, rows = rows[:start], rows[start:]
    if not rows:
        raise ValueError("no rows of numbers")
    notes = [f"skipped row {row.line} as a heading" for row in headings]
    header = headings[-1].cells if headings else []

    first = layout.skip_columns
    if first is None:
        first = _blank_margin(rows, header)
        if _is_index(rows, header):
            first = 1
            notes.append("skipped column 1 as row numbers")
    named = min(len(header), rows[0].width)  # an empty column counts if it has a heading
    columns = range(first, max(named, *(len(row.cells) for row in rows)))
    if layout.skip_rows is None and not headings:
        _refuse_numbered_header(rows)
    if delimiter == "," and not layout.decimal:
        _refuse_split_decimals(rows)
    mark = layout.decimal or numerals.decimal_mark(
        (cell for row in rows for cell in row.cells[first:]), "," if delimiter == ";" else "."
    )
    return np.array([[_number(row, column, mark) for column in columns] for row in rows]), notes


def _delimiter(lines: list[str], decimal: str | None) -> str:
    """Judged on the lines without words, since a title may hold any punctuation."""
    with_digits = [line for line in lines if re.search(r"\d", line)]
    sample = "\n".join([line for line in with_digits if not _WORD.search(line)] or with_digits[-1:])
    sample = re.sub(r'"[^"\n]*"', '"', sample)
    for delimiter, sign in ((";", ";"), ("|", r"\|"), ("\t", r"[^,\s] *\t+ *[^,\s]")):
        if re.search(sign, sample):
            return delimiter
    commas = '",' in sample or ',"' in sample or ("," in sample and decimal != ",")
    return "," if commas and not re.search(r"\d +[-+.\d]", sample) else " "


def _split(lines: list[str], delimiter: str) -> list[Row]:
    """The rows that hold anything."""
    if delimiter == " ":
        lines = [line.strip() for line in lines]
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            cells, width = [cell.strip() for cell in cells], len(cells)
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(reader.line_num, cells, width))
    except csv.Error as error:
        raise ValueError(f"row {reader.line_num}: {error}") from error
    return rows


def _first_data_row(rows: list[Row], first_column: int) -> int:
    """A heading has no numbers, or starts with text and does not have the table's shape."""
    widths = Counter(len(row.cells) for row in rows if numerals.is_number(row.cells[-1]))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    for index, row in enumerate(rows):
        cells = [cell for cell in row.cells[first_column:] if cell]
        numbers = [numerals.is_number(cell) for cell in cells]
        if all(map(_MISSING.fullmatch, cells)) and cells:
            return index
        if any(numbers) and (numbers[0] or len(row.cells) == width):
            return index
    return len(rows)


def _blank_margin(rows: list[Row], header: list[str]) -> int:
    """How many columns lie empty to the left of the table."""
    lines = [row.cells for row in rows] + ([header] if len(header) > 1 else [])
    return min(next(index for index, cell in enumerate(cells) if cell) for cells in lines)


def _counts(cells: list[str], start: int) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, start))


def _is_index(rows: list[Row], header: list[str]) -> bool:
    """pandas and R number the rows, under an empty heading."""
    column = [row.cells[0] for row in rows]
    return header[:1] == [""] and (_counts(column, 0) or _counts(column, 1))


def _is_pandas_header(rows: list[Row]) -> bool:
    """Whether the first row numbers the columns from 0, beside a column that numbers the rest."""
    return len(rows) > 1 and _is_index(rows[1:], rows[0].cells) and _counts(rows[0].cells[1:], 0)


def _refuse_numbered_header(rows: list[Row]) -> None:
    """pandas heads unnamed columns 0, 1, 2. Among other integers, such a row is data."""
    line, cells, _ = rows[0]
    integers = all(cell.lstrip("-").isdigit() for row in rows for cell in row.cells)
    if len(cells) > 1 and _counts(cells, 0) and not integers:
        raise ValueError(
            f"row {line} counts from 0 and may be a heading: "
            f"pass --skip-rows {line} if it is, --skip-rows {line - 1} if it is data"
        )


def _refuse_split_decimals(rows: list[Row]) -> None:
    """One column of decimal commas reads as two of integers, until a zero leads as in 1,05."""
    if all(len(cells) <= 2 and cells[-1].lstrip("-").isdigit() for _, cells, _ in rows):
        for line, cells, _ in rows:
            if len(cells) == 2 and (cells[0] == "-0" or re.match(r"0\d", cells[1])):
                raise ValueError(
                    f"row {line}, {','.join(cells)}, could be one number or two: "
                    "pass --decimal , for one, --decimal . for two"
                )


def _number(row: Row, column: int, mark: str) -> float:
    cell = row.cells[column] if column < len(row.cells) else ""
    value = numerals.parse(cell, mark)
    if value is not None:
        return value
    where = f"row {row.line}, column {column + 1}"
    if not cell:
        raise ValueError(f"{where} is empty: fill it in, or see --skip-rows and --skip-columns")
    if numerals.is_number(cell):
        raise ValueError(f"{where} is {cell}, but the decimal mark is '{mark}': use one throughout")
    raise ValueError(
        f"{where} is {cell[:40]!r}, not a number: correct it, or see --skip-rows and --skip-columns"
    )
