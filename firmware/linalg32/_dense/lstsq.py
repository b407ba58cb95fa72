"""Least squares whose rank does not depend on the units of the columns."""

import linalg32 as la

from .._functions import Matrix, allocate, as_matrix, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RESULTS = "x residuals rank S"
_plainly = function("lstsq", "svd.lstsq", "a b least damp", _RESULTS)
_BY_SHAPE = -1  # lets the kernel judge whether one plain SVD will do


def _lstsq_in_full(
    a: "Any", b: "Any", rcond: "float | None" = None, damp: float = 0
) -> "tuple[Matrix, Matrix, int, Matrix]":
    """x, residuals, rank and S, where x is the shortest that minimises |a x - b|² + |damp x|²."""
    if damp != 0:
        lazy("_dense.rank").non_negative(damp, "lstsq: damp")
    if rcond is None or rcond == -1:  # numpy's old way to ask for machine precision
        return minimize(as_matrix(a), b, None, damp, 0)
    return minimize(
        as_matrix(a), b, lazy("_dense.rank").non_negative(rcond, "lstsq: rcond"), damp, 0
    )


lstsq = function(
    "lstsq", "svd.lstsq", "a b", _RESULTS, fallback=_lstsq_in_full, least=_BY_SHAPE, damp=0
)


def minimize(a: Matrix, b: "Any", rcond: "float | None", damp: float, noise: float) -> "Any":
    """As lstsq. `noise` is how much rounding a column of length 1 may already hold."""
    try:
        found = _plainly(a, b, _BY_SHAPE if rcond is None else rcond, damp)
        if not noise or found[-1][-1] > 2 * noise * found[-1][0]:
            return found
    except la.LinAlgError:
        pass  # the careful way raises it again if it was no matter of rank
    b = as_matrix(b)
    x, rank, S = lazy("_dense.deficient").solve(a, b, rcond, damp, noise)
    if len(a) <= len(x) or rank < len(x):
        return x, allocate(0), rank, S
    misfit = (a @ x - b).reshape(len(b), -1)
    return (
        x,
        lazy("_array.reducing").reduction("lstsq", lazy("_choices.reduce").SQUARES)(misfit, 0),
        rank,
        S,
    )
