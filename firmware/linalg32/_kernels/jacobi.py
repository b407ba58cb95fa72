"""What the two Jacobi methods share."""

from math import atan2
from struct import pack_into

from .._status import NOT_CONVERGED, OK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_SWEEPS = 60


def angle(gap: float, between: float) -> float:
    """The smaller angle that makes [[p, between], [between, q]] diagonal, where gap = p - q."""
    return 0.5 * (atan2(between + between, gap) if gap >= 0 else atan2(-2 * between, -gap))


def sweep_limit(sweeps: "int | None", max_sweeps: "int | None") -> int:
    """Negative if either count is."""
    return (max_sweeps or MAX_SWEEPS) if sweeps is None else sweeps


def report(state: "Any", done: int, converged: bool, off: float, sweeps: "int | None") -> int:
    """Fill in the state. Under a deadline, stopping early is no failure."""
    usable = converged or sweeps is not None
    state[0], state[1], state[3] = usable, done, converged
    pack_into("f", state, 16, off)
    return OK if usable else NOT_CONVERGED
