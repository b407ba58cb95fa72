"""Calls on so few entries that they become runs, where known zeros and ones drop out.

Each function takes a kernel's operands, and gives whether it has done that kernel's work.
"""

from .._backend import kernel
from .._choices.combine import ADD, DIVIDE, MULTIPLY, SUBTRACT
from .._choices.form import QUOTIENTS, ROOTS
from .._choices.map import NEGATIVE, SQRT, SQUARE
from .._choices.reduce import SUM
from .operands import SMALL, Operands, turned
from .tape import MINUS_ONE, NOTHING, ONE, ZERO, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHORT_SUM = 4
_new_sum = kernel("replay", "new_sum")


def terms(operation: int, x: int, y: int) -> "tuple[int, int, int]":
    """The a, b and c of a * b + c for ADD, SUBTRACT or MULTIPLY."""
    if operation == MULTIPLY:
        return x, y, NOTHING
    return (x, ONE, y) if operation == ADD else (y, MINUS_ONE, x)


def registers(operands: Operands, out: "Any") -> range:
    """Where the results for an output are worked out."""
    size = size_of(out[1])
    first = out[3] if out[0] is None else operands.program.tape.new_places(size)
    return range(first, first + size)


def finite(operands: Operands, operand: "Any", shape: "Any" = None) -> "list[int]":
    """The numbers of an input that a kernel would check."""
    numbers = operands.read(operand, shape)
    for x in numbers:
        operands.program.require_finite(x)
    return numbers


def copy(operands: Operands, a: "Any", out: "Any") -> bool:
    if size_of(out[1]) > SMALL or (out[0] is not None and out[0] >= 0):
        return False
    operands.write(out, operands.read(a, out[1]))
    return True


def combine(operands: Operands, a: "Any", b: "Any", out: "Any", operation: int) -> bool:
    is_long_sum = operation in (ADD, SUBTRACT) and size_of(out[1]) > SMALL
    if is_long_sum and out[0] is None and a[1] == b[1] == out[1] and len(a[1]) == 2:
        operands.call(_new_sum, (a, b, out, operation == SUBTRACT))
        return True
    if not 0 < size_of(out[1]) <= SMALL or operation not in (ADD, SUBTRACT, MULTIPLY, DIVIDE):
        return False
    program, places = operands.program, registers(operands, out)
    left, right = finite(operands, a, out[1]), finite(operands, b, out[1])
    if operation == DIVIDE:
        results = program.tested(QUOTIENTS, places, left, right)
    else:
        triples = zip(places, left, right)
        results = [program.multiply_add(at, *terms(operation, x, y)) for at, x, y in triples]
    operands.write(out, results)
    return True


def map(operands: Operands, a: "Any", out: "Any", operation: int) -> bool:
    if operation in (NEGATIVE, SQUARE):
        other = a if operation == SQUARE else (None, (), (MINUS_ONE,), None)
        return combine(operands, a, other, out, MULTIPLY)
    if not 0 < size_of(out[1]) <= SMALL or operation != SQRT:
        return False
    numbers = finite(operands, a, out[1])
    operands.write(out, operands.program.tested(ROOTS, registers(operands, out), numbers))
    return True


def reduce(
    operands: Operands, a: "Any", axis: "Any", _: "Any", operation: int, __: "Any", out: "Any"
) -> bool:
    """A short sum of squares. Any other could cancel, and needs the kernel's care for rounding."""
    program, shape = operands.program, a[1]
    if operation != SUM or a[0] is not None or not shape or not 0 < size_of(shape) <= SMALL:
        return False
    squares, count = operands.read(a), size_of(shape) // (size_of(out[1]) or 1)
    if axis not in (None, 0, len(shape) - 1, -1) or count > _SHORT_SUM:
        return False
    if not all([x in program.roots for x in squares]):
        return False
    squares, results = turned(squares, shape) if axis == 0 else squares, []
    for i, place in enumerate(registers(operands, out)):
        total = ZERO
        for x in squares[i * count : (i + 1) * count]:
            program.cover(x)
            total = program.multiply_add(place, program.roots[x], program.roots[x], total)
        results.append(total)
    operands.write(out, results)
    return True
