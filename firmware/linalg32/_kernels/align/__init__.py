"""The Python twins of the pack 'align'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _wahba(op: "Any") -> None:
    """R = the rotation that best takes each row of source to that of target; there must be `pairs` of them. `normalize` takes their lengths out first. UNDETERMINED if what settles the turn about the strongest direction is under the share `least_gap` of all pairs but the heaviest. A refusal leaves R as it was."""
    shapes.require(op, 0, 2, 2)
    count = shapes.first_size(op[0])
    shapes.fit(op, 0, count, 3)
    shapes.fit(op, 1, count, 3)
    shapes.fit(op, 2, count, None)
    shapes.fit(op, 3, 3, 3)
    shapes.fit(op, 7, 20, 3)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'wahba': ('_kernels.lines _choices.method _choices.state _kernels.steps.bases _kernels.steps.hestenes _kernels.steps.jacobi _kernels.svd.svd _kernels.svd.solving _kernels.align.wahba', 'wahba source target weights R pairs normalize least_gap work', b'\x11\x111\x17\x00\x00\x02\x1f', False, _wahba),
}
