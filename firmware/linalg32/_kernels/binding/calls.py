"""From objects to a Python kernel, as native/binding/call.c and functions.c do it for C.

A Python kernel sees each matrix as a Dense. The entries of a view are copied out for it, and back.
"""

from array import array

from ... import _hooks
from ..._backend import binding
from ..._choices.entry_kind import INDEX, MASK
from ..._loading import lazy
from ..._statuses import CHANGED, EMPTY, OK, OPERAND, OVERLAP, SHAPE, UNDETERMINED
from .roles import IN_PLACE, INTEGER, MADE, MATRIX, NUMBER, OPTIONAL, SCRATCH, STATE, WHOLE, WRITTEN
from .shapes import LEFT_OUT, TO_MAKE, Misfit
from .storage import Dense, as_number, count_entries, gather, new_array, scatter, shares_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NUMBERS = (float, int, bool)
# For each kernel under way, its arrays and whether it writes them. Callbacks and threads add more.
_running: "list[Any]" = []


class Kernel:
    """One line of the manifest. Calling it with all its operands gives a status."""

    def __init__(self, modules: str, names: str, roles: bytes, takes_empty: bool, shapes: "Any"):
        self.names, self._modules, self.roles = names, modules, roles
        self._takes_empty, self._shapes = takes_empty, shapes
        self._twin: Any = None

    def __call__(self, *operands: "Any") -> int:
        if len(operands) != len(self.roles):
            raise TypeError("wrong number of operands")
        return self.run(list(operands), 0, True)[0]

    def run(self, objects: "list[Any]", entry_kind: int, starts: bool) -> "tuple[int, int]":
        """The status, and the operand that was refused. Results join the objects.

        Unless it `starts`, it only checks the operands and makes the results and workspaces.
        """
        outcome = _hooks.recorder and _hooks.recorder("run", self, objects, entry_kind)
        if outcome:
            return outcome
        op: list[Any] = []
        for i, role in enumerate(self.roles):
            status = self._read(objects, i, role, op)
            if status:
                return status, i
        if objects[0] is True or getattr(objects[0], "_entry_kind", None) == MASK:
            kind = lazy("_kernels.binding.masks").keep_masks(self.names, objects, entry_kind)
            if kind is None:
                return OPERAND, 1
            entry_kind = kind
        culprit = self._resolve_overlaps(objects)
        if culprit is not None:
            return OVERLAP, culprit
        try:
            self._shapes(op)
        except Misfit as misfit:
            return SHAPE, misfit.args[0]
        if not starts:
            lazy("_kernels.binding.replay").make_results(self.roles, objects, op, entry_kind)
            return OK, len(op)
        if self._twin is None:  # now, so that its code does not land between the results
            for name in self._modules.split():
                home = lazy(name)
            self._twin = getattr(home, self.names.split()[0])
        operands = [self._prepare(objects, i, op[i], entry_kind) for i in range(len(op))]
        status = self._start(objects, operands)
        for i, role in enumerate(self.roles):
            if not status and role & MATRIX and role & WRITTEN and operands[i] is not None:
                if not operands[i].shape:
                    objects[i] = as_number(
                        operands[i].data[0], INDEX if role & WHOLE else entry_kind
                    )
                elif objects[i] is not None and objects[i].base is not None:
                    scatter(objects[i], operands[i].data)
        return status, len(op)

    def _read(self, objects: "list[Any]", i: int, role: int, op: "list[Any]") -> int:
        """Check one object, convert it if it is a list, and add its shape or value to `op`."""
        value = objects[i]
        if not role & MATRIX:
            op.append(value)
            if role == NUMBER:
                return OK if isinstance(value, _NUMBERS) else OPERAND
            if value is None or role == STATE:
                return OK
            return OK if isinstance(value, (int, bool)) and abs(value) < 1 << 30 else OPERAND
        if value is None and role & MADE:
            op.append(TO_MAKE)
        elif (value is None or value is False) and role & OPTIONAL:
            op.append(LEFT_OUT)
        elif isinstance(value, _NUMBERS) and not role & WRITTEN:
            op.append(())
        else:
            if not isinstance(value, binding.Matrix):
                if role & WRITTEN:
                    return OPERAND
                value = objects[i] = binding.copy(value)
            op.append(value.shape)
            if not (value.size or self._takes_empty):
                return EMPTY
        return OK

    def _resolve_overlaps(self, objects: "list[Any]") -> "int | None":
        """An output that works entry by entry may overlap an input. Gives any other that does."""
        given = [i for i, value in enumerate(objects) if isinstance(value, binding.Matrix)]
        for i in given:
            for j in given if self.roles[i] & WRITTEN else ():
                if j != i and objects[i]._layout[0] is objects[j]._layout[0]:
                    if self.roles[i] & IN_PLACE and not self.roles[j] & WRITTEN:
                        if objects[j].shape != objects[i].shape and objects[j].base is None:
                            objects[j] = objects[j][...]  # a view is read from a copy
                    elif shares_memory(objects[i], objects[j]):
                        return i
        return None

    def _prepare(self, objects: "list[Any]", i: int, shape: "Any", entry_kind: int) -> "Any":
        """What the twin gets for one operand."""
        value, role = objects[i], self.roles[i]
        if role == STATE and value is None:
            return array("i", (1, 0, 0, 0, 0, 0, 0))
        if role == NUMBER:
            return array("f", (value,))[0]
        if role in (INTEGER, STATE):
            return value
        if shape is LEFT_OUT:
            return None
        if not shape:
            return Dense(array("f", (0 if value is None else value,)), shape)
        if value is None and role & SCRATCH:
            return Dense(new_array(count_entries(_hooks.checked_shape(shape))), shape)
        if value is None:
            value = objects[i] = binding.allocate(shape, entry_kind)
        return Dense(value._layout[0] if value.base is None else gather(value), shape)

    def _start(self, objects: "list[Any]", operands: "list[Any]") -> int:
        own = [
            (value._layout[0], role & WRITTEN)
            for value, role in zip(objects, self.roles)
            if isinstance(value, binding.Matrix)
        ]
        entry = [id(own), own]
        try:
            _running.append(entry)
            for _, others in _running[:]:
                for data, written in () if others is own else own:
                    if any([data is other and (written or writes) for other, writes in others]):
                        return CHANGED
            return self._twin(*operands)
        finally:
            _running.remove(entry)

    def bind(
        self,
        about: "Any",
        names: "Any",
        slots: "Any",
        defaults: "Any",
        results: "Any",
        entry_kind: int,
        fallback: "Any",
        buffers: "Any",
    ) -> "Any":
        """See linalg32/_functions.py. Python allocates anyway, so it has no use for the buffers."""

        def call(*args: "Any", **keywords: "Any") -> "Any":
            if len(args) > len(names) or any([key not in names[len(args) :] for key in keywords]):
                if fallback is None:
                    raise TypeError("too many arguments, or an unexpected keyword argument")
                return fallback(*args, **keywords)
            objects = list(defaults)
            for slot, value in zip(slots, args):
                objects[slot] = value
            for key in keywords:
                objects[slots[names.index(key)]] = keywords[key]
            for slot, buffer in zip(slots, buffers):
                if not (objects[slot] is None or isinstance(objects[slot], binding.Matrix)):
                    own = binding.allocate(buffer.shape)  # which gives a flat sequence its shape
                    objects[slot] = objects[slot] if binding.fill(own, objects[slot]) else own
            status, culprit = self.run(objects, entry_kind, True)
            if not status:
                found = tuple([objects[slot] for slot in results])
                return found[0] if len(found) == 1 else found or None
            if fallback is None or status not in (OPERAND, SHAPE, UNDETERMINED):
                raise _hooks.explain((status, culprit, self.names, objects), about)
            return fallback(*args, **keywords)

        return call
