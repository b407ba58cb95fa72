"""One-sided Jacobi SVD (Hestenes 1958; its accuracy: Demmel and Veselic 1992)."""

from math import ldexp, sqrt

from ..._choices.state import RANK, READY
from ..._loading import lazy
from ..._statuses import ARGUMENT, NOT_FINITE, RANGE, SHAPE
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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The largest entry is scaled to 2**50, so squares of columns 1e30 times smaller still count.
_TOP = 50
_CLEARLY_FULL_RANK = ldexp(1, -36)  # of squared lengths within this share, none is noise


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
    # The long vectors of U or Vh lie as those of a do.
    source = a.data, lines if vectors else columns(m, n) if m >= n else rows(m, n), factor
    start(source, long, short, warm)

    tolerance = EPS * (1 + 0.5 * sqrt(max(m, n)))
    s = S.data
    done, off = orthogonalize(sets, s, tolerance, limit)
    converged, bound = off <= tolerance, NEGLIGIBLE
    if not converged:
        off, converged, bound = lazy("_kernels.svd.doubts").measure(w, lines, s, tolerance)
    loudest = 0.0  # of the squared lengths that are only noise
    if min(s) < _CLEARLY_FULL_RANK * max(s):
        doubts = lazy("_kernels.svd.doubts")
        if sweeps is None and converged:
            spare = short or (work.data, rows(k, k, m * n))
            doubts.orthogonalize_by_size(source, long, spare, s, tolerance, limit)
        else:
            loudest = max([bound] + [s[j] for j in doubts.find_noise(source, long, short)])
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


def start(source: "Any", long: "Any", short: "Any", warm: bool) -> None:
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
