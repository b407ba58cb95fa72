"""The triangle R that stands for all the rows of a fit: A.T @ A = R.T @ R."""

from math import sqrt

from ._backend import binding
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, check, lazy
from ._noise_level import EPS

# (rows, triangle): rotate the rows into the triangle, leaving zeros.
rotate_rows = binding.kernel("rotate_rows")

_FIRST_BLOCK = 128  # as in the kernels


def new_sums(width: int) -> Matrix:
    """Room for rows of `width` entries; _kernels/givens.py has the layout."""
    return allocate((2 * width + 2, width))


def row_count(sums: Matrix) -> int:
    at = len(sums.data) - sums.shape[1]
    rows, blocks = int(sums.data[at]), int(sums.data[at + 1])
    return rows + blocks * _FIRST_BLOCK + blocks * (blocks - 1) // 2


def _part(a: Matrix, start: int, shape: "tuple[int, ...]") -> Matrix:
    """A block, or part of a column, from a flat index; a slice costs several times as much."""
    part, columns = allocate(shape), shape[1] if len(shape) == 2 else 1
    copy_strided(shape[0], columns, a, start, a.shape[1], 1, part, 0, columns, 1)
    return part


def merged(sums: Matrix) -> Matrix:
    w = sums.shape[1]
    triangle = _part(sums, w * w, (w, w))
    check(rotate_rows(_part(sums, 0, (w, w)), triangle), "fit")
    return triangle


def solve_last_column(triangle: Matrix, rotations: int = 4096) -> "tuple[Matrix, int]":
    """The shortest least-squares solution for the last column, and the rank of the others.

    The roundings of the `rotations` that made the triangle add up like a random walk.
    """
    n = triangle.shape[0] - 1
    a, b = _part(triangle, 0, (n, n)), _part(triangle, n, (n,))
    return lazy("_lstsq").minimize(a, b, None, 0, EPS * (2 + 0.5 * sqrt(rotations)))[:2]
