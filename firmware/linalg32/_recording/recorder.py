"""Hears from the binding of all that the function does with entries, and notes it on a tape.

Only what is constant is computed now. Every other call is checked, and becomes a record:

- ("arithmetic", operation, a, b, place), on two numbers that behave as Python's floats;
- ("require_in_range", numbers);
- ("call", kernel, operands);
- ("nest", plan, its About).

An operand is a setting, a view, or (None, shape, numbers, first) for the function's own entries:
the numbers that are read, or None, and the first of the new places that are written, or None.
"""

from array import array
from hashlib import sha256

from .._backend import binding, kernel
from .._choices.entry_kind import INDEX, MASK, REAL
from .._functions import NUMBER, Matrix, allocate
from .._kernels.binding import roles
from .._loading import get_ident, is_loading, lazy
from .entries import Entries, owner
from .stand_in import StandIn
from .tape import Tape, advice, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CHUNK = 240  # bytes of records in one piece
_copy = kernel("array", "copy")
_kernels = {"copy": _copy}  # the native core makes a new object each time for the same kernel


class Recorder:
    """The binding calls it with the name of an event, and `_on_` that name answers."""

    def __init__(self, things: "list[Any]", keeps_records: bool) -> None:
        self.tape, self.digest = Tape(things), sha256()
        self.entries = Entries(self.tape)
        self.records: Any = [b""] if keeps_records else None
        self.first_refusal: Exception | None = None
        self._thread, self._is_busy = get_ident(), False

    def __call__(self, event: str, *args: "Any") -> "Any":
        if self._is_busy or get_ident() != self._thread or is_loading():
            return None
        try:
            self._is_busy = True
            return getattr(self, "_on_" + event)(*args)
        finally:
            self._is_busy = False

    def refusal(self, cause: str) -> Exception:
        """It is kept, in case the function catches it."""
        refusal = advice().for_cause(cause)
        self.first_refusal = self.first_refusal or refusal
        return refusal

    def note(self, *record: "Any") -> None:
        packed = self.tape.pack(record)
        self.digest.update(packed)
        if self.records:
            self.records += [b""] if len(self.records[-1]) > _CHUNK else []
            self.records[-1] += packed

    def number(self, x: "Any") -> int:
        """What the tape has for a number of the function's."""
        if not isinstance(x, StandIn):
            return self.tape.constant(x)
        if x._recorder is not self:
            raise self.refusal("kept")
        return x._place

    def numbers(self, x: "Any", shape: "Any" = None) -> "Any":
        """Those of a number or a Matrix, one by one. The function's own is broadcast to `shape`."""
        if not isinstance(x, Matrix):
            return [self.number(x)] * size_of(shape or ())
        if self.entries.is_made(x):
            return self.entries.read(x, shape)
        first = self.tape.new_places(x.size)
        self.note("call", _copy, (self.entries.view(x), (None, x.shape, None, first)))
        return range(first, first + x.size)

    def operand(self, x: "Any") -> "Any":
        """For a Matrix or a number that is read."""
        if isinstance(x, Matrix) and not self.entries.is_made(x):
            return self.entries.view(x)
        return None, getattr(x, "shape", ()), self._packed(x), None

    def _packed(self, x: "Any") -> bytes:
        return self.tape.pack(self.numbers(x), getattr(x, "size", 1))

    def arithmetic(self, operation: int, a: "Any", b: "Any") -> StandIn:
        place = self.tape.new_places(1)
        self.note("arithmetic", operation, self.number(a), self.number(b), place)
        return StandIn(self, place, REAL)

    def _unheard(self, function: "Any", *args: "Any") -> "Any":
        """Call something as the function would, from inside an event."""
        self._is_busy = False
        try:
            return function(*args)
        finally:
            self._is_busy = True

    def _on_allocate(self, a: Matrix, is_made: bool = True) -> None:
        self.entries.note_origin(a, is_made)

    def _on_entry(self, view: Matrix) -> "Any":
        number, kind = next(iter(self.numbers(view))), view._entry_kind
        if number >= 0:
            return StandIn(self, number, kind)
        x = self.tape.constants[~number]
        return x if kind == REAL or x % 1 else bool(x) if kind == MASK else int(x)

    def _on_is_listening(self, a: Matrix) -> bool:
        return True

    def _on_data(self, a: Matrix) -> None:
        raise self.refusal("data")

    def _on_state(self) -> None:
        raise self.refusal("state")

    def _on_mask(self, mask: Matrix) -> None:
        if not self.entries.is_constant(mask):
            raise self.refusal("mask")

    def _on_require_in_range(self, a: Matrix) -> bool:
        self.note("require_in_range", self._packed(a))
        return True

    def _on_plan(self, *call: "Any") -> "tuple[Any]":
        return (self._unheard(lazy("_recording.nesting").record_call, self, *call),)

    def _on_fill(self, out: Matrix, values: "Any") -> int:
        numbers: list[int] = []
        status = binding.fill(allocate(out.shape), self._flatten(values, numbers))
        if not status and self.entries.is_made(out):
            self.entries.write(out, numbers)
        elif not status:
            source = None, out.shape, numbers, None
            self.note("call", _copy, (source, self.entries.view(out, True)))
        return status

    def _flatten(self, values: "Any", numbers: "list[int]") -> "Any":
        """Adds the values to `numbers`, and gives them back with zeros for stand-ins."""
        if isinstance(values, (list, tuple)):
            return [self._flatten(item, numbers) for item in values]
        if isinstance(values, (array, memoryview)):
            raise self.refusal("array")
        if isinstance(values, Matrix) and values.ndim == 1 or isinstance(values, NUMBER):
            numbers += self.numbers(values)
        return 0.0 if isinstance(values, StandIn) else values

    def _on_run(self, doer: "Any", objects: "list[Any]", entry_kind: int) -> "tuple[int, int]":
        is_constant = True
        for i, role in enumerate(doer.roles):
            x = objects[i]
            if isinstance(x, Matrix):
                x = objects[i] = x._plain
            elif role & roles.MATRIX and not (
                role & roles.WRITTEN or x is None or isinstance(x, NUMBER)
            ):
                x = objects[i] = self._unheard(binding.copy, x)
            if isinstance(x, Matrix):
                is_constant = is_constant and self.entries.is_constant(x)
            elif isinstance(x, StandIn) or (role == roles.STATE and x is not None):
                is_constant = False
        given = objects[:]
        for i, x in enumerate(given):
            if isinstance(x, StandIn) and doer.roles[i] != roles.INTEGER:
                objects[i] = (1.0, True, 1)[x._entry_kind]
        outcome = doer.run(objects, entry_kind, is_constant)
        if outcome[0]:
            if isinstance(objects[min(outcome[1], len(objects) - 1)], StandIn):
                raise self.refusal("size")
            return outcome
        for i, x in enumerate(given):
            if isinstance(x, StandIn):
                objects[i] = x
            elif isinstance(objects[i], Matrix) and (
                x is None or owner(x) is not owner(objects[i])
            ):
                self._on_allocate(objects[i])  # a result, or a copy that the kernel needs
                if x is not None and not is_constant:
                    self._note_call(_copy, [x, None], [x, objects[i]])
        if not is_constant:
            self._note_call(doer, given, objects)
        return outcome

    def _note_call(self, doer: "Any", given: "list[Any]", objects: "list[Any]") -> None:
        """`objects` are the given ones with the results."""
        name, entries = doer.names.split()[0], self.entries
        # Python decides what to do next by the statuses of these two.
        if name == "symmetrize" or (name == "lstsq" and entries.has_written_outside()):
            raise self.refusal(name)
        if name == "copy" and isinstance(objects[1], Matrix):
            if all([entries.is_made(x) for x in objects if isinstance(x, Matrix)]):
                # An input that overlaps is read before the first entry is written.
                return entries.write(objects[1], list(self.numbers(objects[0], objects[1].shape)))
        operands = objects[:]
        for writes in False, True:  # an input may be the output too, and is read as it was
            for i, role in enumerate(doer.roles):
                if role & roles.OPTIONAL and (objects[i] is None or objects[i] is False):
                    operands[i] = False
                elif role & roles.MATRIX and role & roles.WRITTEN:
                    if writes:
                        operands[i] = self._output(objects, i, role, given[i] is None)
                elif not writes and (role & roles.MATRIX or role == roles.NUMBER):
                    operands[i] = self.operand(objects[i])
        self.note("call", _kernels.setdefault(name, doer), operands)

    def _output(self, objects: "list[Any]", i: int, role: int, is_new: bool) -> "Any":
        x = objects[i]
        if not isinstance(x, Matrix):
            kind = MASK if type(x) is bool else INDEX if type(x) is int else REAL
            objects[i] = StandIn(self, self.tape.new_places(1), kind)
            return None, (), None, objects[i]._place
        if not self.entries.is_made(x):
            return self.entries.view(x, True)
        is_replaced = is_new or (role & roles.MADE and role & roles.IN_PLACE)
        before, first = None if is_replaced else self._packed(x), self.tape.new_places(x.size)
        self.entries.write(x, range(first, first + x.size))
        return None, x.shape, before, first
