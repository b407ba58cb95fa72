"""Linear least squares on a stream of rows."""

from ._arithmetic import multiply
from ._backend import binding
from ._matrix import NUMBER, Matrix, allocate, lazy
from ._plan import check_size
from ._samples import bind_add
from ._triangle import merged, new_sums, row_count, solve_last_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_add = binding.kernel("least_squares_add")


class LeastSquares:
    """The x that minimises the sum of weight * (row @ x - y)**2 over all `add(row, y, weight=1)`.

    With `forgetting` below 1, each new row multiplies the weights of all earlier ones by it.
    """

    def __init__(self, n: int, forgetting: float = 1) -> None:
        check_size(n, n, None, "LeastSquares: counts of unknowns")
        if not isinstance(forgetting, NUMBER):
            raise TypeError("LeastSquares: forgetting is a number")
        if not 0 < forgetting <= 1:
            raise ValueError("LeastSquares: forgetting is above 0 and at most 1")
        self._forgetting = forgetting
        self._solved: Any = None
        self._sums = sums = new_sums(n + 1)
        state = sums, allocate((3, n + 1))
        operands = (None, None, 1) + state + (forgetting,)
        self.add = bind_add(_add, "LeastSquares.add", n, ("row", "y", "weight"), operands, state)

    @property
    def count(self) -> int:
        return row_count(self._sums)

    def reset(self) -> None:
        multiply(self._sums, 0, self._sums)

    def solve(self) -> Matrix:
        """Sets `rank` and `residual` too. Rows can still be added afterwards."""
        count, n = self.count, self._sums.shape[1] - 1
        if count < n:
            message = "LeastSquares.solve: %d unknowns need as many rows, not %d" % (n, count)
            raise lazy("_errors").LinAlgError(message)
        if self._forgetting < 1:
            triangle = self._sums[n + 1 : 2 * n + 2].copy()
            x, self.rank = lazy("_fading").solve_fading(triangle, self._forgetting)
        else:
            triangle = merged(self._sums.copy())
            # Weak columns meet plain rotations only in the first rows.
            x, self.rank = solve_last_column(triangle, 2 * n + 2)
        self._solved = triangle, x.data[:]
        return x

    @property
    def residual(self) -> float:
        """The weighted sum of squares that the last `solve` left."""
        if not self._solved:
            raise ValueError("LeastSquares: there is no residual yet; call solve first")
        triangle, x = self._solved
        misfit = triangle @ (list(x) + [-1])
        return misfit @ misfit
