"""Problems too large for the dense routines: streams of rows, low ranks and banded matrices."""

from collections.abc import Sequence

from ._matrix import Matrix
from ._types import ArrayLike

class IncrementalSVD:
    """Follows the `k` largest singular values, and their right vectors, of a stream of rows of `n`
    values.
    """

    def __init__(self, n: int, k: int) -> None: ...
    def add(self, row: ArrayLike) -> None:
        """Adds a row, or each row of a matrix. Values stay below 1e33. Bad input adds nothing."""
    @property
    def S(self) -> Matrix:
        """The k values, descending; zeros before the first row."""
    @property
    def Vh(self) -> Matrix:
        """k×n, with orthonormal rows."""
    @property
    def count(self) -> int:
        """How many rows were added."""

def randomized_svd(
    a: ArrayLike, k: int, seed: int = 0, n_oversamples: int = 10, n_iter: int = 2
) -> tuple[Matrix, Matrix, Matrix]:
    """`U, S, Vh` for about the `k` largest singular values, for 1 ≤ k ≤ min(m, n). It samples the
    range of `a` in k + `n_oversamples` random directions, and sharpens them with `n_iter` rounds of
    subspace iteration.
    """

def eigvals_banded(
    bands: ArrayLike, select: Sequence[int] | None = None, lower: bool = False
) -> Matrix:
    """The eigenvalues of a symmetric matrix in scipy's banded layout, ascending. `select=(lo, hi)`
    picks them by index, both ends included.
    """

def eig_banded(
    bands: ArrayLike, select: Sequence[int] | None = None, lower: bool = False
) -> tuple[Matrix, Matrix]:
    """As `eigvals_banded`, with the vectors: `w, V`. The columns of `V` are orthonormal, also for
    repeated values.
    """
