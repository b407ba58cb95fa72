"""Least squares and the pseudo-inverse, from a singular value decomposition."""

from array import array

from ..._choices.method import JACOBI
from ..._choices.state import CALLS, RANK, READY
from ..._statuses import ARGUMENT, NOT_FINITE, NOT_READY, OK, RANGE, UNDETERMINED
from ..binding.storage import Dense, count_entries, new_array
from ..lines import add_multiple, columns, dot, finite, rows, size
from .svd import svd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def svd_solve(
    b: "Any",
    out: "Any",
    U: "Any",
    S: "Any",
    Vh: "Any",
    rank: "int | None",
    damp: float,
    work: "Any",
    state: "Any",
) -> int:
    (m, k), n, count = U.shape, Vh.shape[1], size(b)[1]
    rank = state[RANK] if rank is None else rank
    if not 0 <= rank <= k:
        return ARGUMENT
    if not state[READY]:
        return NOT_READY
    if not finite(b.data):
        return NOT_FINITE
    x = out.data
    for i in range(len(x)):
        x[i] = 0
    for b_line, x_line in zip(columns(m, count), columns(n, count)):
        for s, u, v in zip(S.data[:rank], columns(m, k), rows(k, n)):
            if s > 0:
                weight = dot(U.data, u, b.data, b_line) / (s + damp * (damp / s))
                add_multiple(x, x_line, weight, Vh.data, v)
    return OK if finite(x) else RANGE


def pinv(a: "Any", rcond: float, out: "Any", work: "Any") -> int:
    status, U, S, Vh, state = factors_of(a, work)
    if status:
        return status
    (m, k), n, s = U.shape, a.shape[1], S.data
    rank = state[RANK] if rcond < 0 else sum(value > rcond * s[0] for value in s)
    for i in range(n):
        weights = [Vh.data[j * n + i] / s[j] for j in range(rank)]
        for j in range(m):
            out.data[i * m + j] = dot(weights, range(rank), U.data, range(j * k, j * k + k))
    return OK if finite(out.data) else RANGE


def lstsq(
    a: "Any",
    b: "Any",
    least: float,
    damp: float,
    x: "Any",
    residuals: "Any",
    rank: "Any",
    S: "Any",
    work: "Any",
) -> int:
    if not finite(b.data):
        return NOT_FINITE
    status, U, values, Vh, state = factors_of(a, work)
    if least < 0:
        least = 1 / 65536 if a.shape[0] >= a.shape[1] else 1 / 256
    if status or not values.data[-1] > least * values.data[0]:
        return status or UNDETERMINED
    rank.data[0] = len(S.data)
    memoryview(S.data)[:] = values.data
    status = svd_solve(b, x, U, S, Vh, len(S.data), damp, work, state)
    (m, n), count = a.shape, size(b)[1]
    for j, line in enumerate(columns(n, count)[: len(residuals.data)]):
        residuals.data[j] = 0
        for i in range(m):
            misfit = b.data[i * count + j] - dot(a.data, range(i * n, i * n + n), x.data, line)
            residuals.data[j] += misfit * misfit
    return status


def factors_of(a: "Any", work: "Any") -> "Any":
    """The status of a cold run, and a new U, S, Vh and state, for the kernels that build on it."""
    (m, n), k, state = a.shape, min(a.shape), array("i", bytes(4 * (CALLS + 1)))
    U, S, Vh = [Dense(new_array(count_entries(shape)), shape) for shape in ((m, k), (k,), (k, n))]
    return svd(a, False, None, JACOBI, U, S, Vh, work, state), U, S, Vh, state
