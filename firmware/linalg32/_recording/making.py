"""Record a function and build its plan. The code of each phase is dropped before the next."""

import gc
import time

from .._backend import binding
from .._choices.use import WRITES
from .._functions import Matrix
from .._loading import lazy, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROOM = 4096  # bytes that are kept in one piece for the steps
_LONGEST_QUEUE = 8  # of callbacks


def make(function: "Any", arguments: "Any") -> "Any":
    """A callback's calls would be recorded too. None starts while another runs, so this is one."""
    turns = [None]
    outcome: list[Any] = []

    def run(_: None) -> None:
        try:
            turns.pop()
        except IndexError:
            return
        try:
            outcome.append(_make(function, arguments))
        except BaseException as fault:
            outcome.append(fault)

    try:
        __import__("micropython").schedule(run, None)
    except (ImportError, RuntimeError):
        pass
    for _ in range(_LONGEST_QUEUE):
        time.sleep(0)
    run(None)  # if its turn has not come, we are inside a callback already
    while not outcome:  # another thread took the callback
        time.sleep(0)
    if isinstance(outcome[0], BaseException):
        raise outcome.pop()
    return outcome.pop()


def _make(function: "Any", arguments: "Any") -> "Any":
    """Arguments that overlap get a plan of their own, in front of the one for any others."""
    # Without frequent collections, what is kept ends up all over the heap, and nothing large fits.
    collector: Any = gc
    usual = hasattr(gc, "mem_free") and collector.threshold()
    try:
        if usual:
            collector.threshold(max(2048, collector.mem_free() // 32))
        plan, shared = _plan_for(function, arguments, (), None)
        return _plan_for(function, arguments, shared, plan)[0] if shared else plan
    finally:
        if usual:
            collector.threshold(usual)


def _run(parts: str, name: str, *args: "Any") -> "Any":
    """Call a function of the last module. They are in the order that they import each other."""
    for part in parts.split():
        module = lazy("_recording." + part)
    result = getattr(module, name)(*args)
    for part in parts.split()[1:]:
        module = lazy("_recording." + part)
        unload("_recording." + part)
        module.__dict__.clear()  # a stale pointer on the stack would keep all of it
    return result


def _plan_for(function: "Any", arguments: "Any", fixed: "Any", other: "Any") -> "Any":
    """The plan, and the arguments whose storage holds entries that it reaches in two ways."""
    parts = "program storage stand_in small recorder surroundings calling"
    room = [bytearray(_ROOM)]
    recording = _run(parts, "record_twice", function, arguments, fixed)
    given = list(zip(arguments, [use for _, use, _ in recording[1]]))
    owners = [
        id(a._layout[0])
        for i, (a, use) in enumerate(given)
        for j, (b, its_use) in enumerate(given + recording[2])
        if i != j and WRITES in (use, its_use) and binding.shares_memory(a, b)
    ]
    shared = [
        i
        for i, a in enumerate(arguments)
        if owners and isinstance(a, Matrix) and id(a._layout[0]) in owners
    ]
    return _run("program layout building", "build", function, recording, other, room), shared
