"""Record a function and build its plan. The code of each phase is dropped before the next."""

import gc
import time

from .._backend import packs, preload
from .._functions import Matrix
from .._loading import lazy, unload
from .._recorded import take_turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_QUEUE = 8  # of callbacks


def make(function: "Any", arguments: "Any") -> "Any":
    """A callback's calls would be recorded too. None starts while another runs, so this is one."""
    outcome: list[Any] = []

    def run() -> None:
        try:
            outcome.append(_make(function, arguments))
        except BaseException as fault:
            outcome.append(fault)

    jobs = [run]
    try:
        __import__("micropython").schedule(take_turn, jobs)
    except (ImportError, RuntimeError):
        pass
    for _ in range(_LONGEST_QUEUE):
        time.sleep(0)
    take_turn(jobs)  # if its turn has not come, we are inside a callback already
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
            collector.threshold(max(4096, collector.mem_free() // 16))
        plan, shared = _plan_for(function, arguments, (), None)
        return _plan_for(function, arguments, shared, plan)[0] if shared else plan
    finally:
        if usual:
            collector.threshold(usual)


def _run(parts: str, name: str, *args: "Any") -> "Any":
    """Call a function of the last module. They are in the order that they import each other."""
    modules = []
    try:
        for part in parts.split():
            modules.append(lazy("_recording." + part))
        return getattr(modules[-1], name)(*args)
    finally:
        for part, module in zip(parts.split(), modules):
            unload("_recording." + part)
            module.__dict__.clear()  # a stale pointer on the stack would keep all of it


def _record(*args: "Any") -> "Any":
    """A pack loads through one large piece of heap, which the recorder may leave no room for."""
    lazy("_recording.tape")
    while True:
        try:
            return _run("entries stand_in recorder surroundings calling", "record_twice", *args)
        except MemoryError as fault:
            pack = str(fault)
            if not pack.startswith("_native_"):
                raise
        count = len(packs)
        preload(pack)
        if len(packs) == count:
            raise MemoryError("plan: too little RAM for %s; call the function once before" % pack)


def _plan_for(function: "Any", arguments: "Any", fixed: "Any", other: "Any") -> "Any":
    """The plan, and the arguments whose storage holds entries that it reaches in two ways."""
    recording = _record(function, arguments, fixed)
    lazy("_recording.blocks")
    steps, blocks = _run("program operands small products translating", "translate", recording)
    arena = _run("layout", "lay_out", recording, steps, blocks)
    del blocks
    given = [(a, use) for a, (_, use, _) in zip(arguments, recording[2])]
    owners = [
        id(a._layout[0]) for a in lazy("_kernels.binding.sharing").shared(given, recording[3])
    ]
    shared = [
        i
        for i, a in enumerate(arguments)
        if owners and isinstance(a, Matrix) and id(a._layout[0]) in owners
    ]
    return _run("building", "build", function, recording, steps, arena, other), shared
