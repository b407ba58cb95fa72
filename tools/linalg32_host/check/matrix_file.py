"""Read a matrix from a .npy file, a Matrix Market file or delimited text."""

import io
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse
from numpy.typing import NDArray

from linalg32_host.check.delimited import Layout, read_delimited
from linalg32_host.errors import UserError

MOST_ENTRIES = 2 << 20  # 8 MB of float32, all that the largest board holds
LARGEST_BYTES = 32 * MOST_ENTRIES


def read_matrix(path: Path, layout: Layout) -> tuple[NDArray[np.float32], list[str]]:
    """The file's matrix (a vector is one column), and notes on what was left out of it."""
    try:
        values, notes = _read(path, layout)
        rounded = _as_float32(values)
        return rounded, notes + _underflow_notes(values, rounded)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror or error}") from error
    except ValueError as error:
        raise UserError(f"{path}: {' '.join(str(error).split())}") from error


def _read(path: Path, layout: Layout) -> tuple[np.ndarray, list[str]]:
    with path.open("rb") as file:
        content = file.read(LARGEST_BYTES + 1)
    if len(content) > LARGEST_BYTES:
        raise ValueError(f"the file is over the limit of {LARGEST_BYTES >> 20} MB")
    if content.startswith(np.lib.format.MAGIC_PREFIX):
        return _read_npy(path), []
    if b"\0" in content:
        raise ValueError(
            "neither .npy nor UTF-8 text (a workbook, an archive or UTF-16?): save it as CSV UTF-8"
        )
    # Numbers are ASCII, so a heading in another code page does no harm.
    text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", errors="replace").read()
    if "%MatrixMarket" in text:
        return _read_matrix_market(text.strip().encode() + b"\n"), []
    return read_delimited(text, layout)


def _read_npy(path: Path) -> np.ndarray:
    try:
        return np.load(path, mmap_mode="r")  # mapped, so that a false shape allocates nothing
    except (ValueError, EOFError) as error:
        raise ValueError(f"cut short, or not an array of numbers ({error})") from error


def _read_matrix_market(content: bytes) -> np.ndarray:
    try:
        rows, columns, entries, *_ = scipy.io.mminfo(io.BytesIO(content))
        _require_size(max(rows * columns, entries))
        values = scipy.io.mmread(io.BytesIO(content), spmatrix=False)
    except OverflowError as error:
        raise ValueError(str(error)) from error
    return values.toarray() if scipy.sparse.issparse(values) else values


def _require_size(entries: int) -> None:
    if not 0 < entries <= MOST_ENTRIES:
        raise ValueError(f"{entries:,} entries, where a board holds from 1 to {MOST_ENTRIES:,}")


def _as_float32(values: np.ndarray) -> NDArray[np.float32]:
    if values.dtype.kind not in "biuf":
        raise ValueError(f"the entries are {values.dtype.name}, not real numbers")
    if values.ndim > 2:
        raise ValueError(f"the shape is {values.shape}: save one matrix of it")
    _require_size(values.size)
    if values.ndim < 2:
        values = values.reshape(-1, 1)
    with np.errstate(over="ignore"):
        rounded = np.array(values, dtype=np.float32, order="C")
    for row, column in np.argwhere(~np.isfinite(rounded))[:1]:
        raise ValueError(
            f"row {row + 1}, column {column + 1} of the matrix is {values[row, column]}: "
            "float32 needs finite numbers within ±3.4e38"
        )
    return rounded


def _underflow_notes(values: np.ndarray, rounded: NDArray[np.float32]) -> list[str]:
    if values.any() and not rounded.any():
        raise ValueError("every entry is too small for float32, which rounds it to 0: scale them")
    values = values.reshape(rounded.shape)
    count = np.count_nonzero((np.abs(rounded) < np.finfo(np.float32).tiny) & (rounded != values))
    return [f"entries under 1.2e-38 lose digits or become 0 in float32: {count}"] if count else []
