"""Rotations from pairs of points or of directions. None is a reflection."""

from ._matrix import Matrix
from ._types import ArrayLike

def kabsch(
    source: ArrayLike, target: ArrayLike, weights: ArrayLike | None = None
) -> tuple[Matrix, Matrix]:
    """`R, t` for N×3 points, with target ≈ R·source + t."""

def nearest_rotation(a: ArrayLike) -> Matrix:
    """The rotation nearest to a 3×3 or 2×2 matrix, such as one that has drifted."""

class Wahba:
    """A plan for the rotation between `count` pairs of directions. A longer vector counts for more,
    unless `normalize` takes the lengths out.
    """

    def __init__(self, count: int, normalize: bool = False) -> None: ...
    def run(self, source: ArrayLike, target: ArrayLike, weights: ArrayLike | None = None) -> Matrix:
        """Fills and returns `R`, with target ≈ R·source."""
    @property
    def R(self) -> Matrix:
        """The rotation that the latest `run` found."""
