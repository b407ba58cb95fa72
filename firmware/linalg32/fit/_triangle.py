"""The triangle R that stands for all the rows of a fit: A.T @ A = R.T @ R."""

from .._backend import kernel
from .._errors import check
from .._functions import Matrix, allocate
from .._loading import lazy

_rotate_rows = kernel("streams", "rotate_rows")
_FIRST_BLOCK = 128  # as in the kernels


def new_sums(width: int) -> Matrix:
    """Room for rows of `width` entries; _kernels/streams/givens.py has the layout."""
    return allocate((2 * width + 2, width))


def row_count(sums: Matrix) -> int:
    """How many rows have gone into the sums."""
    counts = sums.data[-sums.shape[1] :]  # in one read, which no callback can split
    rows, blocks = int(counts[0]), int(counts[1])
    return rows + blocks * _FIRST_BLOCK + blocks * (blocks - 1) // 2


def rotate_rows(rows: Matrix, triangle: Matrix, name: str) -> None:
    """Rotate the rows into the triangle, leaving zeros."""
    check(_rotate_rows(rows, triangle), name)


def merged(sums: Matrix, name: str) -> Matrix:
    """One triangle for the block in hand and all earlier ones. The sums are used up."""
    w = sums.shape[1]
    triangle = sums[w : 2 * w].copy()
    rotate_rows(sums[:w], triangle, name)
    return triangle


def solve_last_column(triangle: Matrix, noise: float) -> "tuple[Matrix, int]":
    """The shortest least-squares solution for the last column, and the rank of the others.

    A column of length 1 is dependent if the others leave no more of it than `noise`.
    """
    a, b = triangle[:-1, :-1], triangle[:-1, -1]
    x, _, rank, _ = lazy("_dense.lstsq").minimize(a, b, None, 0, noise)
    return x, rank
