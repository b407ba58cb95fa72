"""What the plans share: their state, and the checks of their sizes."""

from array import array

from .. import _hooks
from .._choices.state import CALLS, CONVERGED, OFF, SWEEP_LIMIT, SWEEPS
from .._functions import Matrix, allocate, as_matrix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def new_state(max_sweeps: "int | None" = None) -> "array[int]":
    state = array("i", bytes(4 * (CALLS + 1)))
    state[SWEEP_LIMIT] = min(max_sweeps or 0, 1 << 29)
    return state


def readable(state: "array[int]") -> "array[int]":
    """The state, for Python to read. A recorded plan would keep what it read for good."""
    if _hooks.recorder:
        _hooks.recorder("state")
    return state


class Iterative:
    """How far the last run got."""

    _state: "array[int]"

    @property
    def sweeps(self) -> int:
        """How many Jacobi sweeps it took."""
        return readable(self._state)[SWEEPS]

    @property
    def converged(self) -> bool:
        """Whether it finished."""
        return bool(readable(self._state)[CONVERGED])

    @property
    def off(self) -> float:
        """What is left off the diagonal, relative to the whole. Reading it allocates."""
        return array("f", bytes(readable(self._state)))[OFF]


def check_size(
    m: "Any", n: "Any", max_sweeps: "Any" = None, what: str = "a plan's sizes and max_sweeps"
) -> None:
    if type(m) is not int or type(n) is not int or not isinstance(max_sweeps or 0, int):
        raise TypeError(what + " are integers")
    if m < 1 or n < 1 or (max_sweeps is not None and max_sweeps < 1):
        raise ValueError(what + " are at least 1")
    if m * n > 1 << 21:
        allocate((m, n))  # which states the limit


def two_dimensional(a: "Any", name: str, square: bool = False) -> Matrix:
    if not isinstance(a, Matrix):
        a = as_matrix(a)
    shape = a.shape
    if len(shape) != 2 or (square and shape[0] != shape[1]):
        kind = "square" if square else "2-D"
        raise ValueError("%s: expected a %s matrix, not shape %s" % (name, kind, shape))
    return a
