"""Eigenvalues and eigenvectors of a real matrix that need not be symmetric."""

from math import ldexp, sqrt

from ..._statuses import NOT_CONVERGED, NOT_FINITE, OK, OPERAND, RANGE
from ..lines import EPS, columns, dot, finite, largest, length, power_toward, rows, scale
from .balancing import balance, centre, isolate
from .eigenvectors import normalized, schur_vector
from .schur import TOP, reduce_to_hessenberg, reduce_to_schur

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def eig(a: "Any", w_real: "Any", w_imag: "Any", V_real: "Any", V_imag: "Any", work: "Any") -> int:
    if (V_real is None) != (V_imag is None):
        return OPERAND
    if not finite(a.data):
        return NOT_FINITE
    n, w = a.shape[0], (w_real.data, w_imag.data)
    V = None if V_real is None else (V_real.data, V_imag.data)
    for may_balance in True, False:
        h = a.data[:]
        origins, low, high = isolate(h, n)
        middle = centre(h, n)
        exponents = balance(h, n, low, high) if may_balance else [0] * n
        z = None
        if V:
            z = work.data
            for i in range(n * n):
                z[i] = 0
            for i, origin in enumerate(origins):
                z[origin * n + i] = ldexp(1, exponents[i])
        status = _decompose(h, z, n, middle, w, V)
        if not any(exponents) or (status == OK and (not V or _has_small_residuals(a.data, w, V))):
            break
    return status


def _decompose(h: "Any", z: "Any", n: int, middle: float, w: "Any", V: "Any") -> int:
    """From the prepared h, which is the matrix in the basis z, less `middle` on its diagonal."""
    if not finite(h):
        return RANGE
    real, imag = w
    to_one = power_toward(largest(h, range(n * n)), 1)
    # In two steps, since one power of two may not reach; and so that small entries survive.
    for factor in (to_one, TOP) if to_one > 1 else (to_one * TOP,):
        scale(h, range(n * n), factor)
    reduce_to_hessenberg(h, z, n)
    if not reduce_to_schur(h, z, n, real, imag):
        return NOT_CONVERGED
    for k in range(n if V else 0):
        if imag[k] >= 0:
            x = schur_vector(h, n, real, imag, k)
            v = [sum(z[i * n + j] * entry for j, entry in enumerate(x)) for i in range(n)]
            v = normalized(v)
        for i, entry in enumerate(v):
            V[0][i * n + k] = entry.real
            V[1][i * n + k] = 0 - entry.imag if imag[k] < 0 else entry.imag + 0
    for k in range(n):
        real[k], imag[k] = middle + real[k] / TOP / to_one, imag[k] / TOP / to_one
    return OK if finite(real) and finite(imag) else RANGE


def _has_small_residuals(a: "Any", w: "Any", V: "Any") -> bool:
    """Whether a v = w v to rounding. Undoing a balancing can spoil that (Watkins 2006)."""
    n = len(w[0])
    allowed = length(a, range(n * n)) * (3 * EPS * sqrt(n))
    for real, imag, column in zip(w[0], w[1], columns(n, n)):
        if imag < 0:
            continue
        residual = []
        for row, at in zip(rows(n, n), column):
            residual.append(dot(a, row, V[0], column) - real * V[0][at] + imag * V[1][at])
            residual.append(dot(a, row, V[1], column) - real * V[1][at] - imag * V[0][at])
        if not length(residual, range(2 * n)) <= allowed:
            return False
    return True
