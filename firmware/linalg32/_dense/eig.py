"""Eigenvalues and eigenvectors of any real square matrix, and the roots of a polynomial."""

from math import frexp, ldexp

import linalg32 as la

from .._errors import check
from .._functions import allocate, as_matrix, function
from .._loading import lazy
from .._statuses import NOT_CONVERGED, NOT_FINITE, RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .complex_matrix import ComplexMatrix
else:
    ComplexMatrix = lazy("_dense.complex_matrix").ComplexMatrix

_NOTES = {NOT_CONVERGED: "the QR steps did not converge"}
_with_vectors = function("eig", "eig.eig", "a", "w_real w_imag V_real V_imag", notes=_NOTES)
_values = function(
    "eigvals", "eig.eig", "a", "w_real w_imag", notes=_NOTES, V_real=False, V_imag=False
)


class Eig:
    """a @ V = V * w for one size, with all memory taken here.

    `run(a)` fills w and V.
    """

    def __init__(self, n: int, vectors: bool = True) -> None:
        lazy("_dense.plan").check_size(n, n)
        own: Any = {"work": allocate(((2 * n if vectors else n) + 4, n)), "notes": _NOTES}
        self.w = w = ComplexMatrix(allocate(n), allocate(n))
        self.V = V = ComplexMatrix(allocate((n, n)), allocate((n, n))) if vectors else None
        own["V_real"], own["V_imag"] = (False, False) if V is None else (V.real, V.imag)
        own.update(w_real=w.real, w_imag=w.imag)
        self.run = function("Eig", "eig.eig", "a", "", expects=(n, n), **own)


def eig(a: "Any") -> "tuple[ComplexMatrix, ComplexMatrix]":
    """w and V with a @ V = V * w. Both are complex, and each column of V has length 1."""
    w_real, w_imag, V_real, V_imag = _with_vectors(a)
    return ComplexMatrix(w_real, w_imag), ComplexMatrix(V_real, V_imag)


def eigvals(a: "Any") -> ComplexMatrix:
    """The eigenvalues, in no set order but that a conjugate pair is side by side."""
    real, imag = _values(a)
    return ComplexMatrix(real, imag)


def roots(p: "Any") -> ComplexMatrix:
    """The roots of the polynomial with the coefficients p, highest power first."""
    p = as_matrix(p)
    if p.ndim != 1:
        raise ValueError("roots: expected a vector of coefficients, not shape %s" % (p.shape,))
    if not la.all(la.isfinite(p)):
        check(NOT_FINITE, "roots")
    used = [i for i, coefficient in enumerate(p) if coefficient] or [len(p) - 1]
    count, degree = max(len(p) - 1 - used[0], 0), used[-1] - used[0]
    found = ComplexMatrix(allocate(count), allocate(count))  # each trailing zero is a root at 0
    if degree:
        companion = la.eye(degree, k=-1)
        companion[0], unit = _monic(p[used[0] : used[-1] + 1].tolist())
        real, imag = _values(companion)
        found.real[:degree], found.imag[:degree] = real * unit, imag * unit
    return found


def _monic(p: "list[float]") -> "tuple[list[float], float]":
    """-p[1:] / p[0] for x in a unit near the roots' mean size, and the unit.

    In the caller's unit those ratios can leave float32's range while the roots are well inside it.
    """
    lead, lead_exponent = frexp(p[0])
    shift = round((frexp(p[-1])[1] - lead_exponent) / (len(p) - 1))
    row = []
    for power in range(1, len(p)):
        fraction, exponent = frexp(p[power])
        exponent -= lead_exponent + power * shift
        if shift > 127 or (fraction and exponent > 126):
            check(RANGE, "roots")
        row.append(ldexp(-fraction / lead, exponent) if fraction else 0.0)
    return row, ldexp(1, shift)
