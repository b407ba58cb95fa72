"""The shortest least-squares solution, when dependent columns differ widely in size.

An SVD will not do: the rounding noise left by two large, equal columns outweighs a small, real one.
So Gram-Schmidt takes the columns largest first, and drops each as soon as only noise is left of it.
"""

from ._arithmetic import add, copy_block, divide, matmul, maximum, multiply, root, subtract
from ._build import ones
from ._cutoffs import TINY
from ._lu import solve as solve_square
from ._matrix import Matrix, allocate
from ._measures import LENGTH, norms, outer
from ._qr import solve_triangular


def solve(scaled: Matrix, units: Matrix, b: Matrix, x: Matrix, rank: int, noise: float) -> int:
    """Fill x for the matrix `scaled * units`, using `scaled` up. Returns the rank it found."""
    rows, sides, pivots = _eliminate(scaled, units, b.copy().reshape(len(b), -1), rank, noise)
    rank = len(pivots)
    rows, sides = rows[:rank], sides[:rank]
    triangle = allocate((rank, rank))
    for i, pivot in enumerate(pivots):
        triangle[:, i] = rows[:, pivot]
    # Now echelon @ x = basic. Its entries are about 1 or less and it holds an identity, so its
    # normal equations are well conditioned; unlike rotations, they keep large and small apart.
    echelon, basic = solve_triangular(triangle, rows), solve_triangular(triangle, sides)
    weights = solve_square(matmul(echelon, echelon, None, False, True), basic)
    matmul(echelon, weights, x.reshape(len(x), -1), True)
    return rank


def _eliminate(
    rest: Matrix, units: Matrix, b: Matrix, rank: int, noise: float
) -> "tuple[Matrix, Matrix, list[int]]":
    """Equations rows @ x = sides in the user's units, and the column where each row has its 1."""
    n = len(units)
    rows, sides, pivots = allocate((rank, n)), allocate((rank, b.shape[1])), []
    growth = ones(n)  # of each column's noise, squared
    for i in range(rank):
        lengths = norms(rest, LENGTH, 0)
        real = maximum(subtract(lengths, multiply(root(growth, 0), noise)), 0)
        sizes = list(multiply(real, units).data)
        pivot = sizes.index(max(sizes))
        if not sizes[pivot]:
            break
        pivots.append(pivot)
        rest *= divide(real, maximum(real, TINY))  # 0 for a column of noise, else 1
        direction = divide(rest[:, pivot], lengths[pivot])
        row, side = matmul(direction, rest), matmul(direction, b)
        rest -= outer(direction, row)
        rest[:, pivot] = 0
        b -= outer(direction, side)
        side /= row[pivot]
        row /= row[pivot]
        add(growth, multiply(multiply(row, row), growth[pivot]), growth)
        copy_block(divide(multiply(row, units), units[pivot]), rows, i)
        copy_block(divide(side, units[pivot]), sides, i)
    return rows, sides, pivots
