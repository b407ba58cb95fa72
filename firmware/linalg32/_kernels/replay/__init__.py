"""The Python twins of the pack 'replay'. `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _like_floats(op: "Any") -> None:
    """out = a (operation) b as Python's floats give it, NaN and infinity included, for DIVIDE, MAXIMUM and the comparisons."""
    shapes.fit(op, 2, None, None)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'like_floats': ('_choices.combine _kernels.lines _kernels.steps.broadcasting _kernels.array.entrywise _kernels.replay.like_floats', 'like_floats a b out operation', b'\x02\x02\x07\x00', False, _like_floats),
}
