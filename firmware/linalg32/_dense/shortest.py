import linalg32 as la

from .._functions import Matrix, allocate


def solve(
    scaled: Matrix, units: Matrix, b: Matrix, rank: int, noise: float
) -> "tuple[Matrix, int]":
    """x for the matrix `scaled * units`, and the rank that it found. It uses `scaled` up."""
    rows, sides, pivots = _eliminate(scaled, units, b.copy().reshape(len(b), -1), rank, noise)
    rank = len(pivots)
    triangle = la.column_stack([rows[:rank, pivot] for pivot in pivots])
    # Now echelon @ x = basic. Its entries are about 1 or less and it holds an identity, so its
    # normal equations are well conditioned; unlike rotations, they keep large and small apart.
    echelon, basic = [la.solve_triangular(triangle, part[:rank]) for part in (rows, sides)]
    weights = la.solve(echelon @ echelon.T, basic)
    return echelon.T @ (weights if b.ndim == 2 else weights[:, 0]), rank


def _eliminate(
    rest: Matrix, units: Matrix, b: Matrix, rank: int, noise: float
) -> "tuple[Matrix, Matrix, list[int]]":
    """Equations rows @ x = sides in the user's units, and the column where each row has its 1."""
    rows, sides, pivots = allocate((rank, len(units))), allocate((rank, b.shape[1])), []
    growth = la.ones(len(units))  # of each column's noise, squared
    for i in range(rank):
        lengths = la.norm(rest, None, 0)
        real = la.maximum(lengths - la.sqrt(growth) * noise, 0)
        pivot = la.argmax(real * units)
        if not real[pivot]:
            break
        pivots.append(pivot)
        la.multiply(rest, real > 0, rest)
        direction = rest[:, pivot] / lengths[pivot]
        row, side = direction @ rest, direction @ b
        rest -= la.outer(direction, row)
        rest[:, pivot] = 0
        b -= la.outer(direction, side)
        row, side = row / row[pivot], side / row[pivot]
        growth += row * row * growth[pivot]
        rows[i], sides[i] = row * units / units[pivot], side / units[pivot]
    return rows, sides, pivots
