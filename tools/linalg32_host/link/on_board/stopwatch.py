"""Time one statement by time.ticks_cpu(), on the virtual board and on silicon alike."""

import gc
import time
from array import array

import linalg32 as la

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Names are locals and the clock is read in line, so only the statement lies between readings.
_TEMPLATE = """def steps(la, array, _clock, _readings, {names}):
 {setup}
 yield
 _first = _clock()
 _start = _clock()
 {statement}
 _end = _clock()
 _readings[0] = _first
 _readings[1] = _start
 _readings[2] = _end
 yield
"""
_readings = [0, 0, 0]
_clock: "Any" = time


def prepare(setup: str, statement: str, names: "list[str]") -> "Any":
    """Run the setup and collect the heap. `next` of the result then runs the statement."""
    scope: dict = {}
    setup, statement = setup.replace("\n", "\n "), statement.replace("\n", "\n ")
    exec(_TEMPLATE.format(names=", ".join(names), setup=setup, statement=statement), scope)
    steps = scope["steps"](la, array, _clock.ticks_cpu, _readings, *[globals()[k] for k in names])
    next(steps)
    gc.collect()
    return steps


def _run(steps: "Any", collecting: bool) -> "tuple[int, int, int | None]":
    memory: Any = gc
    before = memory.mem_alloc()
    if not collecting:
        gc.disable()
    try:
        began = _clock.ticks_us()
        next(steps)
        microseconds = _clock.ticks_diff(_clock.ticks_us(), began)
    finally:
        gc.enable()
    allocated = None if collecting else memory.mem_alloc() - before
    first, start, end = _readings
    return _clock.ticks_diff(end, start) - _clock.ticks_diff(start, first), microseconds, allocated


def measure(setup: str, statement: str, names: "list[str]", runs: int, collecting: bool) -> "tuple":
    """Of the last run: cycles (they wrap), microseconds, and bytes if the heap held them all."""
    while runs:
        try:
            result = _run(prepare(setup, statement, names), collecting)
            runs -= 1
        except MemoryError:
            if collecting:
                raise
            collecting = True
    return result
