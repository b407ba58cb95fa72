"""The steps of a plan before anything lies in the arena, and the checks between them.

A step is packed. It is (form, numbers) for a run on single numbers, each result before its inputs;
(kernel, operands) with views and settings; or (plan, its About).

Multiply-adds test nothing. For a kernel's check, one adds zero times the number to an alarm,
which so turns NaN. There is an alarm for inputs and one for results, and both are tested after each
run. NaN and infinity pass on to a multiply-add's result, so a chain is checked only at its end.
"""

from array import array
from math import isfinite

from .._choices.form import MOVES, MULTIPLY_ADDS, STORES
from .tape import MINUS_ONE, MOST_PLACES, NOTHING, ONE, ZERO, Tape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BAD_INPUT, _BAD_RESULT = 0, 1
_LONGEST_RUN = 252  # numbers


class Program:
    """A place that is sound is finite, unless a fault will be raised before it shows."""

    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        self.steps: list[bytes] = []
        self.roots: dict[int, int] = {}  # of the results since `settle` that are squares
        self._form, self._run = MOVES, []  # type: int, list[int]
        self._unchecked: set[int] = set()
        self._first_in_doubt = MOST_PLACES  # of the results since `settle`
        self._sound = bytearray()  # a bit for each place

    def is_sound(self, x: int) -> bool:
        if x < 0:
            return isfinite(self.tape.constants[~x])
        return x >> 3 < len(self._sound) and bool(self._sound[x >> 3] >> (x & 7) & 1)

    def mark(self, place: int, is_sound: bool) -> None:
        while place >> 3 >= len(self._sound):
            self._sound.append(0)
        self._sound[place >> 3] &= ~(1 << (place & 7))
        self._sound[place >> 3] |= is_sound << (place & 7)

    def add_early(self, *step: "Any") -> None:
        """A step that may come before the run under way."""
        self.steps.append(self.tape.pack(step))

    def add(self, *step: "Any") -> None:
        self.settle()
        self.add_early(*step)

    def _end_run(self) -> None:
        if self._run:
            self.add_early(self._form, self._run)
            self._run = []

    def _emit(self, form: int, *numbers: int) -> None:
        if form != self._form or len(self._run) >= _LONGEST_RUN:
            self._end_run()
        self._form = form
        self._run += numbers

    def move(self, place: int, x: int, form: int = MOVES) -> None:
        self._emit(form, place, x)
        self.mark(place, self.is_sound(x))

    def require_finite(self, x: int) -> None:
        """As a kernel does of its input."""
        if not self.is_sound(x):
            self._emit(MULTIPLY_ADDS, _BAD_INPUT, x, ZERO, _BAD_INPUT)
            if x >= 0:
                self.mark(x, True)

    def require_in_range(self, x: int) -> None:
        self._emit(MULTIPLY_ADDS, _BAD_RESULT, x, ZERO, _BAD_RESULT)

    def settle(self) -> None:
        """Raise any fault so far, before the next step has an effect that would show."""
        for x in sorted(self._unchecked):
            self.require_in_range(x)
        self._unchecked, self._first_in_doubt, self.roots = set(), MOST_PLACES, {}
        self._end_run()

    def settle_for_store(self, numbers: "list[int]") -> int:
        """Gives the form of the run that is to store them, which may test them itself."""
        tests = all(map(self.is_sound, numbers)) and any([x in self._unchecked for x in numbers])
        for x in numbers if tests else ():
            self.cover(x)
        self.settle()
        return STORES if tests else MOVES

    def cover(self, x: int) -> None:
        """Another check will notice if this result is not finite."""
        self._unchecked.discard(x)

    def tested(self, form: int, places: range, *inputs: "list[int]") -> "list[int]":
        """A run of its own, of a form that tests its inputs and results."""
        for numbers in zip(places, *inputs):
            self._emit(form, *numbers)
            self.mark(numbers[0], True)
            for x in numbers[1:]:
                self.cover(x)
        self._end_run()
        return list(places)

    def multiply_add(self, out: int, a: int, b: int, c: int, checks: bool = True) -> int:
        """a * b + c, in `out` unless it is known. If it `checks`, it is in range or a fault."""
        a, b = (b, a) if a < 0 else (a, b)
        adds_nothing, constants = c in (ZERO, NOTHING), self.tape.constants
        for x in () if checks else (a, b, c):
            if x >= self._first_in_doubt and self.is_sound(x):
                self.settle()  # or an overflow would go on, and be taken for a bad input
        if a < 0:
            product = constants[~a] * constants[~b]
            if c >= 0 and product == 0:
                return c
            if c < 0 and isfinite(array("f", (product + constants[~c],))[0]):
                return self.tape.constant(product + constants[~c])
        elif b in (ZERO, NOTHING) and self.is_sound(a):
            return ZERO if adds_nothing else c
        elif b == ONE and adds_nothing:
            return a
        self._emit(MULTIPLY_ADDS, out, a, b, c)
        self.mark(out, checks or (b == MINUS_ONE and adds_nothing and self.is_sound(a)))
        self.roots.pop(out, None)
        if checks:
            for x in a, b, c:
                self.cover(x)
            self._unchecked.add(out)
            self._first_in_doubt = min(self._first_in_doubt, out)
            if a == b and adds_nothing:
                self.roots[out] = a
        return out
