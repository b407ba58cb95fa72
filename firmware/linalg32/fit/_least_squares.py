"""Linear least squares on a stream of rows."""

from math import sqrt

import linalg32 as la

from .._functions import NUMBER, Matrix, allocate
from .._loading import lazy
from .._noise_level import EPS
from .._samples import bind_add, snapshots
from ._triangle import merged, new_sums, row_count, solve_last_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Up to this norm of the inverse, for columns of length 1, no column is near to being dependent.
_CLEAR = 100


def _solve_if_clear(triangle: Matrix) -> "Any":
    """x by substitution; None unless the columns are clearly independent."""
    a = triangle[:-1, :-1]
    try:
        lengths = la.eye(len(a)) * la.norm(a, None, 0)
        if la.norm(la.solve_triangular(a.T, lengths, True)) < _CLEAR:
            return la.solve_triangular(a, triangle[:-1, -1])
    except la.LinAlgError:
        pass
    return None


class LeastSquares:
    """The x that minimises the sum of weight * (row @ x - y)**2 over all `add(row, y, weight=1)`.

    With `forgetting` below 1, each new row multiplies the weights of all earlier ones by it.
    """

    def __init__(self, n: int, forgetting: float = 1) -> None:
        lazy("_dense.plan").check_size(n, n, None, "LeastSquares: counts of unknowns")
        if not isinstance(forgetting, NUMBER):
            raise TypeError("LeastSquares: forgetting is a number")
        if not 0 < forgetting <= 1:
            raise ValueError("LeastSquares: forgetting is above 0 and at most 1")
        self._forgetting = forgetting
        self._solved: Any = None
        self._sums = new_sums(n + 1)
        self.add = bind_add(
            "LeastSquares.add",
            "streams.least_squares_add",
            "row y weight",
            n,
            {"sums": self._sums, "care": allocate((3, n + 1))},
            weight=1,
            forgetting=forgetting,
        )

    @property
    def count(self) -> int:
        """How many rows were added."""
        return row_count(self._sums)

    def reset(self) -> None:
        """Forget the rows."""
        la.multiply(self._sums, 0, self._sums)

    def solve(self) -> Matrix:
        """The best x so far. Sets `rank` and `residual` too. Rows can still be added afterwards."""
        (sums,) = snapshots(self._sums)
        count, n = row_count(sums), sums.shape[1] - 1
        if count < n:
            message = "LeastSquares.solve: %d unknowns need as many rows, not %d" % (n, count)
            raise la.LinAlgError(message)
        if self._forgetting < 1:
            triangle = sums[n + 1 : 2 * n + 2].copy()  # the high part
            x, self.rank = lazy("fit._fading").solve_fading(triangle, self._forgetting)
        else:
            triangle = merged(sums, "LeastSquares.solve")
            x, self.rank = _solve_if_clear(triangle), n
        if x is None:
            # Weak columns meet plain rotations only in the first 2 n + 2 rows. Their roundings
            # add up like a random walk.
            x, self.rank = solve_last_column(triangle, EPS * (2 + 0.5 * sqrt(2 * n + 2)))
        self._solved = triangle, x.copy()
        return x

    @property
    def residual(self) -> float:
        """The weighted sum of squares that the last `solve` left."""
        if not self._solved:
            raise ValueError("LeastSquares: there is no residual yet; call solve first")
        triangle, x = self._solved
        misfit = triangle[:, :-1] @ x - triangle[:, -1]
        return misfit @ misfit
