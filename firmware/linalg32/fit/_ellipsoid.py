"""Offsets, gains and cross-talk of a three-axis sensor, from the ellipsoid its samples lie on.

It fits |u|**2 to the other nine terms of a quadric: a linear problem whose answer is the same
wherever the origin lies and however the axes are turned. The kernel holds the most suspect
samples back, and `solve` takes in those that agree with the rest.
"""

from math import frexp, ldexp, sqrt

import linalg32 as la

from .._backend import kernel
from .._errors import check
from .._functions import NUMBER, Matrix, allocate
from .._loading import lazy
from .._samples import bind_add, bind_projection, mismatch, snapshots
from ._triangle import merged, new_sums, rotate_rows, row_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_held_rows = kernel("streams", "ellipsoid_held")

_FLATTEST = 0.03  # the least ratio of the shortest axis to the longest, of samples or ellipsoid
_MARGIN = 1.5  # how much worse than the best quadric any other must fit
_ROUNDING = 1e-4  # the noise to assume at the least, relative to the samples' spread
_LARGEST_RMS = 0.2  # a sensor at rest gives about 0.4
_HELD, _STORE = 32, 144  # as in the kernels: samples held back, and the floats that they take
_COUNT, _ORIGIN = 0, 1  # places in the store
_TERMS = 10  # 1, x, y, z, five terms of degree 2, and |u|**2
_SUSPECTS = 16  # the most samples that can be set aside
_TRUSTED = 12  # the fewest that others are judged against
_WILD_SIGMAS = 6  # a wild sample is off by this many times the noise of the rest,
_WILD_SHARE = 0.05  # and by this share of the radius
_BIAS_STEPS = 3
_DEGREES = (0, 1, 1, 1, 2, 2, 2, 2, 2, 2)  # of the terms
# Their derivatives by x, y and z, in three rows each for the parts in 1, in x, in y and in z.
_SLOPES = (
    (0, 1, 0, 0, 0, 0, 0, 0, 0, 0),
    (0, 0, 1, 0, 0, 0, 0, 0, 0, 0),
    (0, 0, 0, 1, 0, 0, 0, 0, 0, 0),
    (0, 0, 0, 0, 0, 0, 0, 2, 2, 2),
    (0, 0, 0, 0, 1, 0, 0, 0, 0, 0),
    (0, 0, 0, 0, 0, 1, 0, 0, 0, 0),
    (0, 0, 0, 0, 1, 0, 0, 0, 0, 0),
    (0, 0, 0, 0, 0, 0, 0, -2, 2, 2),
    (0, 0, 0, 0, 0, 0, 1, 0, 0, 0),
    (0, 0, 0, 0, 0, 1, 0, 0, 0, 0),
    (0, 0, 0, 0, 0, 0, 1, 0, 0, 0),
    (0, 0, 0, 0, 0, 0, 0, 0, -4, 2),
)


def _refuse(reason: str) -> "NoReturn":
    message = "Ellipsoid.solve: %s; turn the sensor through more directions" % reason
    raise la.LinAlgError(message)


class Calibration:
    """`apply(xyz, out=None)` gives matrix @ (xyz - offset)."""

    def __init__(self, offset: "Any", matrix: "Any", rms: float = 0) -> None:
        self.offset, self.matrix = Matrix(offset), Matrix(matrix)
        if self.offset.shape != (3,) or self.matrix.shape != (3, 3):
            raise mismatch("Calibration of three axes", self.offset.shape, self.matrix.shape)
        self.rms = Matrix((rms,))[0]  # float32 on every port, as it is in a file
        self.apply = bind_projection("apply", "xyz", self.offset, self.matrix)

    def __repr__(self) -> str:
        return "Calibration(%s, %s, %s)" % (self.offset.tolist(), self.matrix.tolist(), self.rms)

    def save(self, path: str) -> None:
        """Write a model file."""
        parts = [Matrix(part) for part in (self.offset, self.matrix, (self.rms,))]
        lazy("_files.stored").save(path, b"CAL ", parts)

    @staticmethod
    def load(path: str) -> "Calibration":
        """Read what `save` wrote."""
        offset, correction, rms = lazy("_files.stored").load(path, b"CAL ", _shapes)
        return Calibration(offset, correction, rms[0])


def _shapes(_: "Any") -> "Any":
    return [(3,), (3, 3), (1,)]


class Ellipsoid:
    """Collects samples with `add(xyz)`, in fixed memory.

    `outliers` is how many wild samples the last `solve` set aside.
    """

    def __init__(self) -> None:
        self._store, self._sums = allocate(_STORE), new_sums(_TERMS)
        state = {"store": self._store, "sums": self._sums}
        self.add = bind_add("Ellipsoid.add", "streams.ellipsoid_add", "xyz", 3, state)
        self.outliers = 0

    @staticmethod
    def load(path: str) -> Calibration:
        """The same as Calibration.load."""
        return Calibration.load(path)

    @property
    def count(self) -> int:
        """How many samples were added, wild ones included."""
        return int(self._store[_COUNT]) + row_count(self._sums)

    def reset(self) -> None:
        """Forget the samples."""
        la.multiply(self._store, 0, self._store)
        la.multiply(self._sums, 0, self._sums)
        self.outliers = 0

    def solve(self, radius: float = 1) -> Calibration:
        """The correction that puts the samples on a sphere of `radius` about zero."""
        if not isinstance(radius, NUMBER):
            raise TypeError("Ellipsoid.solve: radius is a number")
        if not radius > 0:
            raise ValueError("Ellipsoid.solve: radius must be positive")
        store, sums = snapshots(self._store, self._sums)
        R, count, self.outliers = _without_outliers(store, sums)
        _check_coverage(R, count)
        p = _unbiased_fit(R, count)
        xy, xz, yz, a, b = p[4:]
        xy, xz, yz = -xy / 2, -xz / 2, -yz / 2
        form = (1 - a - b, xy, xz), (xy, 1 + a - b, yz), (xz, yz, 1 + 2 * b)
        # The SVD is loaded already, and eigh would take RAM. U @ Vh is the identity if the form is
        # definite, and otherwise its trace is at most 1.
        U, w, Vh = la.svd(form)
        if la.trace(U @ Vh) > 2 and w[-1] > _FLATTEST**2 * w[0]:
            slope = p[1:4] * 0.5
            centre = (Vh @ slope / w) @ Vh
            level = p[0] + slope @ centre  # of the quadratic form, on the surface
            error = _misfit(R) / sqrt(count) / 2
            if error < _LARGEST_RMS * level:
                gains = la.sqrt(w) * (radius / sqrt(level))
                offset = store[_ORIGIN : _ORIGIN + 3] + centre
                return Calibration(offset, Vh.T * gains @ Vh, error / level)
        _refuse("the samples do not lie on an ellipsoid, or cover too little of it")


def _misfit(R: Matrix) -> float:
    """The length of what the nine terms leave of the last."""
    return abs(R[-1, -1])


def _spread(R: Matrix, count: int) -> float:
    """The samples' root mean square distance from their mean."""
    return la.norm(R[1:4, 1:4]) / sqrt(count)


def _without_outliers(store: Matrix, sums: Matrix) -> "tuple[Matrix, int, int]":
    """The triangle of all samples but the wild ones, their count, and that of the wild ones."""
    held, summed = int(store[_COUNT]), row_count(sums)
    if held + summed < 9:
        _refuse("it takes at least 9 samples, not %d" % (held + summed))
    rows = allocate((_HELD, _TERMS))
    check(_held_rows(store, sums, rows), "Ellipsoid.solve")
    R, trusted = merged(sums, "Ellipsoid.solve"), min(held, max(held - _SUSPECTS, _TRUSTED))
    rotate_rows(rows[:trusted], R, "Ellipsoid.solve")
    count, suspects = summed + trusted, list(range(trusted, held))
    without_suspects = R, count
    least = 2 * _WILD_SHARE * _spread(R, count) ** 2  # the quadric's slope is twice the radius
    while suspects:
        before = count
        for i in suspects[:]:
            trial = R.copy()
            rotate_rows(rows[i : i + 1].copy(), trial, "Ellipsoid.solve")
            old, new, spare = _misfit(R), _misfit(trial), count - 9
            # Few samples tell their noise badly, so they are slower to call another one wild.
            allowed = max(least, (_WILD_SIGMAS + 40 / spare) * old / sqrt(spare))
            if sqrt(abs(new - old)) * sqrt(new + old) <= allowed:
                R, count = trial, count + 1
                suspects.remove(i)
        if count == before:
            # Wild samples may have settled what the others left open.
            _check_coverage(*without_suspects)
            break
    return R, count, len(suspects)


def _unbiased_fit(R: Matrix, count: int) -> Matrix:
    """The factors of the nine terms, less what noise adds to them.

    Noise of variance v adds v * (grad(term) . grad(f) + 3 * term) to the mean of term * f, where f
    is the misfit. Plain least squares makes that mean zero, and so shrinks a partial ellipsoid.
    """
    solve, norm = la.solve_triangular, la.norm
    unit = ldexp(1, -frexp(_spread(R, count))[1])  # fourth powers would leave float32's range
    scales = la.array([unit**degree for degree in _DEGREES])
    R = R * scales
    terms, squares, sums = R[:9, :9], R[:9, 9], R[0] * (3 * R[0, 0])
    slopes = (R[:4, :4] @ la.matrix(_SLOPES, (4, 30))).reshape(12, 10)
    p, f = solve(terms, squares), la.ones(_TERMS)
    for _ in range(_BIAS_STEPS):
        f[:9] = -p
        gradient = slopes @ f
        variance = (norm(R @ f) / norm(gradient)) ** 2
        pull = (gradient @ slopes + sums)[:9] * variance
        p = solve(terms, squares - solve(terms.T, pull, lower=True))
    return p * scales[:9] / scales[9]


def _check_coverage(R: Matrix, count: int) -> None:
    widest, _, thinnest = la.svdvals(R[1:4, 1:4])
    if not thinnest > _FLATTEST * widest:
        _refuse("the samples lie in one plane")
    # With these factors each term's matrix has norm 1, so no direction counts more than another.
    rival = la.svdvals(R[4:9, 4:9] * (sqrt(2), sqrt(2), sqrt(2), sqrt(1 / 2), sqrt(1 / 6)))[-1]
    misfit = _misfit(R) * count / (count - 8)  # few samples hide their noise in the fit
    if not rival > max(_MARGIN * misfit, _ROUNDING * widest * (widest / sqrt(count))):
        _refuse("the samples are too noisy, or cover too little, to single out one ellipsoid")
