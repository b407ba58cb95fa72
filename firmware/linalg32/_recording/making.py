"""Record a function twice, see that it did the same both times, and make its plan."""

import time
from array import array
from hashlib import sha256

from .. import _hooks
from .._backend import binding, kernel, packs
from .._choices.entry_kind import MASK, REAL
from .._choices.use import ONE_NUMBER, READS, SAME_OBJECT, WRITES
from .._functions import NUMBER, Matrix, allocate
from .._loading import lazy
from .._recorded import About
from .layout import Layout
from .program import View
from .recorder import Recorder
from .stand_in import StandIn
from .storage import Argument
from .surroundings import Surroundings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_AS_LIST = 64  # a longer array of raw samples reaches the function as a Matrix
_LONGEST_QUEUE = 8
_VARIES = (
    "the function did something else when called again; give a time, a reading or a count as an "
    "argument, make plans outside it, and write P[:] = ... to change a Matrix"
)
# By words in MicroPython's own TypeError about a stand-in.
_ADVICE = (
    ("to float", "float() and math need a value; write np.sin(x), np.sqrt(x) and so on"),
    ("to int", "int() and range() need a value; write np.floor(x), and give loops fixed counts"),
    ("ind", "an index comes from a value; write np.where(np.arange(n) == i, b, a)"),
    ("t__: ", "MicroPython compares only from the left; write x > 0.5 for 0.5 < x, or np.maximum"),
    ("e__: ", "MicroPython compares only from the left; write x >= 0.5 for 0.5 <= x"),
    ("", "a value is not known yet; write arithmetic, comparisons or np.where"),
)


def make(function: "Any", arguments: "Any") -> "Any":
    """A callback's calls would be recorded too. None starts while another runs, so this is one."""
    turns, outcome = [None], []  # type: list[None], list[Any]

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
    plan, shared = _plan_for(function, arguments, (), None)
    return _plan_for(function, arguments, shared, plan)[0] if shared else plan


def _plan_for(function: "Any", arguments: "Any", fixed: "Any", other: "Any") -> "Any":
    """The plan, and which of the arguments share entries that it writes."""
    kept: list[Any] = []  # so that nothing in the second recording gets an id from the first
    digest = _Recording(function, arguments, fixed).digest(kept)
    recording = _Recording(function, arguments, fixed)
    if recording.digest(kept) != digest:
        raise TypeError("plan: " + _VARIES)
    reached = list(zip(arguments, [use for _, use, _ in recording.arguments])) + recording.outside
    shared = [
        i
        for i, (a, use) in enumerate(reached[: len(arguments)])
        for j, (b, its_use) in enumerate(reached)
        if i != j and WRITES in (use, its_use) and binding.shares_memory(a, b)
    ]
    # An argument that is fixed counts as from outside, and so may bring in its neighbours.
    owners = [id(arguments[i]._layout[0]) for i in shared]
    shared = [
        i
        for i, a in enumerate(arguments)
        if owners and isinstance(a, Matrix) and id(a._layout[0]) in owners
    ]
    return recording.build(function, other), shared


class _Recording:
    """One call of the function. Arguments and results are each a View, its use and entry kind."""

    def __init__(self, function: "Any", examples: "Any", fixed: "Any") -> None:
        recorder = Recorder()
        stand_ins = [
            (a, None, SAME_OBJECT) if i in fixed else _stand_in(recorder, a)
            for i, a in enumerate(examples)
        ]
        result = _call(recorder, function, [given for given, _, _ in stand_ins])
        self.gives_tuple = type(result) is tuple
        results = result if self.gives_tuple else () if result is None else (result,)
        self.results = [_result(recorder, x) for x in results]
        self.arguments = []
        for example, (given, own, use) in zip(examples, stand_ins):
            if use == SAME_OBJECT:
                self.arguments.append((given, use, REAL))
                continue
            storage = recorder.storage(own)
            if storage.is_written and not isinstance(example, Matrix):
                raise TypeError("plan: raw samples are read by value; give a Matrix to write to")
            use = WRITES if storage.is_written else use
            self.arguments.append((View(storage.block, own.shape), use, own._entry_kind))
        self.outside = [(a.owner, WRITES if a.is_written else READS) for a in recorder.outside]
        parts = self.arguments + self.results
        recorder.storages.clear()
        layout = Layout(recorder.program, [x.home for x, use, _ in parts if use != SAME_OBJECT])
        self.size, self.presets, self.steps = layout.size, layout.presets, layout.steps
        for some in self.arguments, self.results:
            some[:] = [(layout.placed(x), use, kind) for x, use, kind in some]

    def digest(self, kept: "list[Any]") -> bytes:
        """Of all that the plan depends on."""
        digest = sha256()
        _feed(digest, (self.presets, self.steps, self.results, self.outside), kept)
        return digest.digest()

    def build(self, function: "Any", other: "Any") -> "Any":
        arena = allocate(self.size)
        while self.presets:
            start, entries = self.presets.pop()
            binding.fill(arena[start : start + len(entries)], entries)

        def real(x: "Any", entry_kind: int = REAL) -> "Any":
            if not isinstance(x, View):
                return x
            owner = arena if x.home is None else x.home
            return binding.strided(owner, x.shape, x.steps[0], x.steps[1], x.steps[2], entry_kind)

        is_native = hasattr(packs.get("replay"), "replay")
        for i, step in enumerate(self.steps):
            if isinstance(step, tuple):
                is_native = is_native and type(step[0]).__name__ in ("kernel", "plan")
                if isinstance(step[1], tuple):
                    self.steps[i] = step[0], tuple(map(real, step[1]))
        arguments, results = [
            tuple([(real(x, kind), use) for x, use, kind in some])
            for some in (self.arguments, self.results)
        ]
        parts = arguments, tuple([(arena, WRITES)] + self.outside), results, self.gives_tuple
        about = About(function, parts)
        if is_native:
            return packs["replay"].replay(*(tuple(self.steps),) + parts + (about, other))
        return lazy("_kernels.binding.replay").Replay(self.steps, about, other)


def _feed(digest: "Any", x: "Any", kept: "list[Any]") -> None:
    if isinstance(x, (tuple, list, View)):
        for item in (x.home, x.shape, x.steps) if isinstance(x, View) else x:
            _feed(digest, item, kept)
    elif isinstance(x, bytes) or (isinstance(x, array) and repr(x[:0]) == "array('f')"):
        digest.update(x)
    elif x is None or isinstance(x, (str, float, int, bool)) or hasattr(x, "roles"):
        digest.update(repr(getattr(x, "names", x)).encode())
    else:
        kept.append(x._layout[0] if isinstance(x, Matrix) else x)
        digest.update(str(id(kept[-1])).encode())
    digest.update(b",")


def _stand_in(recorder: Recorder, example: "Any") -> "Any":
    """What the function gets for an argument, the Matrix behind that, and its use."""
    if isinstance(example, NUMBER):
        own = allocate(1, MASK if type(example) is bool else REAL)
        return (
            StandIn(recorder, recorder.storage(own, Argument).read(own)[0], own._entry_kind),
            own,
            ONE_NUMBER,
        )
    if not isinstance(example, (Matrix, list, tuple, array, memoryview)):
        raise TypeError(
            "plan: arguments are matrices, numbers and raw samples, not %s; "
            "write la.plan(lambda x: step(other, x), x)" % type(example).__name__
        )
    like = example if isinstance(example, Matrix) else binding.copy(example)
    own = allocate(like.shape, like._entry_kind)
    entries = recorder.storage(own, Argument)
    if like is example or (not isinstance(example, (list, tuple)) and len(own) > _LONGEST_AS_LIST):
        return own, own, READS
    rows = [
        [StandIn(recorder, x, own._entry_kind) for x in entries.read(row)]
        for row in (own if own.ndim == 2 else (own,))
    ]
    given = rows if own.ndim == 2 else rows[0]
    return tuple(given) if isinstance(example, tuple) else given, own, READS


def _call(recorder: Recorder, function: "Any", arguments: "Any") -> "Any":
    surroundings = Surroundings(function, arguments)
    try:
        _hooks.recorder = recorder
        binding.record(recorder)
        result = function(*arguments)
    except TypeError as fault:
        words = str(fault)
        if recorder.first_refusal or not ("StandIn" in words or "Matrix to float" in words):
            raise
        advice = [advice for sign, advice in _ADVICE if sign in words][0]
        raise recorder.refusal("%s (%s)" % (advice, words))  # noqa: B904
    finally:
        binding.record(None)
        _hooks.recorder = None
        change = surroundings.restore()
    if recorder.first_refusal:
        raise recorder.first_refusal
    if change:
        name, old = change
        if isinstance(old, Matrix):
            target = name.strip("`") if name[0] == "`" else "P"
            raise TypeError("plan: the function rebinds %s; write %s[:] = ..." % (name, target))
        raise TypeError(
            "plan: the function changes %s, and a plan changes only matrices; "
            "make it a Matrix, and write count[0] += 1" % name
        )
    return result


def _result(recorder: Recorder, x: "Any") -> "Any":
    if isinstance(x, StandIn):
        return View(recorder.program.preset(recorder.entries(x)), (1,)), ONE_NUMBER, x._entry_kind
    if isinstance(x, Matrix):
        view = recorder.storage(x).operand(x, False)
        if not isinstance(view.home, int):
            view, source = View(recorder.program.block(x.size), x.shape), view
            recorder.program.call(kernel("array", "copy"), (source, view))
        return view, READS, x._entry_kind
    if x is None or isinstance(x, (float, int, bool, str)):
        return x, SAME_OBJECT, REAL
    raise TypeError(
        "plan: a result is a Matrix or a number, or a tuple of those; write return a, b"
    )
