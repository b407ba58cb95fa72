"""linalg32 in numpy's layout: `from linalg32 import numpy as np`."""

import linalg32 as la

from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ndarray = la.Matrix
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
    "float": "float32",
    "float64": "float32",
}
# These mean something else in numpy, or live in numpy.linalg.
_NOT_HERE = """ matrix view cholesky cond det eigh eigvalsh inv lstsq matrix_rank norm pinv qr slogdet
    solve svd svdvals """.split()


def __getattr__(name: str) -> "Any":
    if name == "linalg":
        return lazy("numpy.linalg")
    if name[0] == "_" or name in _NOT_HERE or not hasattr(la, _OTHER_NAMES.get(name, name)):
        raise AttributeError("linalg32.numpy has no attribute " + name)
    value = globals()[name] = getattr(la, _OTHER_NAMES.get(name, name))
    return value
