"""Eigenvalues and chosen eigenvectors of a symmetric banded matrix, from its bands alone."""

from ._band_modes import Modes, band_values
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, check, lazy
from ._noise_level import EPS
from ._plan import two_dimensional
from ._scaling import is_graded, largest, scale_down, scale_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RESOLVED = 1024  # a value that is at least this share of the largest keeps about three digits


def eigvals_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> Matrix:
    """The eigenvalues, ascending, from index select[0] to select[1]; `bands` is as in scipy."""
    name = "eigvals_banded"
    band = _by_rows(bands, lower, name)
    start, stop = _chosen(select, len(band), name)
    w, spare = allocate((len(band),)), allocate((len(band),))
    graded = is_graded(band[:, -1])
    exponent = scale_down(band, name)
    check(band_values(band, w, spare), name)
    if graded and _are_lost(w, start, stop, name):
        dense = _dense(_by_rows(bands, lower, name))
        return lazy("_eigh").eigvalsh(dense, None, "jacobi")[start:stop]
    return scale_up(w[start:stop], exponent, name)


def eig_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> "tuple[Matrix, Matrix]":
    """As eigvals_banded, with the orthonormal vectors as columns: w, V."""
    name = "eig_banded"
    band = _by_rows(bands, lower, name)
    start, stop = _chosen(select, len(band), name)
    graded = is_graded(band[:, -1])
    exponent = scale_down(band, name)
    modes = Modes(band, stop - start)
    w = modes.all_values()
    if graded and _are_lost(w, start, stop, name):
        del modes
        w, V = lazy("_eigh").eigh(_dense(_by_rows(bands, lower, name)), None, "jacobi")
        return w[start:stop], V[:, start:stop]
    rounding = EPS * max(1, largest(w, name))
    w = w[start:stop]
    V = modes.vectors(w, rounding)
    return scale_up(w, exponent, name), V


def _are_lost(w: Matrix, start: int, stop: int, name: str) -> bool:
    """Whether the matrix looks definite, and a chosen value is too small to trust."""
    floor = largest(w, name) / _RESOLVED
    low, high = w.data[0], w.data[-1]
    if low > -floor:
        return w.data[start] < floor
    return high < floor and w.data[stop - 1] > -floor


def _dense(band: Matrix) -> Matrix:
    """The whole matrix, for Jacobi, which keeps the small values of a graded one."""
    n, width = band.shape
    a = allocate((n, n))
    for d in range(min(n, width - 1)):
        for first in d, d * n:
            copy_strided(1, n - d, band, (d + 1) * width - 1 - d, 0, width, a, first, 0, n + 1)
    return a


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
