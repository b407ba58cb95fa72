"""Eigenvalues and chosen eigenvectors of a symmetric banded matrix, from its bands alone."""

import linalg32 as la

from .._backend import kernel
from .._errors import check
from .._functions import Matrix, allocate, as_matrix
from .._loading import lazy
from .._noise_level import EPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RESOLVED = 1024  # a value that is at least this share of the largest keeps about three digits


def eigvals_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> Matrix:
    """The eigenvalues, ascending, from index select[0] to select[1]; `bands` is as in scipy."""
    name, scaling = "eigvals_banded", lazy("_dense.scaling")
    band = _by_rows(bands, lower, name)
    start, stop = _chosen(select, len(band), name)
    w, spare = allocate((len(band),)), allocate((len(band),))
    graded = scaling.is_graded(band[:, -1])
    exponent = scaling.scale_down(band, name)
    check(kernel("eigh", "band_values")(band, w, spare), name)
    if graded and _are_lost(w, start, stop):
        dense = _dense(_by_rows(bands, lower, name))
        return la.eigvalsh(dense, method="jacobi")[start:stop].copy()
    return scaling.scale_up(w[start:stop].copy(), exponent, name)


def eig_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> "tuple[Matrix, Matrix]":
    """As eigvals_banded, with the orthonormal vectors as columns: w, V."""
    name, scaling, Modes = "eig_banded", lazy("_dense.scaling"), lazy("large._band_modes").Modes
    bands = _two_dimensional(bands, name)
    start, stop = _chosen(select, bands.shape[1], name) if bands.size else (0, 0)
    # Before any kernel runs, since the code of Python kernels would split the heap.
    band = _new_band(bands)
    modes = Modes(band, stop - start)
    _by_rows(bands, lower, name, band)
    graded = scaling.is_graded(band[:, -1])
    exponent = scaling.scale_down(band, name)
    w = modes.all_values()
    if graded and _are_lost(w, start, stop):
        del modes
        w, V = la.eigh(_dense(_by_rows(bands, lower, name)), method="jacobi")
        return w[start:stop].copy(), V[:, start:stop].copy()
    rounding = EPS * max(1, scaling.largest(w, name))
    w = w[start:stop].copy()
    del scaling  # so that its code can make room
    V = modes.vectors(w, rounding)
    return lazy("_dense.scaling").scale_up(w, exponent, name), V


def _are_lost(w: Matrix, start: int, stop: int) -> bool:
    """Whether the matrix looks definite, and a chosen value is too small to trust."""
    low, high = w[0], w[-1]
    floor = max(-low, high) / _RESOLVED
    if low > -floor:
        return w[start] < floor
    return high < floor and w[stop - 1] > -floor


def _dense(band: Matrix) -> Matrix:
    """The whole matrix, for Jacobi, which keeps the small values of a graded one."""
    n, width = band.shape
    a = allocate((n, n))
    for d in range(min(n, width - 1)):
        la.diagonal(a, d)[:] = la.diagonal(a, -d)[:] = band[d:, -1 - d]
    return a


def _two_dimensional(bands: "Any", name: str) -> Matrix:
    bands = as_matrix(bands)
    return bands if bands.ndim == 2 else lazy("_dense.plan").two_dimensional(bands, name)


def _new_band(bands: Matrix) -> Matrix:
    count, n = bands.shape
    return allocate((n, max(3, min(count, n) + 1)))


def _by_rows(bands: "Any", lower: bool, name: str, band: "Matrix | None" = None) -> Matrix:
    """From scipy's layout, whose unused corner is left behind, to the kernels'."""
    bands = _two_dimensional(bands, name)
    lazy("_dense.scaling").largest(bands, name)  # which refuses NaN and infinity
    count, n = bands.shape
    band = _new_band(bands) if band is None else band
    for d in range(min(count, n)):
        band[d:, -1 - d] = bands[d, : n - d] if lower else bands[-1 - d, d:]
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
