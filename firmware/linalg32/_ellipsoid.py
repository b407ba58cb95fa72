"""Offsets, gains and cross-talk of a three-axis sensor, from the ellipsoid its samples lie on.

It fits |u|**2 to the other nine terms of a quadric: a linear problem whose answer is the same
wherever the origin lies and however the axes are turned.
"""

from math import sqrt

from ._arithmetic import multiply, root
from ._backend import binding
from ._matrix import NUMBER, Matrix, allocate, check, lazy, matrix
from ._samples import bind_add, bind_projection
from ._status import SHAPE
from ._triangle import merged, new_sums, row_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_add = binding.kernel("ellipsoid_add")

_FLATTEST = 0.03  # the least ratio of the shortest axis to the longest, of samples or ellipsoid
_MARGIN = 1.5  # how much worse than the best quadric any other must fit
_ROUNDING = 1e-4  # the noise to assume at the least, relative to the samples' spread
_LARGEST_RMS = 0.2  # a sensor at rest gives about 0.4


def _refuse(reason: str) -> "NoReturn":
    message = "Ellipsoid.solve: %s; turn the sensor through more directions" % reason
    raise lazy("_errors").LinAlgError(message)


class Calibration:
    """`apply(xyz, out=None)` gives matrix @ (xyz - offset)."""

    def __init__(self, offset: "Any", matrix: "Any", rms: float = 0) -> None:
        self.offset, self.matrix = Matrix(offset), Matrix(matrix)
        if self.offset.shape != (3,) or self.matrix.shape != (3, 3):
            check(SHAPE, "Calibration of three axes", self.offset, self.matrix)
        self.rms = Matrix((rms,)).data[0]  # float32 on every port, as it is in a file
        self.apply = bind_projection("apply", "xyz", self.offset, self.matrix, allocate((3,)))

    def __repr__(self) -> str:
        return "Calibration(%s, %s, %s)" % (self.offset.tolist(), self.matrix.tolist(), self.rms)

    def save(self, path: str) -> None:
        lazy("_stored").save(path, b"CAL ", (self.offset, self.matrix, matrix((self.rms,))))

    @staticmethod
    def load(path: str) -> "Calibration":
        offset, correction, rms = lazy("_stored").load(path, b"CAL ", _shapes)
        return Calibration(offset, correction, rms.data[0])


def _shapes(_: "Any") -> "Any":
    return [(3,), (3, 3), (1,)]


class Ellipsoid:
    """Collects samples with `add(xyz)`, in fixed memory."""

    def __init__(self) -> None:
        self._origin, self._sums = state = allocate((3,)), new_sums(10)
        self.add = bind_add(_add, "Ellipsoid.add", 3, ("xyz",), (None,) + state, state)

    @staticmethod
    def load(path: str) -> Calibration:
        return Calibration.load(path)

    @property
    def count(self) -> int:
        return row_count(self._sums)

    def reset(self) -> None:
        multiply(self._origin, 0, self._origin)
        multiply(self._sums, 0, self._sums)

    def solve(self, radius: float = 1) -> Calibration:
        """The correction that puts the samples on a sphere of `radius` about zero."""
        if not isinstance(radius, NUMBER):
            raise TypeError("Ellipsoid.solve: radius is a number")
        if not radius > 0:
            raise ValueError("Ellipsoid.solve: radius must be positive")
        count, R = self.count, merged(self._sums)
        _check_coverage(R, count)
        p = lazy("_qr").solve_triangular(R[:9, :9], R[:9, 9])
        xy, xz, yz, a, b = p.data[4:]
        xy, xz, yz = -xy / 2, -xz / 2, -yz / 2
        w, V = lazy("_eigh").eigh(((1 - a - b, xy, xz), (xy, 1 + a - b, yz), (xz, yz, 1 + 2 * b)))
        if w.data[0] > _FLATTEST**2 * w.data[2]:
            slope = p[1:4] * 0.5
            centre = V @ (slope @ V / w)
            level = p.data[0] + slope @ centre  # of the quadratic form, on the surface
            error = abs(R.data[99]) / sqrt(count) / 2
            if error < _LARGEST_RMS * level:
                gains = root(w, 0) * (radius / sqrt(level))
                return Calibration(self._origin + centre, V * gains @ V.T, error / level)
        _refuse("the samples do not lie on an ellipsoid, or cover too little of it")


def _check_coverage(R: Matrix, count: int) -> None:
    if count < 9:
        _refuse("it takes at least 9 samples, not %d" % count)
    svdvals = lazy("_svd").svdvals
    widest, _, thinnest = svdvals(R[1:4, 1:4]).data
    if not thinnest > _FLATTEST * widest:
        _refuse("the samples lie in one plane")
    # With these factors each term's matrix has norm 1, so no direction counts more than another.
    rival = svdvals(R[4:9, 4:9] * (sqrt(2), sqrt(2), sqrt(2), sqrt(1 / 2), sqrt(1 / 6))).data[4]
    misfit = abs(R.data[99]) * count / (count - 8)  # few samples hide their noise in the fit
    if not rival > max(_MARGIN * misfit, _ROUNDING * widest * (widest / sqrt(count))):
        _refuse("the samples are too noisy, or cover too little, to single out one ellipsoid")
