"""Eigenvectors of a band by inverse iteration, each kept at right angles to those before.

Row i of the band holds a[i, i - b - 1 : i + 1], of which the first entry is 0.
"""

from math import sqrt

from ._arithmetic import add, add_scaled, matmul, multiply, subtract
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
_ATTEMPTS = 128
_MIN_STEPS, _MAX_STEPS = 3, 8


class Modes:
    """Takes its memory at the start, while the heap is whole."""

    def __init__(self, band: Matrix, count: int) -> None:
        n, width = band.shape
        self._band = band
        self._V, self._work = allocate((n, count)), allocate((n, 2 * width - 3))
        self._x, self._before, self._along = allocate((n,)), allocate((n,)), allocate((n,))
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
        slack = (2 + 2 * sqrt(len(self._x))) * rounding
        highest = disorder = 0.0
        for j, value in enumerate(w):
            found = self._find(j, w.data[0], value, rounding, slack)
            highest = max(highest, found) if j else found
            disorder = max(disorder, highest - found)
        V = self._V if 2 * disorder <= slack else self._untangled()
        _orient(V, True)
        return V

    def _find(self, j: int, lowest: float, value: float, rounding: float, slack: float) -> float:
        """Fill column j with a vector for a value from `lowest` to `value`, and return that value.

        In a cluster the shift may favour an earlier vector, or a later one. It then backs away
        downward, until it favours the cluster alike or meets a vector that was passed over.
        """
        x, (n, count) = self._x, self._V.shape
        distance = 0.0
        for attempt in range(_ATTEMPTS):
            fill_with_noise(x, j * _ATTEMPTS + attempt)
            found = self._iterate(value - distance, slack / 4)
            if found is not None and lowest - slack <= found <= value + slack:
                self._remove_earlier()
                copy_strided(1, n, x, 0, 0, 1, self._V, j, 0, count)
                return found
            distance += max(rounding, distance / 2)
            if distance > min(value - lowest + slack, n * slack):
                distance, slack = 0.0, 2 * slack  # the values are further off than expected
        raise lazy("_errors").error(NOT_CONVERGED, _NAME, ())

    def _iterate(self, shift: float, tolerance: float) -> "float | None":
        """Make x a new eigenvector, with a residual within `tolerance`, and return its value."""
        x, before = self._x, self._before
        for step in range(1, _MAX_STEPS + 1):
            before.load(x)
            status = _band_solve(self._band, shift, x, self._work)
            if status == RANGE:
                return None
            check(status, _NAME)
            whole = norm(x)
            self._remove_earlier()
            growth = norm(x)
            # What is left after heavy cancellation is mostly the earlier vectors' errors.
            if not growth or (step >= _MIN_STEPS and growth < 0.5 * whole):
                return None
            multiply(x, 1 / growth, x)
            if step >= _MIN_STEPS:
                # (a - shift I) x = before / growth, so the residual is the part of that across x.
                cosine = matmul(x, before)
                if norm(add_scaled(before, -cosine, x)) <= tolerance * growth:
                    return shift + cosine / growth
        return None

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
