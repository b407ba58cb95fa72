"""Householder QR (1958), with LAPACK's signs."""

from ..._choices.ready import RANK_CHECKED
from ..._choices.state import READY
from ..._noise_level import noise_level
from ..._statuses import NOT_FINITE, NOT_READY, OK, RANGE, SHAPE, SINGULAR
from ..lines import (
    EPS,
    columns,
    dot,
    finite,
    length,
    rows,
    set_identity,
    size,
)
from ..steps.householder import FEW_ROWS, make_reflector, reflect
from ..steps.noise import least_singular_value
from .triangular import substitute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def qr(a: "Any", complete: bool, Q: "Any", R: "Any", work: "Any", state: "Any") -> int:
    m, n = size(a)
    inner = R.shape[0]
    if Q is None and inner != m:
        return SHAPE
    if not finite(a.data):
        return NOT_FINITE
    state[READY] = 0
    x, down, reflectors = a.data[:], columns(m, n), []
    for k in range(min(m, n)):
        v = down[k][k:]
        diagonal, tau = make_reflector(x, v)
        reflectors.append((v, tau))
        reflect(x, v, tau, x, [line[k:] for line in down[k + 1 :]])
        for j in range(n):
            R.data[k * n + j] = x[k * n + j] if j > k else diagonal if j == k else 0
    for i in range(min(m, n) * n, inner * n):
        R.data[i] = 0
    if Q is not None:
        down = columns(m, inner)
        set_identity(Q.data, down)
        for k in range(len(reflectors) - 1, -1, -1):
            v, tau = reflectors[k]
            reflect(x, v, tau, Q.data, [line[k:] for line in down[k:]])
    state[READY] = finite(R.data)
    return OK if state[READY] else RANGE


def _is_singular(R: "Any", n: int) -> bool:
    """Whether the matrix, with columns of length 1, is within rounding of losing rank."""
    if not all(R[i * (n + 1)] for i in range(n)):
        return True
    across, down = rows(n, n), columns(n, n)
    scales = [length(R, line) for line in down]

    def solve(x: "Any", transposed: bool) -> None:
        if not transposed:
            substitute(R, across, False, x, range(n))
        for i in range(n):
            x[i] *= scales[i]
        if transposed:
            substitute(R, down, True, x, range(n))

    return not least_singular_value(n, solve) > noise_level(n) + 0.25 * FEW_ROWS * EPS


def qr_solve(b: "Any", out: "Any", Q: "Any", R: "Any", work: "Any", state: "Any") -> int:
    """The least-squares solution, for at least as many rows as columns."""
    (m, n), count = size(Q), size(b)[1]
    if not state[READY]:
        return NOT_READY
    if not finite(b.data):
        return NOT_FINITE
    if state[READY] != RANK_CHECKED and _is_singular(R.data, n):
        return SINGULAR
    state[READY] = RANK_CHECKED
    for b_line, line in zip(columns(m, count), columns(n, count)):
        for at, q in zip(line, columns(m, n)):
            out.data[at] = dot(Q.data, q, b.data, b_line)
        substitute(R.data, rows(n, n), False, out.data, line)
    return OK if finite(out.data) else RANGE
