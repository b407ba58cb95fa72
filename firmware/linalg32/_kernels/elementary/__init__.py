"""The Python twins of the pack 'elementary'. `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _elementary(op: "Any") -> None:
    """out = operation(a), or operation(a, b) from ARCTAN2 on, within 4 units in the last place. A refusal changes no input."""
    shapes.broadcast(op, 3)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'elementary': ('_choices.elementary _kernels.lines _kernels.steps.broadcasting _kernels.elementary.functions', 'elementary a b out operation', b'\x01\x01G\x00', True, _elementary),
}
