"""From the records of a tape to the steps of a program."""

from .._choices.use import SAME_OBJECT
from . import products, small
from .operands import Operands
from .program import Program
from .tape import size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHORTCUTS: "dict[str, Any]" = {
    "copy": small.copy,
    "combine": small.combine,
    "map": small.map,
    "reduce": small.reduce,
    "matmul": products.matmul,
}


def translate(recording: "Any") -> "Any":
    """The steps and their blocks. The records are used up, and the results get views."""
    tape, records, arguments, outside, results, _ = recording
    program = Program(tape)
    operands = Operands(program, [a.shape for a, _ in outside])
    for view, use, _ in arguments:
        if use != SAME_OBJECT:
            operands.blocks.add(view[2], size_of(view[1]))
    while records:
        for record in tape.unpack(records.pop(0)):
            _translate(operands, *record)
    program.settle()
    for i, (x, use, kind) in enumerate(results):
        if use != SAME_OBJECT:
            x = next(tape.unpack(tape.pack(x)))  # its numbers may be packed
            if x[0] is not None and x[0] >= 0:
                source, x = x, operands.view((None, x[1], None, tape.new_places(size_of(x[1]))))
                operands.copy(source, x)
            results[i] = operands.view(x), use, kind
    program.settle()
    return program.steps, operands.blocks


def _translate(operands: Operands, kind: str, *parts: "Any") -> None:
    program = operands.program
    if kind == "arithmetic":
        operation, x, y, place = parts
        a, b, c = small.terms(operation, operands.number(x), operands.number(y))
        operands.alias(place, program.multiply_add(place, a, b, c, False))
    elif kind == "require_in_range":
        for x in parts[0]:
            program.require_in_range(operands.number(x))
        program.settle()
    elif kind == "nest":
        operands.forget_outside()
        program.add(*parts)
    else:
        shortcut = _SHORTCUTS.get(parts[0].names.split()[0])
        if not (shortcut and shortcut(operands, *parts[1])):
            operands.call(*parts)
