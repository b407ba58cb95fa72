"""Call the function once with stand-ins, and keep what it did."""

from array import array
from hashlib import sha256

from .. import _hooks
from .._backend import binding, kernel
from .._choices.entry_kind import MASK, REAL
from .._choices.use import ONE_NUMBER, READS, SAME_OBJECT, WRITES
from .._functions import NUMBER, Matrix, allocate
from .program import advice, view
from .recorder import Recorder
from .stand_in import StandIn
from .storage import Argument
from .surroundings import Surroundings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_AS_LIST = 64  # a longer array of raw samples reaches the function as a Matrix


def record_twice(function: "Any", examples: "Any", fixed: "Any") -> "Any":
    """As `_record`. A clock, a sensor or a hidden counter makes the second call differ."""
    kept: list[Any] = []  # so that nothing in the second call gets an id from the first
    digests = []
    for is_last in False, True:
        recording, digest = _record(function, examples, fixed), sha256()
        program = recording[0]
        presets = [program.presets[block] for block in sorted(program.presets)]
        _feed(digest, (program.steps, presets, sorted(program.homes.items()), recording[2:]), kept)
        digests.append(digest.digest())
        if not is_last:
            program.__init__()  # a stale pointer on the stack would keep all of it
    if digests[0] != digests[1]:
        raise advice().for_cause("varies")
    return recording


def _record(function: "Any", examples: "Any", fixed: "Any") -> "Any":
    """The program, its arguments, what is outside, its results, and whether those are a tuple.

    An argument or a result is a view, its use and its entry kind. The arguments with an index in
    `fixed` count as from outside.
    """
    recorder = Recorder()
    stand_ins: Any = [
        (a, None, SAME_OBJECT) if i in fixed else _stand_in(recorder, a)
        for i, a in enumerate(examples)
    ]
    result = _call(recorder, function, [given for given, _, _ in stand_ins])
    gives_tuple = type(result) is tuple
    results = [_result(recorder, x) for x in (result if gives_tuple else (result,))]
    arguments = []
    for example, (given, own, use) in zip(examples, stand_ins):
        if use != SAME_OBJECT:
            storage = recorder.storage(own)
            if storage.is_written and not isinstance(example, Matrix):
                raise advice().for_cause("raw")
            given, use = view(storage.block, own.shape), WRITES if storage.is_written else use
        arguments.append((given, use, REAL if own is None else own._entry_kind))
    outside = [(a.owner, WRITES if a.is_written else READS) for a in recorder.outside]
    recorder.storages.clear()
    recorder.program.finish()
    return recorder.program, arguments, outside, [] if result is None else results, gives_tuple


def _feed(digest: "Any", x: "Any", kept: "list[Any]", is_state: bool = False) -> None:
    """An array among a step's operands is a plan's state, and must be the very same one."""
    if isinstance(x, (tuple, list)):
        for item in x:
            _feed(digest, item, kept, isinstance(x, tuple))
    elif isinstance(x, array) and not is_state:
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
        value = recorder.storage(own, Argument).read(own)[0]
        return StandIn(recorder, value, own._entry_kind), own, ONE_NUMBER
    if not isinstance(example, (Matrix, list, tuple, array, memoryview)):
        raise advice().for_cause("argument")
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
        recorder.first_refusal = recorder.first_refusal or advice().for_fault(fault)
    finally:
        binding.record(None)
        _hooks.recorder = None
        change = surroundings.restore()
    if recorder.first_refusal or change:
        raise recorder.first_refusal or advice().for_change(*change)
    return result


def _result(recorder: Recorder, x: "Any") -> "Any":
    program = recorder.program
    if isinstance(x, StandIn):
        return view(program.preset(recorder.entries(x)), (1,)), ONE_NUMBER, x._entry_kind
    if isinstance(x, Matrix):
        own = recorder.storage(x).operand(x, False)
        if isinstance(own[0], Matrix):
            own, source = view(program.block(x.size), x.shape), own
            program.call(kernel("array", "copy"), (source, own))
        return own, READS, x._entry_kind
    if x is None or isinstance(x, (float, int, bool, str)):
        return x, SAME_OBJECT, REAL
    raise advice().for_cause("result")
