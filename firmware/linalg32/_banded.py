"""Eigenvalues and chosen eigenvectors of a symmetric banded matrix, from its bands alone."""

from ._band_modes import Modes, band_values
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, check
from ._noise_level import EPS
from ._plan import two_dimensional
from ._scaling import largest, scale_down, scale_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def eigvals_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> Matrix:
    name = "eigvals_banded"
    band = _by_rows(bands, lower, name)
    start, stop = _chosen(select, len(band), name)
    w, spare = allocate((len(band),)), allocate((len(band),))
    exponent = scale_down(band, name)
    check(band_values(band, w, spare), name)
    return scale_up(w[start:stop], exponent, name)


def eig_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> "tuple[Matrix, Matrix]":
    name = "eig_banded"
    band = _by_rows(bands, lower, name)
    start, stop = _chosen(select, len(band), name)
    exponent = scale_down(band, name)
    modes = Modes(band, stop - start)
    w = modes.all_values()
    rounding = EPS * max(1, largest(w, name))
    w = w[start:stop]
    V = modes.vectors(w, rounding)
    return scale_up(w, exponent, name), V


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
