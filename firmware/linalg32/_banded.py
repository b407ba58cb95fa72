"""Eigenvalues and chosen eigenvectors of a symmetric banded matrix, from its bands alone."""

from ._arithmetic import matmul, multiply, subtract
from ._backend import binding
from ._cutoffs import EPS
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, check
from ._measures import norm
from ._noise import fill_with_noise
from ._plan import two_dimensional
from ._scaling import largest, scale_down, scale_up
from ._status import NOT_CONVERGED, RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Both take the band with row i holding a[i, i - b - 1 : i + 1], of which the first entry is 0.
_band_values = binding.kernel("band_values")
_band_solve = binding.kernel("band_solve")
_orient = binding.kernel("orient")

_ATTEMPTS = 16
_STEPS = 3


def eigvals_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> Matrix:
    name = "eigvals_banded"
    band = _by_rows(bands, lower, name)
    start, stop = _chosen(select, len(band), name)
    w, spare = allocate((len(band),)), allocate((len(band),))
    exponent = scale_down(band, name)
    check(_band_values(band, w, spare), name)
    return scale_up(w[start:stop], exponent, name)


def eig_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> "tuple[Matrix, Matrix]":
    name = "eig_banded"
    band = _by_rows(bands, lower, name)
    start, stop = _chosen(select, len(band), name)
    modes = _Modes(band, stop - start)
    exponent = scale_down(band, name)
    w = modes.all_values()
    rounding = EPS * max(1, largest(w, name))
    w = w[start:stop]
    for j in range(len(w)):
        modes.find(j, w.data[j], rounding)
    _orient(modes.V, True)
    return scale_up(w, exponent, name), modes.V


def _by_rows(bands: "Any", lower: bool, name: str) -> Matrix:
    """From scipy's layout, whose unused corner is left behind, to the kernels'."""
    bands = two_dimensional(bands, name)
    largest(bands, name)
    count, n = bands.shape
    width = max(3, min(count, n) + 1)
    band = allocate((n, width))
    for d in range(min(count, n)):
        start = d * n if lower else (count - 1 - d) * n + d
        copy_strided(1, n - d, bands, start, 0, 1, band, (d + 1) * width - 1 - d, 0, width)
    return band


def _chosen(select: "Any", n: int, name: str) -> "tuple[int, int]":
    if select is None:
        select = (0, n - 1)
    if not isinstance(select, (tuple, list)) or [type(end) for end in select] != [int, int]:
        raise TypeError("%s: select is two indices (lo, hi), not %r" % (name, select))
    lo, hi = select
    if not 0 <= lo <= hi < n:
        raise ValueError("%s: select=%r needs 0 <= lo <= hi < %d" % (name, select, n))
    return lo, hi + 1


class _Modes:
    """Inverse iteration, with each vector kept at right angles to those found before."""

    def __init__(self, band: Matrix, count: int) -> None:
        n, width = band.shape
        self._band = band
        self.V, self._work = allocate((n, count)), allocate((n, 2 * width - 3))
        self._x, self._along = allocate((n,)), allocate((n,))
        self._overlaps = allocate((count,))

    def all_values(self) -> Matrix:
        """Valid until `find`. The kernel uses up the band, so a copy waits in the workspace."""
        band, size = self._band, len(self._band.data)
        copy_strided(1, size, band, 0, 0, 1, self._work, 0, 0, 1)
        check(_band_values(band, self._x, self._along), "eig_banded")
        copy_strided(1, size, self._work, 0, 0, 1, band, 0, 0, 1)
        return self._x

    def find(self, j: int, value: float, rounding: float) -> None:
        """Fill column j. A shift that favours an earlier vector of a cluster moves away from it."""
        n, count = self.V.shape
        distance = 0.0
        for attempt in range(_ATTEMPTS):
            fill_with_noise(self._x, j * _ATTEMPTS + attempt)
            if self._iterate(value - distance) * (2 * distance + n * rounding) >= 1:
                copy_strided(1, n, self._x, 0, 0, 1, self.V, j, 0, count)
                return
            distance += max(rounding, distance / 2)
        check(NOT_CONVERGED, "eig_banded")

    def _iterate(self, shift: float) -> float:
        """How much the last step lengthened x, which is 1 / residual; 0 if x is of no use."""
        x = self._x
        for _ in range(_STEPS):
            status = _band_solve(self._band, shift, x, self._work)
            if status == RANGE:
                return 0
            check(status, "eig_banded")
            whole, new = norm(x), self._remove_earlier()
            if not new:
                return 0
            multiply(x, 1 / new, x)
        # What is left after heavy cancellation is mostly the earlier vectors' errors.
        return new if new > 0.9 * whole else 0

    def _remove_earlier(self) -> float:
        x = self._x
        matmul(self.V, matmul(x, self.V, self._overlaps), self._along)
        return norm(subtract(x, self._along, x))
