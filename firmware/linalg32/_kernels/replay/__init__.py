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


def _sparse_product(op: "Any") -> None:
    """out = a b, or with `on_right` b times the transpose of a. For each row of a, `terms` has how many entries are listed, and then the column and the value of each. The others are zero."""
    shapes.require(op, 0, 1, 1)
    count = shapes.first_size(op[0])
    shapes.require(op, 1, 2, 2)
    p = shapes.first_size(op[1])
    q = shapes.second_size(op[1])
    shapes.require(op, 2, 2, 2)
    r = shapes.first_size(op[2])
    s = shapes.second_size(op[2])


def _new_sum(op: "Any") -> None:
    """out = a + b, or a - b. Unlike combine, it looks at the inputs only after a failure."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    shapes.fit(op, 1, m, n)
    shapes.fit(op, 2, m, n)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'like_floats': ('_choices.combine _kernels.lines _kernels.steps.broadcasting _kernels.array.entrywise _kernels.replay.like_floats', 'like_floats a b out operation', b'\x02\x02\x07\x00', False, _like_floats),
    'sparse_product': ('_kernels.lines _kernels.replay.sparse_product', 'sparse_product terms b out on_right', b'\x11\x01\x03\x00', False, _sparse_product),
    'new_sum': ('_kernels.lines _kernels.replay.new_sum', 'new_sum a b out subtracts', b'\x01\x01\x17\x00', False, _new_sum),
}
