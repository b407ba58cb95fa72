"""Eigenvectors of a band by inverse iteration, each kept at right angles to those before.

Row i of the band holds a[i, i - b - 1 : i + 1], of which the first entry is 0.
"""

from math import sqrt

import linalg32 as la

from .._backend import kernel
from .._errors import check, error
from .._functions import Matrix, allocate
from .._loading import lazy
from .._statuses import NOT_CONVERGED, RANGE

_NAME = "eig_banded"
_ATTEMPTS = 128
_NEAR_LARGEST = 0.999
_MIN_STEPS, _MAX_STEPS = 3, 8


class Modes:
    """Takes its memory at the start, while the heap is whole."""

    def __init__(self, band: Matrix, count: int) -> None:
        n, width = band.shape
        self._band, self._solve = band, kernel("eigh", "band_solve")
        self._V, self._work = allocate((n, count)), allocate((n, 2 * width - 3))
        self._x, self._before = allocate((n,)), allocate((n,))
        self._along = self._work.reshape(-1)[:n]  # the workspace is free between solves
        self._overlaps = allocate((count,))

    def all_values(self) -> Matrix:
        """Valid until `vectors`. The kernel uses up the band, so a copy waits in the workspace."""
        band = memoryview(self._band.data)
        saved = memoryview(self._work.data)[: len(band)]
        saved[:] = band
        check(kernel("eigh", "band_values")(self._band, self._x, self._before), _NAME)
        band[:] = saved
        return self._x

    def vectors(self, w: Matrix, rounding: float) -> Matrix:
        """For ascending values, in which an error of `rounding` is to be expected."""
        slack = (2 + 2 * sqrt(len(self._x))) * rounding
        highest = disorder = 0.0
        for j, value in enumerate(w):
            found = self._find(j, w[0], value, rounding, slack)
            highest = max(highest, found) if j else found
            disorder = max(disorder, highest - found)
        del self._work, self._along, self._before  # to make room
        V = self._V if 2 * disorder <= slack else self._untangled()
        for v in V.T:
            self._orient(v)
        return V

    def _orient(self, v: Matrix) -> None:
        """The sign that eigh gives. The kernel for it would load a whole pack into a full heap."""
        sizes = la.abs(v, self._x)
        is_near = la.greater_equal(sizes, _NEAR_LARGEST * la.max(sizes), sizes)
        if v[la.argmax(is_near)] < 0:
            la.negative(v, v)

    def _find(self, j: int, lowest: float, value: float, rounding: float, slack: float) -> float:
        """Fill column j with a vector for a value from `lowest` to `value`, and return that value.

        In a cluster the shift may favour an earlier vector, or a later one. It then backs away
        downward, until it favours the cluster alike or meets a vector that was passed over.
        """
        x, n = self._x, len(self._x)
        distance = 0.0
        for attempt in range(_ATTEMPTS):
            lazy("large._noise").fill_with_noise(x, j * _ATTEMPTS + attempt)
            found = self._iterate(value - distance, slack / 4)
            if found is not None and lowest - slack <= found <= value + slack:
                self._remove_earlier()
                self._V[:, j] = x
                return found
            distance += max(rounding, distance / 2)
            if distance > min(value - lowest + slack, n * slack):
                distance, slack = 0.0, 2 * slack  # the values are further off than expected
        raise error(NOT_CONVERGED, _NAME)

    def _iterate(self, shift: float, tolerance: float) -> "float | None":
        """Make x a new eigenvector, with a residual within `tolerance`, and return its value."""
        x, before = self._x, self._before
        for step in range(1, _MAX_STEPS + 1):
            before[:] = x
            status = self._solve(self._band, shift, x, self._work)
            if status == RANGE:
                return None
            check(status, _NAME)
            whole = la.norm(x)
            self._remove_earlier()
            growth = la.norm(x)
            # What is left after heavy cancellation is mostly the earlier vectors' errors.
            if not growth or (step >= _MIN_STEPS and growth < 0.5 * whole):
                return None
            la.multiply(x, 1 / growth, x)
            if step >= _MIN_STEPS:
                # (a - shift I) x = before / growth, so the residual is the part of that across x.
                cosine = x @ before
                if la.norm(la.add_scaled(before, -cosine, x)) <= tolerance * growth:
                    return shift + cosine / growth
        return None

    def _remove_earlier(self) -> None:
        overlaps = la.matmul(self._x, self._V, self._overlaps)
        self._x -= la.matmul(self._V, overlaps, self._along)

    def _untangled(self) -> Matrix:
        """The best vectors within the span of those found (Rayleigh-Ritz).

        Along a chain of values a rounding error apart, a vector can be passed over and found last.
        """
        V, band, x = self._V, self._band, self._x
        (n, width), count = band.shape, V.shape[1]
        # a is the sum of its lower triangle, with half the diagonal, and that one's transpose.
        half = allocate((count, count))
        for j, v in enumerate(V.T):
            x[:] = band[:, -1] * v * 0.5
            for d in range(1, min(n, width - 1)):
                x[d:] += band[d:, -1 - d] * v[:-d]
            half[j] = x @ V
        half += half.T
        return V @ la.eigh(half)[1]
