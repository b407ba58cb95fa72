"""The surfaces that Ellipsoid can fit, all from one triangle of a quadric's ten terms.

Each fits |u|**2 to some of the other nine: a linear problem whose answer is the same wherever the
origin lies.
"""

from math import frexp, ldexp, sqrt

import linalg32 as la

from .._functions import Matrix, allocate
from ._triangle import rotate_rows

TERMS = 10  # 1, x, y, z, xy, xz, yz, xx - yy, xx + yy - 2 zz, and |u|**2
# Each model's terms, richest first. "level" has no z, and fits them to xx + yy.
MODELS = ("full", "axes", "sphere", "level")
_OWN_TERMS = (tuple(range(9)), (0, 1, 2, 3, 7, 8), (0, 1, 2, 3), (0, 1, 2, 4, 7))
_FLATTEST = 0.03  # the least ratio of the shortest axis to the longest, of samples or ellipsoid
_STEEPEST = 0.4  # for "level": the samples' extent in z, relative to their widest in x and y
_MARGIN = 1.5  # how much worse than the best quadric any other must fit
_PLANE_MARGIN = 3  # the same for a plane, which is a sphere's only rival
_ROUNDING = 1e-4  # the noise to assume at the least, relative to the samples' spread
_LARGEST_RMS = 0.2  # a sensor at rest gives about 0.4
_BIAS_STEPS = 3
# With these factors each term's matrix has norm 1, so no direction counts more than another.
_SQUARED_WEIGHTS = {4: 2, 5: 2, 6: 2, 7: 1 / 2, 8: 1 / 6}
_TOO_LITTLE = "the samples are too noisy, or cover too little, to single out one ellipsoid"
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


class Unsupported(Exception):
    """The samples do not determine this surface; the argument says why."""


def spread(R: Matrix, count: int) -> float:
    """The samples' root mean square distance from their mean."""
    return la.norm(R[1:4, 1:4]) / sqrt(count)


class Surface:
    """One of the MODELS. Its methods take the triangle R of all ten terms."""

    def __init__(self, model: str) -> None:
        self._terms = _OWN_TERMS[MODELS.index(model)]
        self.unknowns = len(self._terms)
        self._axes = 2 if model == "level" else 3
        # Its columns make the model's terms, and last what they are fitted to, from the ten.
        self._mix = allocate((TERMS, self.unknowns + 1))
        for column, term in enumerate(self._terms + (TERMS - 1,)):
            self._mix[term, column] = 1
        if self._axes == 2:
            self._mix[-2:, -1] = 1 / 3, 2 / 3

    def _own(self, R: Matrix) -> Matrix:
        """The triangle of the model's own terms."""
        if self.unknowns == TERMS - 1:
            return R
        own = allocate((self.unknowns + 1, self.unknowns + 1))
        rotate_rows(R @ self._mix, own, "Ellipsoid.solve")
        return own

    def misfit(self, R: Matrix) -> float:
        """The length of what the model's terms leave of the last."""
        return abs(self._own(R)[-1, -1])

    def check_coverage(self, R: Matrix, count: int) -> None:
        """Raise Unsupported unless one surface fits clearly best."""
        if count < self.unknowns:
            raise Unsupported("it takes at least %d samples, not %d" % (self.unknowns, count))
        own, linear = self._own(R), self._axes + 1
        extents = la.svdvals(own[1:linear, 1:linear])
        widest = extents[0]
        if self._axes == 2 and la.norm(R[1:4, 3]) > _STEEPEST * widest:
            raise Unsupported("the samples are not from a turn about z")
        if not extents[-1] > _FLATTEST * widest:
            raise Unsupported("the samples lie in one " + ("plane" if self._axes == 3 else "line"))
        # Few samples hide their noise in the fit.
        misfit = abs(own[-1, -1]) * count / (count + 1 - self.unknowns)
        if self.unknowns > linear:
            weights = [sqrt(_SQUARED_WEIGHTS[term]) for term in self._terms[linear:]]
            rival = la.svdvals(own[linear:-1, linear:-1] * weights)[-1]
        else:
            # The misfit is the noise times the surface's slope, which is its diameter.
            p = la.solve_triangular(own[:-1, :-1], own[:-1, -1])
            rival = extents[-1] * sqrt(abs(4 * p[0] + p[1:] @ p[1:])) * (_MARGIN / _PLANE_MARGIN)
        if not rival > max(_MARGIN * misfit, _ROUNDING * widest * (widest / sqrt(count))):
            raise Unsupported(_TOO_LITTLE)

    def fit(self, R: Matrix, count: int) -> "tuple[Matrix, Matrix, float]":
        """The centre, the matrix that takes the surface to a radius of 1, and the scatter there."""
        self.check_coverage(R, count)
        p, axes = allocate(TERMS - 1), self._axes
        for term, factor in zip(self._terms, self._unbiased_factors(R, count)):
            p[term] = factor
        xy, xz, yz, a, b = p[4:]
        xy, xz, yz = -xy / 2, -xz / 2, -yz / 2
        form = Matrix(((1 - a - b, xy, xz), (xy, 1 + a - b, yz), (xz, yz, 1 + 2 * b)))
        # The SVD is loaded already, and eigh would take RAM. U @ Vh is the identity if the form is
        # definite, and otherwise its trace is at least 2 less.
        U, w, Vh = la.svd(form[:axes, :axes])
        if la.trace(U @ Vh) > axes - 1 and w[-1] > _FLATTEST**2 * w[0]:
            slope = p[1 : axes + 1] * 0.5
            centre = (Vh @ slope / w) @ Vh
            level = p[0] + slope @ centre  # of the quadratic form, on the surface
            error = self.misfit(R) / sqrt(count) / 2
            if error < _LARGEST_RMS * level:
                gains = la.sqrt(w) / sqrt(level)
                # A level turn says nothing of z: it gets the samples' mean and the others' gain.
                offset, matrix = R[0, 1:4] / R[0, 0], la.eye(3) * la.norm(gains) / sqrt(axes)
                offset[:axes], matrix[:axes, :axes] = centre, Vh.T * gains @ Vh
                return offset, matrix, error / level
        raise Unsupported("the samples do not lie on an ellipsoid, or cover too little of it")

    def _unbiased_factors(self, R: Matrix, count: int) -> Matrix:
        """The factors of the model's terms, less what noise adds to them.

        Noise of variance v adds v * (grad(term) . grad(f) + axes * term) to the mean of term * f,
        where f is the misfit. Plain least squares makes that mean zero, and so shrinks a partial
        ellipsoid.
        """
        solve, norm = la.solve_triangular, la.norm
        unit = ldexp(1, -frexp(spread(R, count))[1])  # fourth powers would leave float32's range
        scales = la.array([unit**degree for degree in _DEGREES])
        R = R * scales
        slopes = (R[:4, :4] @ la.matrix(_SLOPES, (4, 30))).reshape(12, 10) @ self._mix
        R = self._own(R)
        terms, squares, sums = R[:-1, :-1], R[:-1, -1], R[0] * (self._axes * R[0, 0])
        p, f = solve(terms, squares), la.ones(len(R))
        for _ in range(_BIAS_STEPS):
            f[:-1] = -p
            gradient = slopes @ f
            variance = (norm(R @ f) / norm(gradient)) ** 2
            pull = (gradient @ slopes + sums)[:-1] * variance
            p = solve(terms, squares - solve(terms.T, pull, lower=True))
        return p * (scales @ self._mix)[:-1] / scales[-1]
