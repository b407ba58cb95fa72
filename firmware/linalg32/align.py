"""Rotations from pairs of points or of directions. Every R has determinant +1."""

from math import ldexp

from ._arithmetic import add, divide, matmul, root, subtract, transpose
from ._backend import binding
from ._build import eye
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import check_size, two_dimensional
from ._samples import check_weighted, snapshot
from ._status import SHAPE, UNDETERMINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_wahba = binding.kernel("wahba")
_AXES = eye(3)
_WORK = (20, 3)
# Under this share of the pairs, rounding alone moves the answer by half a degree.
_GAP = ldexp(1, -17)
# Under this one, the rounding of points about their mean can show in it.
_CENTRED_GAP = ldexp(1, -10)
_PAIRS = "they lie along one line, or mirror each other evenly"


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
            kept = snapshot(buffers[0]), snapshot(buffers[1]), snapshot(buffers[2])
            source, target, weights = (
                own if given is buffer else given
                for given, buffer, own in zip((source, target, weights), buffers, kept)
            )
            source, target = as_matrix(source), as_matrix(target)
            weights = None if weights is None else as_matrix(weights)
            R = allocate((3, 3))
            status = _wahba(source, target, weights, R, *rest[1:])
            _check(status, "Wahba", _PAIRS, source, target, weights, (count, 3))
            memoryview(rest[0].data)[:] = R.data  # last, so that no callback can replace it
            return rest[0]

        operands = (None, None, None, self.R, count, bool(normalize), allocate(_WORK), _GAP)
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
    shares = _shares(weights, count)
    anchor = _majority(shares) if weights is not None else None
    from_mean, source_mean = _centred(source, shares, anchor)
    to_mean, target_mean = _centred(target, shares, anchor)
    R, t, work = allocate((3, 3)), allocate((3,)), allocate(_WORK)
    status = _wahba(from_mean, to_mean, shares, R, count, False, work, _CENTRED_GAP)
    if status == UNDETERMINED:
        far = _highest(_reach(from_mean, shares) + _reach(to_mean, shares))
        source, target, shares = _set_apart(source, target, shares, far)
        status = _wahba(source, target, shares, R, count, False, work, _GAP)
    _check(status, "kabsch", _PAIRS)
    return R, subtract(target_mean, matmul(R, source_mean, t), t)


def _shares(weights: "Matrix | None", count: int) -> Matrix:
    shares = allocate((count,))
    if weights is None:
        return add(shares, 1 / (count or 1), shares)
    return divide(weights, lazy("_measures").norm(weights, 1) or 1, shares)


def _highest(values: Matrix) -> int:
    return list(values.data).index(max(values.data))


def _reach(points: Matrix, shares: Matrix) -> Matrix:
    """How much of the spread of the centred points each one makes, on a scale where all have 1."""
    norm = lazy("_measures").norm
    reach = norm(points, None, 1) * root(shares, 0)
    return reach / (norm(reach) or 1)


def _majority(shares: Matrix) -> "int | None":
    return _highest(shares) if max(shares.data) > 0.5 else None


def _centred(points: Matrix, shares: Matrix, anchor: "int | None") -> "tuple[Matrix, Matrix]":
    """The `anchor` outweighs the rest and would magnify any rounding, so it becomes exactly 0."""
    mean = matmul(shares, points, allocate((3,))) if anchor is None else points[anchor]
    points = subtract(points, mean, allocate(points.shape))
    # A second pass takes out the rounding of the first, which grows with the distance from zero.
    rest = matmul(shares, points, allocate((3,)))
    return subtract(points, rest, points), add(mean, rest, mean)


def _set_apart(source: Matrix, target: Matrix, shares: Matrix, far: int) -> "tuple[Matrix, ...]":
    """The same problem, centred on all points but a far one, whose pull rounds their shape away."""
    others = shares.copy()
    others[far] = 0
    shares[far] *= lazy("_measures").norm(others, 1)
    others = _shares(others, len(others))
    anchor = _majority(others)
    return _centred(source, others, anchor)[0], _centred(target, others, anchor)[0], shares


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
        _wahba(_AXES, transpose(a, allocate((3, 3))), None, R, 3, False, allocate(_WORK), _GAP),
        "nearest_rotation",
        "several are equally near",
    )
    return R if n == 3 else R[:2, :2]
