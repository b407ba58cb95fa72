"""Offsets, gains and cross-talk of a three-axis sensor, from the ellipsoid its samples lie on.

The kernel holds the most suspect samples back, and `solve` takes in those that agree with the rest.
It also keeps samples at even steps, for the case that a wild one came too early to be known.
"""

from math import sqrt

import linalg32 as la

from .._backend import kernel
from .._errors import check
from .._functions import NUMBER, Matrix, allocate
from .._loading import lazy
from .._samples import bind_add, bind_projection, mismatch, snapshots
from ._surfaces import MODELS, TERMS, Surface, Unsupported, spread
from ._triangle import merged, new_sums, rotate_rows, row_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Fit = tuple[Matrix, Matrix, float, int]  # offset, matrix, rms and outliers

_held_rows = kernel("streams", "ellipsoid_held")

_HELD, _STORE = 32, 435  # as in the kernels: samples held back, and the floats of the store
_COUNT, _ORIGIN, _KEPT_COUNT, _KEPT = 0, 1, 146, 147  # places in the store
_SUSPECTS = 16  # the most samples that can be set aside
_TRUSTED = 12  # the fewest that others are judged against
_WILD_SIGMAS = 6  # a wild sample is off by this many times the noise of the rest,
_WILD_SHARE = 0.05  # and by this share of the radius
_DOUBTFUL_RMS = 0.01  # from which wild samples in the sums could have bent a fit
_TURN_MORE = "turn the sensor through more directions"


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
        self._store, self._sums = allocate(_STORE), new_sums(TERMS)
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

    def solve(self, radius: float = 1, model: str = "full") -> Calibration:
        """The correction that puts the samples on a sphere of `radius` about zero.

        "full" fits offsets, gains and cross-talk; "axes" offsets and gains; "sphere" offsets and
        one gain; "level" an ellipse in x and y, for a sensor that only turns about z.
        """
        if model not in MODELS:
            raise ValueError("Ellipsoid.solve: model is one of %s, not %r" % (MODELS, model))
        if not isinstance(radius, NUMBER):
            raise TypeError("Ellipsoid.solve: radius is a number")
        if not radius > 0:
            raise ValueError("Ellipsoid.solve: radius must be positive")
        store, sums = snapshots(self._store, self._sums)
        kept = store[_KEPT:].reshape(-1, 3)[: int(store[_KEPT_COUNT])]
        offset, matrix, rms, self.outliers = _fit(store, sums, model)
        if rms > _DOUBTFUL_RMS:
            offset, matrix, rms, self.outliers = _refit(
                kept, model, (offset, matrix, rms, self.outliers)
            )
        return Calibration(offset, matrix * radius, rms)


def _fit(store: Matrix, sums: Matrix, model: str) -> "Fit":
    """The held samples and the sums are used up."""
    samples, surface = _unpack(store, sums), Surface(model)
    try:
        R, count, outliers = _without_outliers(surface, *samples)
        centre, matrix, rms = surface.fit(R, count)
        return store[_ORIGIN : _ORIGIN + 3] + centre, matrix, rms, outliers
    except Unsupported as refusal:
        reason = refusal.args[0]
    raise la.LinAlgError("Ellipsoid.solve: %s; %s" % (reason, _advice(model, samples)))


def _refit(kept: Matrix, model: str, first: "Fit") -> "Fit":
    """The fit of the kept samples alone if that scatters far less, and otherwise the first.

    Those that agree best with the first fit go in first, so wild ones are known when they come.
    """
    offset, matrix, rms, outliers = first
    again = Ellipsoid()
    for point in sorted(kept, key=lambda point: abs(la.norm(matrix @ (point - offset)) - 1)):
        again.add(point)
    try:
        second = _fit(again._store, again._sums, model)
    except la.LinAlgError:
        return first
    return second[:3] + (max(outliers, second[3]),) if second[2] < rms / 2 else first


def _advice(refused: str, samples: "Any") -> str:
    advice = "keep z upright and turn the sensor full circle" if refused == "level" else _TURN_MORE
    for model in MODELS:
        if model == refused:
            continue
        surface = Surface(model)
        try:
            surface.fit(*_without_outliers(surface, *samples)[:2])
        except Unsupported:
            continue
        return '%s, or use model="%s", which these samples support' % (advice, model)
    return advice


def _unpack(store: Matrix, sums: Matrix) -> "tuple[Matrix, int, Matrix]":
    """The triangle of the trusted samples, their count, and the terms of the suspects as rows."""
    held, summed = int(store[_COUNT]), row_count(sums)
    rows = allocate((_HELD, TERMS))
    if held:
        check(_held_rows(store, sums, rows), "Ellipsoid.solve")
    R, trusted = merged(sums, "Ellipsoid.solve"), min(held, max(held - _SUSPECTS, _TRUSTED))
    if trusted:
        rotate_rows(rows[:trusted], R, "Ellipsoid.solve")
    return R, summed + trusted, rows[trusted:held]


def _without_outliers(
    surface: Surface, R: Matrix, count: int, rows: Matrix
) -> "tuple[Matrix, int, int]":
    """The triangle of all samples but the wild ones, their count, and that of the wild ones."""
    suspects, without_suspects = list(range(len(rows))), (R, count)
    # The quadric's slope is twice the radius.
    least = 2 * _WILD_SHARE * spread(R, count) ** 2 if suspects else 0
    while suspects:
        before = count
        for i in suspects[:]:
            trial = R.copy()
            rotate_rows(rows[i : i + 1].copy(), trial, "Ellipsoid.solve")
            old, new, spare = surface.misfit(R), surface.misfit(trial), count - surface.unknowns
            # Few samples tell their noise badly, so they are slower to call another one wild.
            allowed = max(least, (_WILD_SIGMAS + 40 / spare) * old / sqrt(spare))
            if sqrt(abs(new - old)) * sqrt(new + old) <= allowed:
                R, count = trial, count + 1
                suspects.remove(i)
        if count == before:
            # Wild samples may have settled what the others left open.
            surface.check_coverage(*without_suspects)
            break
    return R, count, len(suspects)
