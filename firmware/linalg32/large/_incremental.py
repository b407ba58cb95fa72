"""The leading singular values and right vectors of a stream of rows.

The rows S * Vh have the same values and right vectors as the data that they came from, so they
can stand in for it. They fill the top half of a stack, and new rows the bottom half; when that is
full, an SVD folds it into the top. Each Vh comes from a fresh SVD, so it cannot drift from
orthonormal.
"""

import linalg32 as la

from .._backend import binding
from .._errors import check
from .._functions import Matrix, allocate, as_matrix, function
from .._loading import lazy
from .._statuses import CHANGED, NOT_FINITE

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
_NOTES = {NOT_FINITE: "the input holds NaN or infinity"}


class IncrementalSVD:
    """`S` and `Vh` of all rows added so far, in memory that does not grow with their count."""

    def __init__(self, n: int, k: int) -> None:
        lazy("_dense.plan").check_size(n, k, None, "IncrementalSVD: n and k")
        if k > n:
            raise ValueError("IncrementalSVD: k = %d is more than the %d columns" % (k, n))
        # Indexing would allocate a view, and `la` may not load a function while the heap is locked.
        product, peak = lazy("_choices.combine").MULTIPLY, lazy("_choices.reduce").LARGEST
        self._copy = function(_NAME, "array.copy", "a out")
        self._copy_to_row = function(_NAME, "array.copy_block", "source out row", col=0)
        self._multiply = function(_NAME, "array.combine", "a b out", operation=product)
        self._largest = function(
            _NAME, "reduce.reduce", "a out", notes=_NOTES, operation=peak, ddof=0
        )
        self.count = 0
        self._k, self._n = k, n
        self._half = half = min(n, k + _SPARE)
        self._stack = allocate((2 * half, n))
        self._plan = plan = la.SVD(2 * half, n)
        self._history = allocate((half, n))
        self._row, self._peak = allocate(n), allocate(1)
        self._top, self._bottom = self._stack[:half], self._stack[half:]
        self._leading_S, self._leading_Vh = plan.S[:half, None], plan.Vh[:half]
        self._waiting = self._folds = 0
        self._result: Any = None
        self._busy = False  # a callback must not use the stack while a call is changing it

    def add(self, row: "Any") -> None:
        """Add one row, or each row of a matrix. A refused call adds nothing."""
        if self._busy:
            check(CHANGED, _NAME)
        try:
            self._busy = True
            if not isinstance(row, Matrix):
                row = as_matrix(row) if binding.fill(self._row, row) else self._row
            is_single = row.ndim == 1
            if (len(row) if is_single else row.shape[1]) != self._n:
                raise lazy("_explaining").mismatch(_NAME, row.shape, (self._n,))
            # The product is refused if it overflows. A comparison would allocate a float.
            self._multiply(self._largest(row, self._peak), _HEADROOM, self._peak)
            if is_single:
                self._take(row)
            else:
                for each in row:
                    self._take(each)
        finally:
            self._busy = False

    @property
    def S(self) -> Matrix:
        """The k largest singular values, descending."""
        return self._factors()[0]

    @property
    def Vh(self) -> Matrix:
        """Their right vectors, as rows."""
        return self._factors()[1]

    def _take(self, row: Matrix) -> None:
        if self._waiting == self._half:
            self._fold()
        if self._folds >= _FOLDS_PER_BATCH:
            self._end_batch()
        self._copy_to_row(row, self._stack, self._half + self._waiting)
        self._waiting += 1
        self.count += 1
        self._result = None

    def _fold(self) -> None:
        self._plan.run(self._stack)
        self._multiply(self._leading_S, self._leading_Vh, self._top)
        self._copy(0, self._bottom)
        self._waiting = 0
        self._folds += 1

    def _end_batch(self) -> None:
        self._decompose_all()
        self._multiply(self._leading_S, self._leading_Vh, self._history)
        self._copy(0, self._top)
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
                self._result = self._plan.S[: self._k].copy(), self._plan.Vh[: self._k].copy()
            return self._result
        finally:
            self._busy = False

    def _decompose_all(self) -> None:
        """Run the plan on the batch and the history, which borrows the empty bottom half."""
        try:
            self._copy(self._history, self._bottom)
            self._plan.run(self._stack)
        finally:
            self._copy(0, self._bottom)
