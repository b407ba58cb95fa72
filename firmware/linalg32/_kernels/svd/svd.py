"""One-sided Jacobi SVD (Hestenes 1958; its accuracy: Demmel and Veselic 1992)."""

from array import array
from math import ldexp, sqrt

from ..._choices.method import JACOBI
from ..._choices.state import CALLS, RANK, READY
from ..._statuses import ARGUMENT, NOT_FINITE, RANGE, SHAPE
from ..binding.storage import Dense, count_entries, new_array
from ..lines import (
    EPS,
    columns,
    copy,
    dot,
    finite,
    largest,
    power_toward,
    rows,
    scale,
    set_identity,
    size,
)
from ..steps import bases
from ..steps.hestenes import NEGLIGIBLE, orthogonalize
from ..steps.jacobi import report, sweep_limit
from .rank import find_noise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The largest entry is scaled to 2**50, so squares of columns 1e30 times smaller still count.
_TOP = 50
# For squared lengths: within the first share of each other none is noise, and within the second
# they are of like size.
_CLEARLY_FULL_RANK, _LIKE_SIZE = ldexp(1, -36), ldexp(1, -8)


def svd(
    a: "Any",
    warm: bool,
    sweeps: "int | None",
    method: int,
    U: "Any",
    S: "Any",
    Vh: "Any",
    work: "Any",
    state: "Any",
) -> int:
    """Rotate the columns of a (its rows, if it is wide) until they are orthogonal."""
    m, n = size(a)
    k, vectors = min(m, n), U is not None
    if vectors != (Vh is not None):
        return SHAPE
    limit = sweep_limit(sweeps, state)
    if limit < 0:
        return ARGUMENT
    if not finite(a.data):
        return NOT_FINITE

    # The long vectors are rotated until orthogonal; the short ones collect the rotations.
    if vectors:
        left, right = (U.data, columns(m, k)), (Vh.data, rows(k, n))
        long, short = (left, right) if m >= n else (right, left)
    else:
        long, short = (work.data, rows(k, max(m, n))), None
    (w, lines), sets = long, (long, short) if short else (long,)
    warm = bool(warm and short and state[READY] and bases.refresh(*short))
    state[READY] = 0
    factor = power_toward(largest(a.data, range(m * n)), _TOP)
    source = a.data, columns(m, n) if m >= n else rows(m, n), factor
    _start(source, long, short, warm)

    tolerance = EPS * (1 + 0.5 * sqrt(max(m, n)))
    s = S.data
    done, off = orthogonalize(sets, s, tolerance, limit)
    converged, bound = off <= tolerance, NEGLIGIBLE
    if not converged:
        off, converged, bound = _measure(w, lines, s, tolerance)
    loudest = 0.0  # of the squared lengths that are only noise
    if min(s) < _CLEARLY_FULL_RANK * max(s):
        if sweeps is None and converged:
            spare = short or (work.data, rows(k, k, m * n))
            _orthogonalize_by_size(source, long, spare, s, tolerance, limit)
        else:
            loudest = max([bound] + [s[j] for j in find_noise(source, long, short)])
    rank = sum(square > loudest for square in s)

    for j in range(k):
        s[j] = sqrt(s[j])
    bases.sort(s, max, *(sets if short else ()))
    for j in range(k):
        if short:
            _finish(long, short, j, s[j] if s[j] * s[j] >= bound else 0, right)
        s[j] /= factor
    if not finite(s):
        return RANGE
    state[RANK] = sum(value > 0 for value in s[:rank])
    return report(state, done, converged, off, sweeps)


def factors_of(a: "Any", work: "Any") -> "Any":
    """The status of a cold run, and a new U, S, Vh and state, for the kernels that build on it."""
    (m, n), k, state = a.shape, min(a.shape), array("i", bytes(4 * (CALLS + 1)))
    U, S, Vh = [Dense(new_array(count_entries(shape)), shape) for shape in ((m, k), (k,), (k, n))]
    return svd(a, False, None, JACOBI, U, S, Vh, work, state), U, S, Vh, state


def _start(source: "Any", long: "Any", short: "Any", warm: bool) -> None:
    a, a_lines, factor = source
    w, lines = long
    for line, a_line in zip(lines, a_lines):
        copy(w, line, a, a_line, factor)
    if warm:
        v, v_lines = short
        for i in range(len(lines[0])):
            across = [w[line[i]] for line in lines]
            for line, v_line in zip(lines, v_lines):
                w[line[i]] = dot(v, v_line, across, range(len(across)))
    elif short:
        set_identity(*short)


def _orthogonalize_by_size(
    source: "Any", long: "Any", short: "Any", squares: "Any", tolerance: float, limit: int
) -> None:
    """Start again with the longest vectors, and clear their noise before shorter ones join in,
    since it could outweigh them."""
    _start(source, long, short, False)
    (w, lines), count = long, 0
    for j, line in enumerate(lines):
        squares[j] = dot(w, line, w, line)
    bases.sort(squares, max, long, short)
    while count < len(lines):
        bar = _LIKE_SIZE * squares[count]
        while count < len(lines) and squares[count] >= bar:
            count += 1
        taken = (w, lines[:count]), (short[0], short[1][:count])
        orthogonalize(taken, squares, tolerance, limit)
        for j in find_noise(source, *taken):
            scale(w, lines[j], 0)
            squares[j] = 0


def _finish(long: "Any", short: "Any", j: int, length: float, right: "Any") -> None:
    """Make long vector j a unit vector, and give the pair the sign that row j of Vh sets.

    With a length of 0 it is replaced.
    """
    w, lines = long
    if not length:
        bases.complete(w, lines, j)
        length = 1.0
    if bases.points_backward(right[0], right[1][j]):
        scale(short[0], short[1][j], -1)
        length = -length
    scale(w, lines[j], 1 / length)


def _measure(
    w: "Any", lines: "list[range]", squares: "Any", tolerance: float
) -> "tuple[float, bool, float]":
    """After an early stop: the Gram matrix's off-diagonal over its trace, convergence, a bound.

    Vectors under the rank's cutoff do not hold up convergence, since each run renews their rounding
    noise. Unless they are orthogonal too, the bound on squared lengths has them replaced.
    """
    trace, noise = sum(squares), max(squares) * (min(len(lines[0]), 32) * EPS) ** 2
    off, converged, bound = 0.0, True, NEGLIGIBLE
    for q in range(len(lines)):
        for p in range(q):
            shorter = min(squares[p], squares[q])
            if shorter < NEGLIGIBLE:
                continue
            between = dot(w, lines[p], w, lines[q])
            off += 2 * (between / trace) ** 2
            if abs(between) <= tolerance * sqrt(squares[p]) * sqrt(squares[q]):
                continue
            if shorter < noise:
                bound = noise
            else:
                converged = False
    return sqrt(off), converged, bound
