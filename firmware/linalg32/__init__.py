"""Float32 linear algebra for MicroPython. Each function loads on first use, to spare RAM."""

from . import _backend, _loading
from ._backend import backend, backend_reason  # noqa: F401
from ._errors import LinAlgError  # noqa: F401
from ._functions import Matrix  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.2.0"

# Each module, the packs and modules to load before it, and the names that it holds. As a dict
# this would take a kilobyte of heap more.
_HOMES = """
_array.arranging block column_stack concatenate copy_block flip hstack kron ravel reshape roll
_array.arranging squeeze stack transpose vstack
_array.arranging _native_arrange _array.series _array.entrywise _array.formulas tril triu
_array.converting asarray copy float32 matrix view
_array.entrywise abs absolute add add_scaled arccos arcsin arctan arctan2 ceil cos divide equal exp
_array.entrywise floor floor_divide greater greater_equal hypot isfinite isinf isnan less less_equal
_array.entrywise log log10 log2 logical_and logical_not logical_or logical_xor maximum minimum
_array.entrywise multiply negative not_equal power remainder rint sign sin sqrt square subtract tan
_array.entrywise tanh
_array.formulas clip degrees outer radians round where
_array.formulas _native_reduce _array.entrywise _array.reducing allclose array_equal isclose
_array.making diag diagonal e empty eye full identity inf nan newaxis ones pi
_array.making _choices.entry_kind _statuses empty_like full_like ones_like zeros_like
_array.ordering _native_arrange _array.arranging argsort sort
_array.ordering _native_reduce _native_arrange _array.arranging _array.entrywise _array.reducing _array.formulas median nonzero
_array.products cross dot matmul trace
_array.reducing _native_reduce all any argmax argmin max mean min norm prod std sum var
_array.series _native_arrange arange cov diff linspace
_array.series _native_arrange _array.arranging cumprod cumsum
_dense.cholesky _native_solvers Cholesky cholesky is_positive_definite
_dense.eig _native_eig _dense.complex_matrix Eig eig eigvals
_dense.eig _native_eig _native_reduce _array.reducing _dense.complex_matrix roots
_dense.eigh _native_eigh _dense.plan _dense.methods Eigh eigh eigvalsh is_symmetric
_dense.exponential _native_reduce _array.making _array.entrywise _array.reducing expm matrix_power
_dense.lstsq _native_svd lstsq
_dense.lu _native_solvers LU det inv lu slogdet solve
_dense.lyapunov _native_eig _dense.equations solve_discrete_lyapunov
_dense.qr _native_solvers QR qr solve_triangular
_dense.rank _native_svd cond lowrank matrix_rank null_space pinv svd_compact svd_truncated
_dense.svd _native_svd svd svdvals
_dense.svd_plan _native_svd _dense.plan _dense.methods SVD
_dense.riccati _native_solvers _native_eig _dense.equations solve_continuous_are solve_discrete_are
_files.npy _native_reduce _files.replacing _dense.scaling _array.reducing load save
_functions array zeros
_recorded plan
_selftest selftest
"""  # noqa: E501
# `from linalg32 import *` leaves these out, since they would hide Python's own.
_NOT_BY_STAR = " abs all any array copy e max min round sum "

# MicroPython's tab completion tries only names that it has interned, and this interns them.
# Python kernels in a small heap need the room more.
for _ in () if backend == "python" and _loading.is_short(100_000) else _HOMES.split():
    if not _.startswith("_"):
        hasattr(None, _)


def __getattr__(name: str) -> "Any":
    # MicroPython's `from linalg32 import fit` asks here, and does not fall back on the file.
    if name in ("align", "cplx", "fit", "large", "numpy", "pca"):
        return _loading.lazy(name)
    if name == "__all__":
        return [word for word in __dir__() if " %s " % word not in _NOT_BY_STAR and word[0] != "_"]
    home, *needs = _loading.home_of(_HOMES, name, "linalg32")
    for value in _loading.in_thread(__getattr__, name) if _loading.needs_thread() else ():
        return value
    # One after another and from this frame, since an import inside another takes much stack.
    for need in needs if backend == "native" else ():  # Python kernels are shorter of heap
        (_backend.preload if need.startswith("_native") else _loading.lazy)(need)
    module = _loading.lazy(home)
    _loading.gc.collect()  # what is made now stays, and must not land above the garbage
    value = globals()[name] = getattr(module, name)
    return value


def __dir__() -> "list[str]":
    """For CPython. MicroPython's `dir` asks `__getattr__` about each name that it knows."""
    names = [word for word in _HOMES.split() if word[0] != "_"]
    return names + ["LinAlgError", "Matrix", "backend", "backend_reason"]
