"""Complex matrices, each a pair of real ones."""

from typing import Any, Literal, overload

from ._matrix import Matrix
from ._types import ArrayLike

_Pair = tuple[Matrix, Matrix]

def eigh(re: ArrayLike, im: ArrayLike) -> tuple[Matrix, _Pair]:
    """`w, (V_re, V_im)` of a Hermitian matrix; `w` ascends and vectors are columns."""

def eigvalsh(re: ArrayLike, im: ArrayLike) -> Matrix:
    """The `w` of `eigh`."""

@overload
def svd(
    re: ArrayLike, im: ArrayLike, full_matrices: bool = False, compute_uv: Literal[True] = True
) -> tuple[_Pair, Matrix, _Pair]: ...
@overload
def svd(
    re: ArrayLike, im: ArrayLike, full_matrices: bool = False, *, compute_uv: Literal[False]
) -> Matrix: ...
@overload
def svd(re: ArrayLike, im: ArrayLike, full_matrices: bool = False, compute_uv: bool = True) -> Any:
    """`(U_re, U_im), S, (Vh_re, Vh_im)` for any shape; or without `compute_uv`, `S` alone. `S`
    descends and `Vh` is the conjugate transpose of V.
    """

def svdvals(re: ArrayLike, im: ArrayLike) -> Matrix:
    """The singular values, descending."""
