"""linalg32 in numpy's layout: `from linalg32 import numpy as np`."""

import linalg32 as la

from .._loading import find, lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ndarray, bool_, int32, int64 = la.Matrix, bool, int, int
# What only this module has. Each is a few of the library's functions in a row.
_HOMES = """
numpy._counting bincount digitize histogram isin searchsorted unique
numpy._formulas angle copysign cosh expm1 finfo fmod imag inner log1p nan_to_num real reciprocal
numpy._formulas sinc sinh trunc
numpy._polynomials polyder polyfit polyint polyval vander
numpy._shaping append argwhere array_split atleast_1d atleast_2d delete diag
numpy._shaping diag_indices expand_dims fill_diagonal flatnonzero fliplr flipud insert isscalar ix_
numpy._shaping meshgrid ndim repeat shape size split take tile tri tril_indices triu_indices
numpy._signals blackman convolve correlate gradient hamming hanning interp logspace pad trapezoid
numpy._signals unwrap
numpy._statistics average corrcoef nanmax nanmean nanmedian nanmin nanstd nansum percentile ptp
numpy._statistics count_nonzero quantile
"""
# Names of numpy's, and of ulab's, for things that linalg32 calls otherwise.
_OTHER_NAMES = {
    "amax": "max",
    "amin": "min",
    "around": "round",
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "atan2": "arctan2",
    "deg2rad": "radians",
    "rad2deg": "degrees",
    "mod": "remainder",
    "true_divide": "divide",
    "fabs": "abs",
    "pow": "power",
    "concat": "concatenate",
    "trapz": "trapezoid",
    "float": "float32",
    "float64": "float32",
}
# These mean something else in numpy, or live in numpy.linalg.
_NOT_HERE = """ matrix view cholesky cond det eigh eigvalsh inv lstsq matrix_rank norm pinv qr
    slogdet solve svd svdvals """.split()


def __getattr__(name: str) -> "Any":
    if name == "linalg":
        return lazy("numpy.linalg")
    if name[0] == "_" or name in _NOT_HERE:
        raise AttributeError("linalg32.numpy has no attribute " + name)
    there = _OTHER_NAMES.get(name, name)
    is_shared = name != "diag" and hasattr(la, there)
    value = getattr(la, there) if is_shared else find(_HOMES, there, "linalg32.numpy")
    globals()[name] = value
    return value


def _has_in_place_operators() -> bool:
    """Most ports of MicroPython turn `a *= b` into `a = a * b` for a class in Python."""

    class Probe:
        def __imul__(self, other: int) -> "Any":
            return self

    probe: Any = Probe()
    try:
        probe *= 1
    except TypeError:
        return False
    return True


if la.backend == "python" and not _has_in_place_operators():
    print("linalg32: on this port a *= b and a /= b make a new array; write a[:] = a * b")
del _has_in_place_operators
