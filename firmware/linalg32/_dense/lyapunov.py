"""The discrete Lyapunov equation."""

import linalg32 as la

from .._functions import Matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_shared = lazy("_dense.equations")
_NAME = "solve_discrete_lyapunov"
_DIED_OUT = 1e-20  # far under rounding, since the entries may be in mixed units


def solve_discrete_lyapunov(a: "Any", q: "Any") -> Matrix:
    """The x with a @ x @ a.T - x + q = 0."""
    given = _shared.operands(_NAME, a=a, q=q)
    a, q = given["a"], given["q"]
    _shared.require_shape(_NAME, "q", q, a.shape)
    poles = la.eigvals(a).tolist()
    if any(abs(1 - one * other) <= 4 * _shared.EPS for one in poles for other in poles):
        raise la.LinAlgError(_NAME + ": no unique x, since two eigenvalues have a product of 1")
    step = a - la.eye(len(a))
    try:
        solve = _by_doubling(a) if max(map(abs, poles)) < 1 else _by_elimination(step)
        x = _shared.refine(solve(q), lambda x: solve(q + _shared.change_in_a_step(step.T, x)))
    except la.LinAlgError:
        x = None
    if x is None:
        raise la.LinAlgError(_NAME + ": the solution is too large or too sensitive for float32")
    return _shared.symmetric_part(x) if la.array_equal(q, q.T) else x


def _by_doubling(a: Matrix) -> "Any":
    """For a stable a, x = q + a q a.T + ..., and each pass doubles the terms (Smith 1968)."""

    def solve(x: Matrix) -> Matrix:
        power = a
        for _ in range(_shared.MOST_DOUBLINGS):
            x = x + power @ x @ power.T
            power = power @ power
            if _shared.peak(power) < _DIED_OUT:
                return x
        raise la.LinAlgError

    return solve


def _by_elimination(step: Matrix) -> "Any":
    """For any a = I + step: one linear system in all the entries of x."""
    n = len(step)
    system = la.kron(step, step + la.eye(n))
    for i in range(0, n * n, n):
        system[i : i + n, i : i + n] += step
    factors = la.LU(n * n)
    factors.run(system)
    return lambda q: factors.solve((-q).reshape(-1)).reshape(n, n)
