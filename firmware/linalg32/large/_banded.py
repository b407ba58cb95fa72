"""Symmetric banded matrices. The work loads on the first call, to spare the heap."""

from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def eigvals_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> "Any":
    """The eigenvalues, ascending, from index select[0] to select[1]; `bands` is as in scipy."""
    return lazy("large._band_values").eigvals_banded(bands, select, lower)


def eig_banded(bands: "Any", select: "Any" = None, lower: bool = False) -> "Any":
    """As eigvals_banded, with the orthonormal vectors as columns: w, V."""
    return lazy("large._band_values").eig_banded(bands, select, lower)
