"""What the Riccati and Lyapunov equations share: their inputs, and refining a solution."""

import linalg32 as la

from .._functions import NUMBER, Matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

EPS = 2.0**-23
MOST_DOUBLINGS = 32  # enough for a pole that is one rounding inside the unit circle
_MOST_ROUNDS = 10
_SETTLED, _ACCEPTABLE = 1e-5, 1e-3  # corrections, as a share of the solution
_NUDGE = 1.003


def operands(name: str, **given: "Any") -> "dict[str, Matrix]":
    """Finite copies with two dimensions. As in scipy, a number is 1 by 1 and a vector is a row."""
    found = {}
    for key, value in given.items():
        value = la.array([value] if isinstance(value, NUMBER) else value, float)
        if not value.size:
            raise ValueError("%s: %s is empty" % (name, key))
        if not la.all(la.isfinite(value)):
            raise ValueError("%s: %s holds NaN or infinity" % (name, key))
        found[key] = value if value.ndim == 2 else value.reshape(1, -1)
    lazy("_dense.plan").two_dimensional(found["a"], name, True)
    return found


def require_shape(name: str, key: str, value: Matrix, shape: "tuple[int, int]") -> None:
    if value.shape != shape:
        message = "%s: shapes do not match: %s is %s, and must be %s"
        raise ValueError(message % (name, key, value.shape, shape))


def peak(a: Matrix) -> float:
    return la.max(abs(a))


def symmetric_part(a: Matrix) -> Matrix:
    return a * 0.5 + a.T * 0.5


def change_in_a_step(step: Matrix, x: Matrix) -> Matrix:
    """a.T @ x @ a - x for a = I + step, without the cancellation when a is near I."""
    moved = x @ step
    return moved + step.T @ (x + moved)


def refine(x: Matrix, correction: "Callable[[Matrix], Matrix]") -> "Matrix | None":
    """Add corrections until they are rounding. None if they stay too large to trust the result."""
    before = 1.0
    for _ in range(_MOST_ROUNDS):
        change = correction(x)
        x = x + change
        share = _share(change, x)
        has_stalled = share >= before / 2 and max(share, before) <= _ACCEPTABLE
        if share <= _SETTLED or has_stalled:
            # Rounding can repeat itself and look settled. From a nudged start it falls otherwise.
            nudged = x * _NUDGE
            return x if _share(nudged + correction(nudged) - x, x) <= _ACCEPTABLE else None
        before = share
    return None


def _share(change: Matrix, x: Matrix) -> float:
    """Each entry is judged by its own row and column, so that units do not matter."""
    sizes = la.sqrt(abs(la.diagonal(x)) + (EPS * peak(x) + 1e-37))
    return peak(change / la.maximum(sizes * sizes[:, None], abs(x)))
