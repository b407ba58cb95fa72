"""Every routine's error ratios over every kind and size. As a script: the worst, as a table."""

from functools import partial

import numpy as np

import matrices
from linalg32_host import accuracy
from linalg32_host.install.library import X64
from linalg32_host.link import BACKENDS, Board, open_board
from matrices import KINDS, REGULAR_KINDS

SMALL = [(1, 1), (2, 2), (3, 3), (4, 4), (6, 6), (1, 4), (5, 1), (2, 3), (6, 3)]
MEDIUM = [(5, 5), (8, 8), (9, 9), (13, 13), (16, 16), (3, 2), (4, 3), (11, 5), (4, 9)]
LARGE = [(24, 24), (33, 33), (40, 17), (18, 37), (9, 70)]
HARDEST_KINDS = ("random", "ones", "rank deficient", "clustered", "graded", "steep", "graded rows")


def shapes(board, kind):
    """The Python backend is slow under emulation, so it meets the larger sizes on x64."""
    if board.backend == "native":
        return SMALL + MEDIUM + LARGE + [(64, 64), (500, 9)] * (kind in HARDEST_KINDS)
    if board.firmware.architecture == X64:
        return SMALL + MEDIUM + [(24, 24), (500, 9)] * (kind in HARDEST_KINDS)
    return SMALL + [(24, 24), (40, 4)] * (kind == "random")


def _sides(a, count=2):
    scale = np.abs(a).max() or 1
    return matrices.rounded(matrices.uniform(matrices.seeded(a.shape), len(a), count) * scale)


def _factors(name, board, a, **options):
    result = board.call(f"la.{name}", a, **options)
    return getattr(accuracy, name)(a, *(result if isinstance(result, tuple) else [result]))


def _solve(board, a):
    b = _sides(a)
    return accuracy.solve(a, b, board.call("la.solve", a, b))


def _solve_triangular(board, a):
    upper, b = matrices.rounded(np.linalg.qr(a, "r")), _sides(a)
    if len(a) % 2:
        return accuracy.solve(upper, b, board.call("la.solve_triangular", upper, b))
    return accuracy.solve(upper.T, b, board.call("la.solve_triangular", upper.T, b, lower=True))


def _lstsq(board, a):
    b = _sides(a)
    x, _, _, s = board.call("la.lstsq", a, b)
    return accuracy.lstsq(a, b, x) | accuracy.svdvals(a, s)


def _matmul(board, a):
    b = matrices.uniform(matrices.seeded(a.shape), a.shape[1], min(a.shape))
    return accuracy.matmul(a, b, board.call("la.matmul", a, b))


def _plan_solve(plan, measure, board, a):
    b = _sides(a)
    sizes = a.shape if plan in ("SVD", "QR") else a.shape[:1]
    solve = f"lambda a, b: (lambda plan: (plan.run(a), plan.solve(b))[1])(la.{plan}(*{sizes}))"
    return measure(a, b, board.call(solve, a, b))


def pencil_ratios(a, b, w, v):
    """Over the finite modes: ‖A·V − B·V·W‖ ÷ (‖A‖·‖V‖·n·ε), and ‖Vᵀ·B·V − I‖ ÷ (n·ε)."""
    finite, n = w != np.inf, len(a)
    v, values = v[:, finite].astype(float), w[finite].astype(float)
    norm = accuracy.norm
    return {
        "residual": accuracy.ratio(norm(a @ v - b @ v * values), norm(a) * norm(v), n),
        "orthogonality": accuracy.ratio(norm(v.T @ b @ v - np.eye(len(values))), 1, n),
        "order": 0 if (w[:-1] <= w[1:]).all() else np.inf,
    }


def _pencil(board, a):
    b = matrices.with_eigenvalues(matrices.seeded(a.shape), np.linspace(1, 2, len(a)))
    # At 64 by 64 it needs six large blocks, so the link's objects must not land above the garbage.
    if isinstance(board, Board):
        board.exec("__import__('gc').collect()")
    return pencil_ratios(a, b, *board.call("la.eigh", a, b))


def _any(kind, m, n, seed):
    return matrices.general(kind, m, n, seed)


def _not_too_tall(kind, m, n, seed):
    return _any(kind, m, n, seed) if m < 100 else None  # P alone is m by m


def _square(kind, m, n, seed):
    return _any(kind, m, n, seed) if m == n else None


def _tall(kind, m, n, seed):
    # Rows in different units leave a least-squares problem singular to working precision.
    return _any(kind, m, n, seed) if m >= n and kind != "graded rows" else None


def _symmetric(kind, m, n, seed, definite=False):
    return matrices.symmetric(kind, n, seed, definite) if m == n else None


_definite = partial(_symmetric, definite=True)

# name: (what makes its input, the kinds that it takes, what runs it and gives the ratios)
ROUTINES = {
    "matmul": (_any, KINDS, _matmul),
    "svd": (_any, KINDS, partial(_factors, "svd")),
    "svd, qr": (_any, KINDS, partial(_factors, "svd", method="qr")),
    "svdvals": (_any, KINDS, partial(_factors, "svdvals")),
    "eigh, jacobi": (_symmetric, KINDS, partial(_factors, "eigh", method="jacobi")),
    "eigh, qr": (_symmetric, KINDS, partial(_factors, "eigh", method="qr")),
    "eigvalsh": (_symmetric, KINDS, partial(_factors, "eigvalsh")),
    "eigh(a, b)": (_symmetric, KINDS, _pencil),
    "lu": (_not_too_tall, KINDS, partial(_factors, "lu")),
    "cholesky": (_definite, REGULAR_KINDS, partial(_factors, "cholesky")),
    "qr": (_any, KINDS, partial(_factors, "qr")),
    "solve": (_square, REGULAR_KINDS, _solve),
    "solve_triangular": (_square, REGULAR_KINDS, _solve_triangular),
    "inv": (_square, REGULAR_KINDS, partial(_factors, "inv")),
    "lstsq": (_any, KINDS, _lstsq),
    "pinv": (_any, KINDS, partial(_factors, "pinv")),
    "SVD.solve": (_any, KINDS, partial(_plan_solve, "SVD", accuracy.lstsq)),
    "QR.solve": (_tall, REGULAR_KINDS, partial(_plan_solve, "QR", accuracy.lstsq)),
    "Cholesky.solve": (_definite, REGULAR_KINDS, partial(_plan_solve, "Cholesky", accuracy.solve)),
}


def measured(board, name, kind, seed=0):
    """The ratios of one routine on one kind of matrix, by shape."""
    make, _, run = ROUTINES[name]
    inputs = (make(kind, m, n, seed) for m, n in shapes(board, kind))
    return {a.shape: run(board, a) for a in inputs if a is not None}


def _worst(board, name):
    by_kind = (measured(board, name, kind) for kind in ROUTINES[name][1])
    return max(accuracy.worst(ratios) for by_shape in by_kind for ratios in by_shape.values())


if __name__ == "__main__":
    with open_board(backend=BACKENDS[0]) as first, open_board(backend=BACKENDS[1]) as second:
        print(f"| Routine | {BACKENDS[0]} | {BACKENDS[1]} |\n|---|---|---|")
        for name in ROUTINES:
            print(f"| {name} | {_worst(first, name):.2f} | {_worst(second, name):.2f} |")
