"""A recorded plan, as native/replay/ runs it. It also serves when a pack is in Python.

All of a plan's own numbers lie in one vector, the arena. A step is one of:
- a form and an array('H') of offsets in the arena, in bytes: each result's, then its inputs'.
  In a run of quotients or roots, no result is an input;
- a kernel, its operands, and whether the plan gives up and calls the function if that kernel fails.
  Among the operands, (i,) stands for the number at index i of the arena;
- another plan and its About.

`arguments`, `outside` and `results` hold pairs of a Matrix and its use. The arguments are copied to
their views of the arena and back. The first Matrix outside is the arena.
"""

from math import isfinite, sqrt

from ... import _hooks
from ..._backend import binding
from ..._choices.entry_kind import INDEX, MASK, REAL
from ..._choices.form import MOVES, MULTIPLY_ADDS, QUOTIENTS, STORES
from ..._choices.use import ONE_NUMBER, READS, SAME_OBJECT, WRITES
from ..._functions import Matrix
from ..._statuses import (
    ARGUMENT,
    CHANGED,
    NOT_FINITE,
    OK,
    OPERAND,
    OVERLAP,
    RANGE,
    SHAPE,
    UNDEFINED,
)
from .roles import MADE, MATRIX, WHOLE
from .sharing import shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BAD_INPUT, _BAD_RESULT = 0, 1  # these stay zero unless a checked number is not finite


def make_results(roles: bytes, objects: "list[Any]", shapes: "Any", entry_kind: int) -> None:
    """For a kernel that is not started: zeros for each result and workspace that was not given."""
    for i, role in enumerate(roles):
        if role & MATRIX and role & MADE and objects[i] is None:
            zero = (0.0, False, 0)[INDEX if role & WHOLE else entry_kind]
            objects[i] = binding.allocate(shapes[i], entry_kind) if shapes[i] else zero


class Replay:
    """`other` is the plan for arguments that this one does not serve, or None."""

    def __init__(self, steps: "Any", about: "Any", other: "Any") -> None:
        self._steps, self._about, self._other = steps, about, other
        self._callers: list[object] = []

    def __call__(self, *given: "Any") -> "Any":
        about = self._about
        if len(given) != len(about.arguments):
            raise TypeError("a plan takes the arguments that it was made with, by position")
        recorded = _hooks.recorder and _hooks.recorder("plan", self, about, given)
        if recorded:
            return recorded[0]
        caller = object()
        try:
            self._callers.append(caller)
            status = self._take(given) if self._callers[0] is caller else CHANGED
            if not status and self._run(given):
                return about.new_results()
        finally:
            self._callers.remove(caller)
        if not status:
            return about.function(*given)
        return about.otherwise(status, given) if self._other is None else self._other(*given)

    def _take(self, given: "Any") -> int:
        copied = []
        for (own, use), value in zip(self._about.arguments, given):
            status = _take_one(own, use, value)
            if status:
                return status
            copied += [] if use == SAME_OBJECT else [(value, use)]
        return OVERLAP if shared(copied, list(self._about.outside[1:])) else OK

    def _run(self, given: "Any") -> bool:
        """False if it gives up, which it does only before any effect."""
        about = self._about
        try:
            for step in self._steps:
                status = _do(step[0], step[1], about.outside[0][0]._layout[0])
                if status and step[2:] == (True,):
                    given = ()
                    return False
                if status:
                    about.fail(status)
        finally:  # after a fault too, since the function would have got as far
            for (own, use), value in zip(about.arguments, given):
                if use == WRITES:
                    value.load(own)
        return True


def _take_one(own: "Any", use: int, value: "Any") -> int:
    if use == SAME_OBJECT:
        return OK if value is own else OVERLAP
    if use == ONE_NUMBER:
        if not isinstance(value, (float, int, bool)):
            return OPERAND
        # A float would round a larger integer, and Python's own arithmetic on it would not.
        is_too_large = isinstance(value, int) and abs(value) >= 1 << 24
        if is_too_large or (type(value) is bool) != (own._entry_kind == MASK):
            return ARGUMENT
        return binding.fill(own, (value,))
    if not isinstance(value, Matrix):
        return binding.fill(own, value) if use == READS else OPERAND
    if value.shape != own.shape:
        return SHAPE
    if value._entry_kind != own._entry_kind:
        return ARGUMENT
    own.load(value)
    return OK


def _do_run(form: int, offsets: "Any", arena: "Any") -> int:
    """Its inputs have been checked, so one that is not finite is a result that overflowed."""
    places = [offset >> 2 for offset in offsets]
    if form == MULTIPLY_ADDS:
        arena[_BAD_INPUT] = arena[_BAD_RESULT] = 0
        for at in range(0, len(places), 4):
            out, a, b, c = places[at : at + 4]
            arena[out] = arena[a] * arena[b] + arena[c]
        return NOT_FINITE if arena[_BAD_INPUT] else RANGE if arena[_BAD_RESULT] else OK
    width = 3 if form == QUOTIENTS else 2
    if form == STORES and not all([isfinite(arena[places[i]]) for i in range(1, len(places), 2)]):
        return RANGE
    for at in range(0, len(places), width):
        out, x, y = places[at], arena[places[at + 1]], arena[places[at + width - 1]]
        if form in (MOVES, STORES):
            arena[out] = x
        elif not (isfinite(x) and isfinite(y)) or (form == QUOTIENTS and not y):
            return RANGE
        elif form != QUOTIENTS and x < 0:
            return UNDEFINED
        else:
            arena[out] = x / y if form == QUOTIENTS else sqrt(x)
            if not isfinite(arena[out]):
                return RANGE
    return OK


def _do(doer: "Any", operands: "Any", arena: "Any") -> int:
    if isinstance(doer, int):
        return _do_run(doer, operands, arena)
    if not isinstance(operands, tuple):  # a plan, whose arguments are in their places already
        doer(*[own[0] if use == ONE_NUMBER else own for own, use in operands.arguments])
        return OK
    objects, made = list(operands), []
    for i, role in enumerate(doer.roles):
        if isinstance(objects[i], tuple):
            is_made = role & MATRIX and role & MADE
            made += [i] if is_made else []
            objects[i] = None if is_made else arena[operands[i][0]]
    status = doer.run(objects, REAL, True)[0]
    for i in () if status else made:
        arena[operands[i][0]] = objects[i]
    return status
