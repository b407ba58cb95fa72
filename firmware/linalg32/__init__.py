"""Float32 linear algebra for MicroPython. Each function loads on first use, to spare RAM."""

from ._backend import backend, backend_reason  # noqa: F401
from ._matrix import Matrix, matrix, view, zeros  # noqa: F401
from ._matrix import lazy as _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.1.0"

# A string, because a table of names would take a kilobyte of heap more.
_HOMES = (
    "_arithmetic add subtract multiply divide add_scaled matmul transpose copy_block cross \n"
    "_build eye diag ones \n"
    "_cholesky Cholesky cholesky is_positive_definite \n"
    "_eigh Eigh eigh eigvalsh is_symmetric \n"
    "_errors LinAlgError \n"
    "_lstsq lstsq \n"
    "_lu LU lu solve inv det slogdet \n"
    "_measures dot outer norm trace allclose \n"
    "_npy save load \n"
    "_qr QR qr solve_triangular \n"
    "_rank pinv matrix_rank cond null_space lowrank svd_compact svd_truncated \n"
    "_selftest selftest \n"
    "_svd SVD svd svdvals \n"
)


def __getattr__(name: str) -> "Any":
    # MicroPython's `from linalg32 import fit` asks here, and does not fall back on the file.
    if name in ("align", "cplx", "fit", "large", "pca"):
        return _lazy(name)
    if name == "__all__":
        words = ("Matrix matrix view zeros " + _HOMES).split()
        return [word for word in words if word[0] != "_"]
    at = _HOMES.find(" " + name + " ")
    if at < 0:
        raise AttributeError("linalg32 has no attribute " + name)
    start = _HOMES.rfind("\n", 0, at) + 1
    home = _lazy(_HOMES[start : _HOMES.find(" ", start)])
    value = globals()[name] = getattr(home, name)
    return value


def __dir__() -> "list[str]":
    """For CPython. MicroPython's `dir` asks `__getattr__` about each name that it knows."""
    return list(set(globals()).union(__getattr__("__all__")))
