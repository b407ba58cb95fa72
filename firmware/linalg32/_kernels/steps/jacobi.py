"""What the two Jacobi methods share."""

from struct import pack_into

from ..._choices.state import CONVERGED, OFF, READY, SWEEP_LIMIT, SWEEPS
from ..._statuses import MAX_SWEEPS, NOT_CONVERGED, OK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def sweep_limit(sweeps: "int | None", state: "Any") -> int:
    """Negative if either count is."""
    return (state[SWEEP_LIMIT] or MAX_SWEEPS) if sweeps is None else sweeps


def report(state: "Any", done: int, converged: bool, off: float, sweeps: "int | None") -> int:
    """Fill in the state. Under a deadline, stopping early is no failure."""
    usable = converged or sweeps is not None
    state[READY], state[SWEEPS], state[CONVERGED] = usable, done, converged
    pack_into("f", state, 4 * OFF, off)
    return OK if usable else NOT_CONVERGED
