"""Hears from the binding of all that the function does with entries, and writes the program.

Only what is constant is computed now. Every other call is checked, and left for run time.
"""

from array import array

from .._backend import binding, kernel
from .._choices.entry_kind import INDEX, MASK, REAL
from .._functions import NUMBER, Matrix, allocate
from .._kernels.binding import roles
from .._loading import get_ident, is_loading, lazy
from .._statuses import MAX_ARENA
from . import small
from .program import Program, advice, is_value
from .stand_in import StandIn
from .storage import Outside, Temporary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REFUSED = ("lstsq", "symmetrize")  # Python decides what to do next by their statuses
_ALWAYS_FINITE = ("matmul", "combine", "map", "elementary", "solve", "inv", "cross")
_copy = kernel("array", "copy")


class Recorder:
    """The binding calls it with the name of an event, and `_on_` that name answers."""

    def __init__(self) -> None:
        self.program = Program()
        self.storages: dict[int, Any] = {}
        self.outside: list[Outside] = []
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

    def storage(self, a: Matrix, kind: "Any" = Outside) -> "Any":
        key = id(a._layout[0])
        if key not in self.storages:
            self.storages[key] = kind(self.program, a)
            self.outside += [self.storages[key]] if kind is Outside else []
        return self.storages[key]

    def number(self, x: "Any") -> "Any":
        """What the program has for a number of the function's."""
        if not isinstance(x, StandIn):
            return array("f", (x,))[0]
        if x._recorder is not self:
            raise self.refusal("kept")
        return x._value

    def shown(self, x: "Any", entry_kind: int) -> "Any":
        """What the function gets for a number of the program's."""
        if is_value(x):
            return StandIn(self, x, entry_kind)
        return x if entry_kind == REAL or x % 1 else bool(x) if entry_kind == MASK else int(x)

    def entries(self, x: "Any", shape: "Any" = None) -> "list[Any]":
        """Those of a Matrix or a number, broadcast to `shape`."""
        if isinstance(x, Matrix):
            return self.storage(x).read(x, shape)
        return [self.number(x)] * (shape[0] * (shape + (1,))[1] if shape else 1)

    def _unheard(self, function: "Any", *args: "Any") -> "Any":
        """Call something as the function would, from inside an event."""
        self._is_busy = False
        try:
            return function(*args)
        finally:
            self._is_busy = True

    def _on_allocate(self, a: Matrix) -> None:
        self.storage(a, Temporary)

    def _on_entry(self, view: Matrix) -> "Any":
        return self.shown(self.entries(view)[0], view._entry_kind)

    def _on_is_listening(self, a: Matrix) -> bool:
        return True

    def _on_data(self, a: Matrix) -> None:
        raise self.refusal("data")

    def _on_state(self) -> None:
        raise self.refusal("state")

    def _on_mask(self, mask: Matrix) -> None:
        if not self.storage(mask).is_constant:
            raise self.refusal("mask")

    def _on_fill(self, out: Matrix, values: "Any") -> int:
        numbers: list[Any] = []
        status = binding.fill(allocate(out.shape), self._flatten(values, numbers))
        if not status:
            self.storage(out).write(out, numbers)
        return status

    def _flatten(self, values: "Any", numbers: "list[Any]") -> "Any":
        """Adds the values to `numbers`, and gives them back with zeros for stand-ins."""
        if isinstance(values, (list, tuple)):
            return [self._flatten(item, numbers) for item in values]
        if isinstance(values, (array, memoryview)):
            raise self.refusal("array")
        if isinstance(values, Matrix) and values.ndim == 1 or isinstance(values, NUMBER):
            numbers += self.entries(values)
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
                is_constant = self.storage(x).is_constant and is_constant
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
        elif is_constant:
            for x, role in zip(objects, doer.roles):
                if isinstance(x, Matrix) and role & roles.WRITTEN:
                    self.storage(x, Temporary).forget_preset()
        else:
            self._add_call(doer, given, objects)
        return outcome

    def _add_call(self, doer: "Any", given: "list[Any]", objects: "list[Any]") -> None:
        """`objects` are the given ones with the results, and any copies that the kernel needs."""
        name = doer.names.split()[0]
        if name in _REFUSED:
            raise self.refusal(name)
        for i, x in enumerate(given):
            if isinstance(x, StandIn):
                objects[i] = x
            elif isinstance(objects[i], Matrix):
                storage = self.storage(objects[i], Temporary)
                if x is not None and storage is not self.storage(x):
                    self._add_call(_copy, [x, None], [x, objects[i]])
        expanded = small.expand(self, name, objects)
        if expanded:
            at, numbers = expanded
            if isinstance(objects[at], Matrix):
                self.storage(objects[at]).write(objects[at], numbers)
            else:
                objects[at] = self.shown(numbers[0], _kind_of(objects[at]))
            return
        operands = objects[:]
        for writes in False, True:  # an input may be the output too, and is read as it was
            for i, role in enumerate(doer.roles):
                if role == roles.NUMBER or role & roles.MATRIX:
                    if writes == bool(role & roles.MATRIX and role & roles.WRITTEN):
                        is_new = writes and given[i] is None
                        operands[i] = self._operand(
                            objects, i, role, is_new, name in _ALWAYS_FINITE
                        )
        self.program.call(doer, tuple(operands))

    def _operand(self, objects: "Any", i: int, role: int, is_new: bool, is_sound: bool) -> "Any":
        x, program = objects[i], self.program
        if isinstance(x, Matrix):
            if is_new:
                self.storage(x).expect(is_sound)
            return self.storage(x).operand(x, bool(role & roles.WRITTEN) and not is_new)
        if is_new and x is not None:
            block = program.block(1)
            if is_sound:
                program.sound_blocks.add(block)
            objects[i] = StandIn(self, program.entry(block, 0), _kind_of(x))
            return (block * MAX_ARENA,)
        if role & roles.OPTIONAL and (x is None or x is False):
            return False
        number = self.number(x)
        if is_value(number):  # its own place may be a register, or be the output's
            return (program.preset((number,)) * MAX_ARENA,)
        return (program.place_of(number),)

    def _on_plan(self, *call: "Any") -> "tuple[Any]":
        return (self._unheard(lazy("_recording.nesting").record_call, self, *call),)


def _kind_of(number: "Any") -> int:
    return MASK if type(number) is bool else INDEX if type(number) is int else REAL
