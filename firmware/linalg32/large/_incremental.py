"""The leading singular values and right vectors of a stream of rows.

The rows S * Vh have the same values and right vectors as the data that they came from, so they
can stand in for it. They fill the top half of a stack, and new rows the bottom half; when that is
full, an SVD folds it into the top. Each Vh comes from a fresh SVD, so it cannot drift from
orthonormal.
"""

from ._arithmetic import copy_block, matmul
from ._backend import binding
from ._indexing import copy_strided
from ._matrix import MULTIPLY, Matrix, allocate, as_matrix, check, elementwise, fill, lazy
from ._measures import LARGEST
from ._plan import check_size
from ._status import CHANGED, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Directions kept beyond k, so that one that is about to overtake the k-th is not cut off.
_SPARE = 3
# A few rows folded into a long history are lost in its rounding, so they first gather apart.
_FOLDS_PER_BATCH = 64
# Values stay this far under float32's largest, so that S has room for 2**36 of them.
_HEADROOM = 1 << 18
_NAME = "IncrementalSVD.add"
_norms = binding.kernel("norms")


class IncrementalSVD:
    """`S` and `Vh` of all rows added so far, in memory that does not grow with their count."""

    def __init__(self, n: int, k: int) -> None:
        check_size(n, k, None, "IncrementalSVD: n and k")
        if k > n:
            raise ValueError("IncrementalSVD: k = %d is more than the %d columns" % (k, n))
        self.count = 0
        self._k, self._n = k, n
        self._half = half = min(n, k + _SPARE)
        self._stack = allocate((2 * half, n))
        self._plan = lazy("_svd").SVD(2 * half, n)
        self._history = allocate((half, n))
        self._row, self._zero, self._peak = allocate((n,)), allocate((1,)), allocate((1,))
        self._weights = allocate((2 * half, len(self._plan.S)))
        self._waiting = self._folds = 0
        self._result: Any = None
        self._busy = False  # a callback must not use the stack while a call is changing it

    def add(self, row: "Any") -> None:
        """Add one row, or each row of a matrix. A refused call adds nothing."""
        if self._busy:
            check(CHANGED, _NAME)
        try:
            self._busy = True
            if fill(self._row, row):
                self._add_rows(row)
            else:
                self._require_in_range(self._row)
                self._take_row()
        finally:
            self._busy = False

    def _add_rows(self, row: "Any") -> None:
        rows, n = as_matrix(row), self._n
        if rows.shape[-1] != n:
            check(SHAPE, _NAME, rows, self._row)
        self._require_in_range(rows)
        for start in range(0, len(rows.data), n):
            copy_strided(1, n, rows, start, 0, 1, self._row, 0, 0, 1)
            self._take_row()

    @property
    def S(self) -> Matrix:
        return self._factors()[0]

    @property
    def Vh(self) -> Matrix:
        return self._factors()[1]

    def _require_in_range(self, rows: Matrix) -> None:
        peak = self._peak
        status = _norms(rows, peak, LARGEST, None)
        if not status:  # a product that overflows finds a large peak without making a float
            status = elementwise(peak, _HEADROOM, peak, MULTIPLY, 1)
        if status:  # calling check would allocate
            check(status, _NAME)

    def _take_row(self) -> None:
        if self._waiting == self._half:
            self._fold()
        if self._folds >= _FOLDS_PER_BATCH:
            self._end_batch()
        copy_block(self._row, self._stack, self._half + self._waiting)
        self._waiting += 1
        self.count += 1
        self._result = None

    def _fold(self) -> None:
        self._plan.run(self._stack)
        self._keep_leading()
        self._waiting = 0
        self._folds += 1

    def _end_batch(self) -> None:
        self._decompose_all()
        self._keep_leading()
        copy_strided(1, len(self._history.data), self._stack, 0, 0, 1, self._history, 0, 0, 1)
        self._clear_from(0)
        self._folds = 0

    def _factors(self) -> "tuple[Matrix, Matrix]":
        if self._busy:
            check(CHANGED, "IncrementalSVD")
        try:
            self._busy = True
            if self._result is None:
                if self._waiting:
                    self._fold()
                self._decompose_all()
                self._result = self._plan.S[: self._k], self._plan.Vh[: self._k]
            return self._result
        finally:
            self._busy = False

    def _decompose_all(self) -> None:
        """Run the plan on the batch and the history, which borrows the empty bottom half."""
        try:
            self._plan.run(copy_block(self._history, self._stack, self._half))
        finally:
            self._clear_from(self._half)

    def _keep_leading(self) -> None:
        """The stack becomes the leading rows of S * Vh above zeros."""
        S = self._plan.S
        copy_strided(1, self._half, S, 0, 0, 1, self._weights, 0, 0, len(S.data) + 1)
        matmul(self._weights, self._plan.Vh, self._stack)

    def _clear_from(self, row: int) -> None:
        n = self._n
        copy_strided(2 * self._half - row, n, self._zero, 0, 0, 0, self._stack, row * n, n, 1)
