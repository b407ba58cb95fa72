"""Least squares on a stream, polynomial fits, and the calibration of three-axis sensors."""

from ._ellipsoid import Calibration, Ellipsoid  # noqa: F401
from ._least_squares import LeastSquares  # noqa: F401
from ._polynomial import Polynomial, polyfit  # noqa: F401
