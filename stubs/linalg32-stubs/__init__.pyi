"""Float32 linear algebra for MicroPython, in numpy's style: `import linalg32 as la`."""

from array import array as _array
from typing import Final, Literal

from . import align as align
from . import cplx as cplx
from . import fit as fit
from . import large as large
from . import numpy as numpy
from . import pca as pca
from ._arranging import *
from ._entrywise import *
from ._linalg import *
from ._making import *
from ._matrix import Matrix as Matrix
from ._plans import *
from ._products import *
from ._reducing import *
from ._types import ArrayLike, Shape, Values

__version__: Final[str]

backend: Final[Literal["native", "python"]]
"""`"native"` or `"python"`. Both meet the same tests; the native one is faster."""

backend_reason: Final[str | None]
"""`None`, or why the native module is not in use: absent, for another architecture or firmware, a
stale build, too little RAM, a chip with no FPU, or turned off.
"""

def selftest() -> bool:
    """Checks the core and every pack, and returns `True`, or raises `RuntimeError` with the name of
    a wrong result.
    """

def matrix(values: Values, shape: Shape | None = None) -> Matrix:
    """As `array`, and then in `shape` if that is given."""

def view(buffer: _array[float], shape: Shape) -> Matrix:
    """A Matrix that shares an `array('f')`."""

def diag(v: ArrayLike, k: int = 0) -> Matrix:
    """A matrix with a vector on its `k`-th diagonal, or a copy of that diagonal of a matrix."""

def save(path: str, a: ArrayLike) -> None:
    """Writes a float32 `.npy` file, adding `.npy` to a name that lacks it. It writes `path +
    ".saving"` and renames that, so a failure leaves the old file whole.
    """

def load(path: str) -> Matrix:
    """Reads a `.npy` file of floats, integers or booleans, in either byte order and either layout,
    with no second copy in memory. If a power cut left only a whole `path + ".saving"`, it reads
    that.
    """

# `from linalg32 import *` leaves out the names that would hide Python's own.
__all__ = [
    "Cholesky", "Eig", "Eigh", "LU", "LinAlgError", "Matrix", "QR", "SVD", "absolute", "add",
    "add_scaled", "allclose", "arange", "arccos", "arcsin", "arctan", "arctan2", "argmax", "argmin",
    "argsort", "array_equal", "asarray", "backend", "backend_reason", "block", "ceil", "cholesky",
    "clip", "column_stack", "concatenate", "cond", "copy_block", "cos", "cov", "cross", "cumprod",
    "cumsum", "degrees", "det", "diag", "diagonal", "diff", "divide", "dot", "eig", "eigh",
    "eigvals", "eigvalsh", "empty", "empty_like", "equal", "exp", "expm", "eye", "flip", "float32",
    "floor", "floor_divide", "full", "full_like", "greater", "greater_equal", "hstack", "hypot",
    "identity", "inf", "inv", "is_positive_definite", "is_symmetric", "isclose", "isfinite",
    "isinf", "isnan", "kron", "less", "less_equal", "linspace", "load", "log", "log10", "log2",
    "logical_and", "logical_not", "logical_or", "logical_xor", "lowrank", "lstsq", "lu", "matmul",
    "matrix", "matrix_power", "matrix_rank", "maximum", "mean", "median", "minimum", "multiply",
    "nan", "negative", "newaxis", "nonzero", "norm", "not_equal", "null_space", "ones", "ones_like",
    "outer", "pi", "pinv", "plan", "power", "prod", "qr", "radians", "ravel", "remainder",
    "reshape", "rint", "roll", "roots", "save", "selftest", "sign", "sin", "slogdet", "solve",
    "solve_continuous_are", "solve_discrete_are", "solve_discrete_lyapunov", "solve_triangular",
    "sort", "sqrt", "square", "squeeze", "stack", "std", "subtract", "svd", "svd_compact",
    "svd_truncated", "svdvals", "tan", "tanh", "trace", "transpose", "tril", "triu", "var", "view",
    "vstack", "where", "zeros", "zeros_like",
]  # fmt: skip
