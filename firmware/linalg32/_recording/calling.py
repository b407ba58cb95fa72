"""Call the function with stand-ins, and keep what it did."""

from array import array

from .. import _hooks
from .._backend import binding
from .._choices.entry_kind import MASK, REAL
from .._choices.use import ONE_NUMBER, READS, SAME_OBJECT, WRITES
from .._functions import NUMBER, Matrix, allocate
from .entries import key
from .recorder import Recorder
from .stand_in import StandIn
from .surroundings import Surroundings
from .tape import advice, indices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_AS_LIST = 64  # a longer array of raw samples reaches the function as a Matrix


def record_twice(function: "Any", examples: "Any", fixed: "Any") -> "Any":
    """The tape, its records, the arguments, what is outside, the results, and if those are a tuple.

    An argument or a result is an operand, its use and its entry kind. Arguments with an index in
    `fixed` count as from outside. A clock, a sensor or a hidden counter makes the two calls differ.
    """
    things: list[Any] = []  # shared, so that only the very same objects are packed alike
    digest = _record(Recorder(things, False), function, examples, fixed)[0]
    again, recording = _record(Recorder(things, True), function, examples, fixed)
    if again != digest:
        raise advice().for_cause("varies")
    return recording


def _record(recorder: Recorder, function: "Any", examples: "Any", fixed: "Any") -> "Any":
    stand_ins: Any = [
        (a, None, SAME_OBJECT) if i in fixed else _stand_in(recorder, a)
        for i, a in enumerate(examples)
    ]
    result = _call(recorder, function, [given for given, _, _ in stand_ins])
    gives_tuple, entries, tape = type(result) is tuple, recorder.entries, recorder.tape
    results = result if gives_tuple else () if result is None else (result,)
    results = [_result(recorder, x) for x in results]
    arguments = []
    for example, (given, own, use) in zip(examples, stand_ins):
        if use != SAME_OBJECT:
            given, use = entries.view(own), WRITES if key(own) in entries.written else use
            if use == WRITES and not isinstance(example, Matrix):
                raise advice().for_cause("raw")
        arguments.append((given, use, REAL if own is None else own._entry_kind))
    outside = [(a, WRITES if key(a) in entries.written else READS) for a in entries.outside]
    digest = recorder.digest
    digest.update(tape.pack(tuple([a._layout[0] for a in entries.outside])))
    digest.update(tape.constants)
    digest.update(repr((results, gives_tuple)).encode())
    return digest.digest(), (tape, recorder.records, arguments, outside, results, gives_tuple)


def _stand_in(recorder: Recorder, example: "Any") -> "Any":
    """What the function gets for an argument, the Matrix behind that, and its use."""
    if isinstance(example, NUMBER):
        like = allocate(1, MASK if type(example) is bool else REAL)
    elif isinstance(example, (Matrix, list, tuple, array, memoryview)):
        like = example if isinstance(example, Matrix) else binding.copy(example)
    else:
        raise advice().for_cause("argument")
    own = allocate(like.shape, like._entry_kind)
    recorder.entries.add_argument(own)
    if like is example or (
        isinstance(example, (array, memoryview)) and len(own) > _LONGEST_AS_LIST
    ):
        return own, own, READS
    rows = [
        [StandIn(recorder, x, own._entry_kind) for x in indices(recorder.entries.view(row))]
        for row in (own if own.ndim == 2 else (own,))
    ]
    if isinstance(example, NUMBER):
        return rows[0][0], own, ONE_NUMBER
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
    if isinstance(x, StandIn):
        return (None, (1,), recorder.numbers(x), None), ONE_NUMBER, x._entry_kind
    if isinstance(x, Matrix):
        return recorder.operand(x), READS, x._entry_kind
    if x is None or isinstance(x, (float, int, bool, str)):
        return x, SAME_OBJECT, REAL
    raise advice().for_cause("result")
