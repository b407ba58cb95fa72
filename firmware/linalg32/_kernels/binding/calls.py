"""From objects to a Python kernel, as native/binding/call.c and functions.c do it for C.

A Python kernel sees each matrix as a Dense. The entries of a view are copied out for it, and back.
"""

import gc
from array import array

from ... import _hooks
from ..._backend import binding
from ..._choices.entry_kind import INDEX, MASK
from ..._functions import NUMBER as _NUMBERS
from ..._functions import settings
from ..._loading import is_short, lazy, twins
from ..._statuses import CHANGED, EMPTY, OK, OPERAND, OVERLAP, SHAPE, UNDETERMINED
from .roles import IN_PLACE, INTEGER, MADE, MATRIX, NUMBER, OPTIONAL, SCRATCH, STATE, WHOLE, WRITTEN
from .shapes import LEFT_OUT, TO_MAKE, Misfit
from .storage import (
    Dense,
    as_number,
    gather,
    make_room,
    scatter,
    shares_memory,
    window,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For each kernel under way, its arrays and whether it writes them. Callbacks and threads add more.
_running: "list[Any]" = []
_kernels: "dict[str, Kernel]" = {}


class _Scratch:
    """A workspace that is made when it is first read. Many twins need none of what the C does."""

    def __init__(self, shape: "Any") -> None:
        self.shape = shape

    def __getattr__(self, name: str) -> "Any":
        self.data = binding.allocate(self.shape)._layout[0]
        return self.data


class Kernel:
    """One line of the manifest. Calling it with all its operands gives a status."""

    def __init__(self, pack: str, name: str) -> None:
        self._place = pack, name

    def __getattr__(self, name: str) -> "Any":
        if name not in ("names", "roles"):
            raise AttributeError(name)
        self._load()
        return getattr(self, name)

    def _load(self) -> "Any":
        """The check of the shapes, and the twin. If the heap runs short, other twins make room."""
        try:
            gc.collect()
            if is_short(30_000):
                lazy("_kernels.binding.room")  # while it still fits
            found = self._import()
            if not is_short():
                return found
        except MemoryError:
            pass
        found = None
        make_room()
        return self._import()

    def _import(self) -> "Any":
        pack, name = self._place
        modules, self.names, self.roles, self._takes_empty, shapes = lazy(
            "_kernels." + pack
        ).KERNELS[name]
        for module in modules.split():
            home = lazy(module)
        gc.collect()
        found = twins[self] = shapes, getattr(home, name)
        return found

    def __call__(self, *operands: "Any") -> int:
        if len(operands) != len(self.roles):
            raise TypeError("wrong number of operands")
        return self.run(list(operands), 0, True)[0]

    def run(
        self, objects: "list[Any]", entry_kind: int, starts: bool, results: "Any" = ()
    ) -> "tuple[int, Any]":
        """OK and those results, or a status and the operand at fault. Results join the objects.

        Unless it `starts`, it only checks the operands and makes the results and workspaces.
        """
        outcome = _hooks.recorder and _hooks.recorder("run", self, objects, entry_kind)
        if outcome:
            return outcome if outcome[0] else (OK, _chosen(objects, results))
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
        # Now, so that the code does not land between the results.
        shapes, twin = twins.get(self) or self._load()
        try:
            shapes(op)
        except Misfit as misfit:
            return SHAPE, misfit.args[0]
        if not starts:
            lazy("_kernels.binding.replay").make_results(self.roles, objects, op, entry_kind)
            return OK, None
        own = [
            (value._layout[0], role & WRITTEN)
            for value, role in zip(objects, self.roles)
            if isinstance(value, binding.Matrix)
        ]
        claim = [id(own), own]
        try:
            _running.append(claim)
            if _is_taken(own):
                return CHANGED, len(op)
            operands = [self._prepare(objects, i, op[i], entry_kind) for i in range(len(op))]
            status = twin(*operands)
            if status:
                return status, len(op)
            self._deliver(objects, operands, entry_kind)
            return OK, _chosen(objects, results)
        finally:
            _running.remove(claim)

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
            return _Scratch(shape)
        if value is None:
            value = objects[i] = binding.allocate(shape, entry_kind)
        data = value._layout[0]
        if value.base is None:
            return Dense(data, shape)
        # This pack's twins can work on part of an array, which spares the heap a copy.
        if self._place[0] == "array" and not self._is_overwritten(objects, i):
            return Dense(window(value) or gather(value), shape)
        return Dense(gather(value), shape)

    def _is_overwritten(self, objects: "list[Any]", i: int) -> bool:
        """Whether another operand has the same array, and one of the two is written."""
        for j, other in enumerate(objects):
            if j != i and (self.roles[i] | self.roles[j]) & WRITTEN:
                if isinstance(other, binding.Matrix) and other._layout[0] is objects[i]._layout[0]:
                    return True
        return False

    def _deliver(self, objects: "list[Any]", operands: "list[Any]", entry_kind: int) -> None:
        """Turn results with no dimensions into numbers, and copy back the entries of views."""
        for i, role in enumerate(self.roles):
            if role & MATRIX and role & WRITTEN and isinstance(operands[i], Dense):
                if not operands[i].shape:
                    kind = INDEX if role & WHOLE else entry_kind
                    objects[i] = as_number(operands[i].data[0], kind)
                elif objects[i] is not None and objects[i].base is not None:
                    if not isinstance(operands[i].data, memoryview):
                        scatter(objects[i], operands[i].data)

    def bind_later(self, recipe: "Any") -> "Any":
        """See linalg32/_functions.py. Most functions are never called, so the first call binds."""
        state = [recipe, None]

        def call(*args: "Any", **keywords: "Any") -> "Any":
            bound = state[1] or self._bind(state)
            about, names, slots, defaults, results, entry_kind, fallback, buffers = bound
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

            def refuse(culprit: int) -> "Any":
                if fallback is None or status not in (OPERAND, SHAPE, UNDETERMINED):
                    raise _hooks.explain((status, culprit, self.names, objects), about)
                return fallback(*args, **keywords)

            status, found = self.run(objects, entry_kind, True, results)
            # No `if`: a callback runs at a branch, and could run the plan again before it is read.
            return (refuse, _unchanged)[status == OK](found)

        return call

    def _bind(self, state: "list[Any]") -> "Any":
        recipe = state[0]
        if recipe:  # or a callback has just done it
            names = self.names
            gc.collect()  # or what stays lands above the garbage, and splits the heap for good
            state[1] = settings(names, *recipe)
            state[0] = None
        return state[1]


def _chosen(objects: "list[Any]", slots: "Any") -> "Any":
    found = tuple([objects[slot] for slot in slots])
    return found[0] if len(found) == 1 else found or None


def _unchanged(value: "Any") -> "Any":
    return value


def _is_taken(own: "list[Any]") -> bool:
    """Whether another kernel under way writes one of these arrays, or reads one that is written."""
    for _, others in _running[:]:
        for data, written in () if others is own else own:
            if any([data is other and (written or writes) for other, writes in others]):
                return True
    return False


def kernel(pack: str, name: str) -> Kernel:
    """One for each line of the manifest, however many functions use it."""
    return _kernels.get(name) or _kernels.setdefault(name, Kernel(pack, name))
