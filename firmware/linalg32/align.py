"""Rotations from pairs of points or of directions. Every R has determinant +1."""

from math import ldexp

import linalg32 as la

from ._backend import kernel
from ._errors import error
from ._functions import Matrix, allocate, as_matrix, function
from ._loading import lazy
from ._statuses import ARGUMENT, UNDETERMINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_wahba = kernel("align", "wahba")
# Under this share of the pairs, rounding alone moves the answer by half a degree.
_GAP = ldexp(1, -17)
# Under this one, the rounding of points about their mean can show in it.
_CENTRED_GAP = ldexp(1, -10)
_UNDETERMINED = "the rotation cannot be determined: "
_NOTES = {
    UNDETERMINED: _UNDETERMINED + "they lie along one line, or mirror each other evenly",
    ARGUMENT: "a weight is negative",
}


def _find(R: Matrix, source: Matrix, target: Matrix, weights: "Any", least_gap: float) -> int:
    """Fill R, and give the kernel's status."""
    return _wahba(source, target, weights, R, len(source), False, least_gap, None)


class Wahba:
    """`run(source, target, weights=None)` fills and returns R, with target[i] near R @ source[i].

    As in scipy, a longer vector counts for more, unless `normalize` is set.
    """

    def __init__(self, count: int, normalize: bool = False) -> None:
        lazy("_dense.plan").check_size(count, 3, None, "Wahba: counts of pairs")
        self.R = la.eye(3)
        self.run = function(
            "Wahba",
            "align.wahba",
            "source target weights",
            "R",
            buffers=(allocate((count, 3)), allocate((count, 3)), allocate(count)),
            expects=(count, 3),
            notes=_NOTES,
            R=self.R,
            pairs=count,
            normalize=bool(normalize),
            least_gap=_GAP,
            work=allocate((20, 3)),
        )


def kabsch(source: "Any", target: "Any", weights: "Any" = None) -> "tuple[Matrix, Matrix]":
    """R and t that minimise the sum of weights[i] * |R @ source[i] + t - target[i]|**2."""
    two_dimensional = lazy("_dense.plan").two_dimensional
    source, target = two_dimensional(source, "kabsch"), two_dimensional(target, "kabsch")
    count = len(source)
    weights = None if weights is None else as_matrix(weights)
    if not source.shape == target.shape == (count, 3) or (
        weights is not None and weights.shape != (count,)
    ):
        shapes = [a.shape for a in (source, target, weights) if a is not None]
        raise lazy("_explaining").mismatch("kabsch of N x 3 points", *shapes)
    shares = _shares(weights, count)
    anchor = _majority(shares) if weights is not None else None
    from_mean, source_mean = _centred(source, shares, anchor)
    to_mean, target_mean = _centred(target, shares, anchor)
    R = allocate((3, 3))
    status = _find(R, from_mean, to_mean, shares, _CENTRED_GAP)
    if status == UNDETERMINED:
        far = la.argmax(_reach(from_mean, shares) + _reach(to_mean, shares))
        source, target, shares = _set_apart(source, target, shares, far)
        status = _find(R, source, target, shares, _GAP)
    if status:
        raise error(status, "kabsch", _NOTES.get(status, ""))
    return R, target_mean - R @ source_mean


def _shares(weights: "Matrix | None", count: int) -> Matrix:
    if weights is None:
        return allocate(count) + 1 / (count or 1)
    return weights / (la.norm(weights, 1) or 1)


def _reach(points: Matrix, shares: Matrix) -> Matrix:
    """How much of the spread of the centred points each one makes, on a scale where all have 1."""
    reach = la.norm(points, axis=1) * la.sqrt(shares)
    return reach / (la.norm(reach) or 1)


def _majority(shares: Matrix) -> "int | None":
    return la.argmax(shares) if la.max(shares) > 0.5 else None


def _centred(points: Matrix, shares: Matrix, anchor: "int | None") -> "tuple[Matrix, Matrix]":
    """The `anchor` outweighs the rest and would magnify any rounding, so it becomes exactly 0."""
    mean = shares @ points if anchor is None else points[anchor]
    points = points - mean
    # A second pass takes out the rounding of the first, which grows with the distance from zero.
    rest = shares @ points
    points -= rest
    return points, mean + rest


def _set_apart(source: Matrix, target: Matrix, shares: Matrix, far: int) -> "tuple[Matrix, ...]":
    """The same problem, centred on all points but a far one, whose pull rounds their shape away."""
    others = shares.copy()
    others[far] = 0
    shares[far] *= la.norm(others, 1)
    others = _shares(others, len(others))
    anchor = _majority(others)
    return _centred(source, others, anchor)[0], _centred(target, others, anchor)[0], shares


def nearest_rotation(a: "Any") -> Matrix:
    """The rotation closest to a 3 x 3 or 2 x 2 matrix, in the Frobenius norm."""
    a = lazy("_dense.plan").two_dimensional(a, "nearest_rotation", True)
    n, R = len(a), allocate((3, 3))
    if n == 2:
        # A third axis that outweighs the others stays in place.
        plane, a = a / (la.norm(a) or 1), la.eye(3)
        a[:2, :2] = plane
    elif n != 3:
        raise ValueError("nearest_rotation: expected 3 x 3 or 2 x 2, not shape %s" % (a.shape,))
    status = _find(R, la.eye(3), a.T, None, _GAP)
    if status:
        reason = _UNDETERMINED + "several are equally near" if status == UNDETERMINED else ""
        raise error(status, "nearest_rotation", reason)
    return R if n == 3 else R[:2, :2].copy()
