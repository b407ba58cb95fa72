"""The benchmark's matrices. A seed gives the same ones to linalg32 and to Eigen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ASPECTS = {"square": (1, 1), "tall": (4, 1), "wide": (1, 4)}
KINDS = ("random", "deficient", "graded")
WARM_CHANGE = 1e-3


class Problem(NamedTuple):
    size: int
    shape: str = "square"
    kind: str = "random"

    @property
    def dimensions(self) -> tuple[int, int]:
        rows, columns = ASPECTS[self.shape]
        return rows * self.size, columns * self.size

    @property
    def is_standard(self) -> bool:
        """Whether it is the kind of problem that the cycle budgets and the peers' figures use."""
        return self == Problem(self.size)

    def __str__(self) -> str:
        return "{}x{}".format(*self.dimensions) + ("" if self.kind == "random" else f" {self.kind}")


def inputs(problem: Problem, seed: int) -> dict[str, NDArray[np.float32]]:
    """Every input that a case can name."""
    m, n = problem.dimensions
    random = np.random.default_rng([seed, m, n])

    def uniform(*shape: int) -> np.ndarray:
        return random.uniform(-1, 1, shape)

    def nudged(values: np.ndarray) -> np.ndarray:
        return values * (1 + WARM_CHANGE * uniform(*values.shape))

    a, square = uniform(m, n), uniform(n, n)
    sym, spd = square + square.T, square @ square.T + np.eye(n)
    if problem.kind == "deficient":
        rank = max(1, problem.size // 2)
        basis = uniform(n, rank)
        a, sym = uniform(m, rank) @ basis.T, (basis * uniform(rank)) @ basis.T
    elif problem.kind == "graded":
        grades = np.logspace(0, -6, n)
        both_sides = np.sqrt(np.outer(grades, grades))
        a, sym, spd = a * grades, sym * both_sides, spd * both_sides
    near, points = nudged(sym), uniform(max(n, 3), 3)
    rotation = np.linalg.qr(uniform(3, 3))[0]
    directions = uniform(48, 3)  # more than the 32 that an Ellipsoid holds back
    left, _, right = np.linalg.svd(a, full_matrices=False)
    named = {
        "a": a,
        "a_near": nudged(a),
        "decaying": (left * 0.8 ** np.arange(problem.size)) @ right,
        "b": uniform(m, n),
        "c": square,
        "upper": np.triu(square) + n * np.eye(n),
        "sym": sym,
        "sym_near": (near + near.T) / 2,
        "skew": square - square.T,
        "spd": spd,
        "bands": uniform(min(n, 4), n),
        "x": uniform(n),
        "y": uniform(m),
        "rows": uniform(2 * n + 2, n),
        "abscissas": np.linspace(1800, 2300, 4 * n),
        "ordinates": uniform(4 * n),
        "points": points,
        "moved": nudged(points @ rotation * np.linalg.det(rotation)),
        "field": directions / np.linalg.norm(directions, axis=1)[:, None] * [900, 1e3, 1100] + 2e3,
    }
    return {name: values.astype(np.float32) for name, values in named.items()}
