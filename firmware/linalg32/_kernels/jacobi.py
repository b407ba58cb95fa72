"""What the two Jacobi methods share."""

from struct import pack_into

from .._status import NOT_CONVERGED, OK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_SWEEPS = 60


def sweep_limit(sweeps: "int | None", max_sweeps: "int | None") -> int:
    """Negative if either count is."""
    return (max_sweeps or MAX_SWEEPS) if sweeps is None else sweeps


def report(state: "Any", done: int, converged: bool, off: float, sweeps: "int | None") -> int:
    """Fill in the state. Under a deadline, stopping early is no failure."""
    usable = converged or sweeps is not None
    state[0], state[1], state[3] = usable, done, converged
    pack_into("f", state, 16, off)
    return OK if usable else NOT_CONVERGED
