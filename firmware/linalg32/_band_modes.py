"""Eigenvectors of a band by inverse iteration, each kept at right angles to those before.

Row i of the band holds a[i, i - b - 1 : i + 1], of which the first entry is 0.
"""

from math import sqrt

from ._arithmetic import add, matmul, multiply, subtract
from ._backend import binding
from ._build import ones
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, check, lazy
from ._measures import norm
from ._noise import fill_with_noise
from ._status import NOT_CONVERGED, RANGE

band_values = binding.kernel("band_values")
_band_solve = binding.kernel("band_solve")
_orient = binding.kernel("orient")

_NAME = "eig_banded"
_ATTEMPTS = 32
_STEPS = 3


class Modes:
    """Takes its memory at the start, while the heap is whole."""

    def __init__(self, band: Matrix, count: int) -> None:
        n, width = band.shape
        self._band = band
        self._V, self._work = allocate((n, count)), allocate((n, 2 * width - 3))
        self._x, self._along = allocate((n,)), allocate((n,))
        self._overlaps = allocate((count,))

    def all_values(self) -> Matrix:
        """Valid until `vectors`. The kernel uses up the band, so a copy waits in the workspace."""
        band, size = self._band, len(self._band.data)
        copy_strided(1, size, band, 0, 0, 1, self._work, 0, 0, 1)
        check(band_values(band, self._x, self._along), _NAME)
        copy_strided(1, size, self._work, 0, 0, 1, band, 0, 0, 1)
        return self._x

    def vectors(self, w: Matrix, rounding: float) -> Matrix:
        """For ascending values, in which an error of `rounding` is to be expected."""
        n = len(self._x)
        residual = max(self._find(j, value, rounding) for j, value in enumerate(w))
        V = self._V if residual <= (2 + sqrt(n)) * rounding else self._untangled()
        _orient(V, True)
        return V

    def _find(self, j: int, value: float, rounding: float) -> float:
        """Fill column j, and return a bound on its residual.

        In a cluster the shift may favour an earlier vector. It then backs away, until it favours
        the whole cluster alike.
        """
        n, count = self._V.shape
        distance = 0.0
        for attempt in range(_ATTEMPTS):
            fill_with_noise(self._x, j * _ATTEMPTS + attempt)
            growth = self._iterate(value - distance)
            if growth * (2 * distance + n * rounding) >= 1:
                self._remove_earlier()
                copy_strided(1, n, self._x, 0, 0, 1, self._V, j, 0, count)
                return distance + 1 / growth
            distance += max(rounding, distance / 2)
        raise lazy("_errors").error(NOT_CONVERGED, _NAME, ())

    def _iterate(self, shift: float) -> float:
        """How much the last step lengthened x, which is 1 / residual; 0 if x is of no use."""
        x = self._x
        for _ in range(_STEPS):
            status = _band_solve(self._band, shift, x, self._work)
            if status == RANGE:
                return 0
            check(status, _NAME)
            whole = norm(x)
            self._remove_earlier()
            new = norm(x)
            if not new:
                return 0
            multiply(x, 1 / new, x)
        # What is left after heavy cancellation is mostly the earlier vectors' errors.
        return new if new > 0.5 * whole else 0

    def _remove_earlier(self) -> None:
        x = self._x
        subtract(x, matmul(self._V, matmul(x, self._V, self._overlaps), self._along), x)

    def _untangled(self) -> Matrix:
        """The best vectors within the span of those found (Rayleigh-Ritz).

        Along a chain of values a rounding error apart, a vector can be passed over and found last.
        """
        V, (n, width) = self._V, self._band.shape
        count = V.shape[1]
        del self._work
        padded, windows = allocate((width - 1 + n,)), allocate((n, width))
        # a is the sum of its lower triangle, with half the diagonal, and that one's transpose.
        weights, half = ones(width), allocate((count, count))
        weights.data[-1] = 0.5
        for j in range(count):
            copy_strided(1, n, V, j, 0, count, padded, width - 1, 0, 1)
            copy_strided(n, width, padded, 0, 1, 1, windows, 0, width, 1)
            matmul(multiply(windows, self._band, windows), weights, self._x)
            half[j] = matmul(self._x, V, self._overlaps)
        return matmul(V, lazy("_eigh").eigh(add(half, half.T, half))[1])
