"""Least squares on a stream, polynomial fits, and the calibration of three-axis sensors."""

from collections.abc import Sequence
from typing import Literal, overload

from ._matrix import Matrix
from ._types import ArrayLike, Operand

class LeastSquares:
    """Finds the x that minimises Σ weight·(row·x − y)² over a stream of rows. With `forgetting`
    below 1, each new row multiplies the weights of all earlier ones by it.
    """

    def __init__(self, n: int, forgetting: float = 1) -> None: ...
    def add(self, row: ArrayLike, y: Operand, weight: Operand = 1) -> None:
        """Adds one equation, or one for each row of a matrix. Values stay below 1e33."""
    def solve(self) -> Matrix:
        """The best x so far. With fewer than n rows it raises `LinAlgError`."""
    def reset(self) -> None:
        """Forgets the samples."""
    @property
    def rank(self) -> int:
        """How many columns the last `solve` found independent."""
    @property
    def residual(self) -> float:
        """The weighted sum of squares that the last `solve` left."""
    @property
    def count(self) -> int:
        """How many rows were added."""

def polyfit(x: ArrayLike, y: ArrayLike, deg: int, w: ArrayLike | None = None) -> Polynomial:
    """The least-squares `Polynomial` of degree `deg`. As in numpy, `w` multiplies the residuals
    before they are squared.
    """

class Polynomial:
    """A Chebyshev series over a range of x. `p(x, out=None)` gives a float for a number, and a
    Matrix for anything else.
    """

    def __init__(self, chebyshev: ArrayLike, domain: Sequence[float] = (-1, 1)) -> None: ...
    @overload
    def __call__(self, x: float, out: None = None) -> float: ...
    @overload
    def __call__(self, x: Operand, out: Matrix | None = None) -> Matrix: ...
    @property
    def chebyshev(self) -> Matrix:
        """The factors of the series."""
    @property
    def domain(self) -> tuple[float, float]:
        """The range of x that is mapped onto -1 to 1."""
    @property
    def coef(self) -> Matrix:
        """What `numpy.polyfit` returns: the factors of the powers of x, highest first."""

class Ellipsoid:
    """Collects the samples of a three-axis sensor that is turned in a steady field, in about 1.5
    kB.
    """

    def __init__(self) -> None: ...
    def add(self, xyz: ArrayLike) -> None:
        """Adds a sample, or each row of a matrix. Values stay below 1e16."""
    def solve(
        self, radius: float = 1, model: Literal["full", "axes", "sphere", "level"] = "full"
    ) -> Calibration:
        """The `Calibration` that puts the samples on a sphere of that radius about zero."""
    def reset(self) -> None:
        """Forgets the samples."""
    @staticmethod
    def load(path: str) -> Calibration:
        """The same as `Calibration.load`."""
    @property
    def count(self) -> int:
        """How many samples were added, wild ones included."""
    @property
    def outliers(self) -> int:
        """How many wild samples the last `solve` set aside."""

class Calibration:
    """The correction of a three-axis sensor, from `Ellipsoid.solve` or from known values."""

    def __init__(self, offset: ArrayLike, matrix: ArrayLike, rms: float = 0) -> None: ...
    def apply(self, xyz: ArrayLike, out: Matrix | None = None) -> Matrix:
        """`matrix @ (xyz - offset)`; `out` may be `xyz`."""
    def save(self, path: str) -> None:
        """Writes a model file."""
    @staticmethod
    def load(path: str) -> Calibration:
        """Reads what `save` wrote."""
    @property
    def offset(self) -> Matrix:
        """The centre, in the sensor's units: hard iron, or bias."""
    @property
    def matrix(self) -> Matrix:
        """A symmetric 3×3: soft iron, or gains and cross-talk."""
    @property
    def rms(self) -> float:
        """The scatter of the corrected lengths, as a share of the radius."""
