"""Cyclic Jacobi for symmetric matrices (Rutishauser 1966)."""

from math import atan2, cos, ldexp, sqrt, tan

from ..._choices.state import READY
from ..._statuses import ARGUMENT, NOT_FINITE, RANGE, UNSYMMETRIC
from ..lines import (
    EPS,
    columns,
    copy,
    dot,
    finite,
    largest,
    power_toward,
    rotate,
    rows,
    set_identity,
)
from ..steps import bases
from ..steps.jacobi import report, sweep_limit
from .symmetry import take_mean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TOP = 30
_NEGLIGIBLE = ldexp(1, -60)


def eigh(
    a: "Any",
    warm: bool,
    sweeps: "int | None",
    method: int,
    w: "Any",
    V: "Any",
    work: "Any",
    state: "Any",
) -> int:
    n = len(w.data)
    limit = sweep_limit(sweeps, state)
    if limit < 0:
        return ARGUMENT
    if not finite(a.data):
        return NOT_FINITE
    factor = power_toward(largest(a.data, range(n * n)), _TOP)
    x, across, down = work.data, rows(n, n), columns(n, n)
    if not take_mean(a.data, n, x, factor):
        return UNSYMMETRIC
    v = V and V.data
    warm = bool(warm and v and state[READY])
    state[READY] = 0
    if warm and bases.refresh(v, down):
        for line in across + down:  # x becomes Vt x V
            old = [x[i] for i in line]
            for i, vector in zip(line, down):
                x[i] = dot(v, vector, old, range(n))
        for row, column in zip(across, down):  # rounding has set the two triangles apart
            copy(x, column, x, row)
    elif v:
        set_identity(v, down)

    done, converged = 0, False
    while done < limit and not converged:
        _sweep(x, v, down)
        done += 1
        converged = all(_settled(x, n, p, q) for q in range(n) for p in range(q))
    total = dot(x, range(n * n), x, range(n * n))
    off = sum(x[i] * x[i] for i in range(n * n) if i % (n + 1))

    for i in range(n):
        w.data[i] = x[i * (n + 1)] / factor
    if not finite(w.data):
        return RANGE
    bases.sort(w.data, min, *(((v, down),) if v else ()))
    if v:
        bases.orient_lines(v, down)
    off = sqrt(off / total) if total else 0
    # Rounding noise among eigenvalues that are zero is renewed by each warm start.
    return report(state, done, converged or off <= EPS, off, sweeps)


def _settled(x: "Any", n: int, p: int, q: int) -> bool:
    """Relative to its own two diagonal entries, so that small eigenvalues keep their digits."""
    bar = 0.5 * EPS * sqrt(abs(x[p * (n + 1)])) * sqrt(abs(x[q * (n + 1)]))
    return abs(x[p * n + q]) <= bar + _NEGLIGIBLE


def _rotate_both_ways(x: "Any", n: int, p: int, q: int, c: float, s: float) -> None:
    """Rotate rows p and q and mirror them in the columns. Where they cross is left to be set."""
    row_p, row_q = p * n, q * n
    for k in range(n):
        if k != p and k != q:
            first = x[row_p + k]
            second = x[row_q + k]
            x[row_p + k] = x[k * n + p] = c * first + s * second
            x[row_q + k] = x[k * n + q] = c * second - s * first


def _sweep(x: "Any", v: "Any", down: "list[range]") -> None:
    n = len(down)
    for p in range(n - 1):
        for q in range(p + 1, n):
            if _settled(x, n, p, q):
                continue
            first, second, between = x[p * (n + 1)], x[q * (n + 1)], x[p * n + q]
            # Of the two angles that clear `between`, the smaller.
            turn = 0.5 * atan2(
                2 * between if first >= second else -2 * between, abs(first - second)
            )
            c, t = cos(turn), tan(turn)
            _rotate_both_ways(x, n, p, q, c, c * t)
            x[p * (n + 1)], x[q * (n + 1)] = first + t * between, second - t * between
            x[p * n + q] = x[q * n + p] = 0
            if v:
                rotate(v, down[p], down[q], c, c * t)
