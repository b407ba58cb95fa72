"""Rotations from pairs of points or of directions. Every R has determinant +1."""

from ._arithmetic import add, divide, matmul, subtract, transpose
from ._backend import binding
from ._build import eye
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import check_size, two_dimensional
from ._samples import check_weighted
from ._status import SHAPE, UNDETERMINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_wahba = binding.kernel("wahba")
_AXES = eye(3)
_WORK = (42, 3)
_PAIRS = (
    "they lie along one line, mirror each other evenly, or one pair outweighs the rest "
    "(use closer weights, or Wahba's normalize=True)"
)


def _check(status: int, name: str, reason: str, *shown: "Any") -> None:
    if status == UNDETERMINED:
        message = "%s: the rotation cannot be determined: %s" % (name, reason)
        raise lazy("_errors").LinAlgError(message)
    check_weighted(status, name, *shown)


class Wahba:
    """`run(source, target, weights=None)` fills and returns R, with target[i] near R @ source[i].

    As in scipy, a longer vector counts for more, unless `normalize` is set.
    """

    def __init__(self, count: int, normalize: bool = False) -> None:
        check_size(count, 3, None, "Wahba: counts of pairs")
        self.R = eye(3)
        buffers = allocate((count, 3)), allocate((count, 3)), allocate((count,))

        def convert(source: "Any", target: "Any", weights: "Any", *rest: "Any") -> Matrix:
            source, target = as_matrix(source), as_matrix(target)
            weights = None if weights is None else as_matrix(weights)
            status = _wahba(source, target, weights, *rest)
            _check(status, "Wahba", _PAIRS, source, target, weights, (count, 3))
            return rest[0]

        operands = (None, None, None, self.R, count, bool(normalize), allocate(_WORK))
        self.run = _wahba.bind(("source", "target", "weights"), operands, convert, 3, buffers)


def kabsch(source: "Any", target: "Any", weights: "Any" = None) -> "tuple[Matrix, Matrix]":
    """R and t that minimise the sum of weights[i] * |R @ source[i] + t - target[i]|**2."""
    source, target = two_dimensional(source, "kabsch"), two_dimensional(target, "kabsch")
    count = len(source)
    weights = None if weights is None else as_matrix(weights)
    if not source.shape == target.shape == (count, 3) or (
        weights is not None and weights.shape != (count,)
    ):
        check(SHAPE, "kabsch of N x 3 points", source, target, weights)
    shares = allocate((count,))
    if weights is None:
        add(shares, 1 / (count or 1), shares)
    else:
        divide(weights, lazy("_measures").norm(weights, 1) or 1, shares)
    source, source_mean = _centred(source, shares)
    target, target_mean = _centred(target, shares)
    R, t = allocate((3, 3)), allocate((3,))
    _check(_wahba(source, target, shares, R, count, False, allocate(_WORK)), "kabsch", _PAIRS)
    return R, subtract(target_mean, matmul(R, source_mean, t), t)


def _centred(points: Matrix, shares: Matrix) -> "tuple[Matrix, Matrix]":
    mean = matmul(shares, points, allocate((3,)))
    points = subtract(points, mean, allocate(points.shape))
    # A second pass takes out the rounding of the first, which grows with the distance from zero.
    rest = matmul(shares, points, allocate((3,)))
    return subtract(points, rest, points), add(mean, rest, mean)


def nearest_rotation(a: "Any") -> Matrix:
    """The rotation closest to a 3 x 3 or 2 x 2 matrix, in the Frobenius norm."""
    a = two_dimensional(a, "nearest_rotation", True)
    n, R = len(a), allocate((3, 3))
    if n == 2:
        # A third axis that outweighs the others stays in place.
        plane, a = a / (lazy("_measures").norm(a) or 1), eye(3)
        a[:2, :2] = plane
    elif n != 3:
        raise ValueError("nearest_rotation: expected 3 x 3 or 2 x 2, not shape %s" % (a.shape,))
    _check(
        _wahba(_AXES, transpose(a, allocate((3, 3))), None, R, 3, False, allocate(_WORK)),
        "nearest_rotation",
        "several are equally near",
    )
    return R if n == 3 else R[:2, :2]
