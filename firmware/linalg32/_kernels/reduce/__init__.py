"""The Python twins of the pack 'reduce'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _reduce(op: "Any") -> None:
    """out = the operation over an axis of a, or with None over all of it. Sums keep their own rounding. VAR and STD divide by the count less ddof. SQUARES may be infinity."""
    shapes.require(op, 0, 0, 2)
    m = shapes.leading_size(op[0])
    n = shapes.trailing_size(op[0])
    axis = shapes.integer_of(op[1])
    along = shapes.axis_of(axis, m)
    keepdims = shapes.integer_of(op[2])
    shapes.fit(op, 5, shapes.reduced(m, along, 0, keepdims), shapes.reduced(n, along, 1, keepdims))


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'reduce': ('_choices.reduce _kernels.lines _kernels.steps.running _kernels.reduce.reducing', 'reduce a axis keepdims operation ddof out', b'\x01\x00\x00\x00\x02\x07', True, _reduce),
}
