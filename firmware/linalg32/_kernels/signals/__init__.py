"""The Python twins of the pack 'signals'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _polyval(op: "Any") -> None:
    """out = the polynomial with coefficients p, highest first, at each x."""
    shapes.broadcast(op, 2)
    shapes.require(op, 2, 1, 1)
    count = shapes.first_size(op[2])


def _interp(op: "Any") -> None:
    """out = the straight lines between the points (xp, fp) at each x, and beyond them the end values. ARGUMENT unless xp increases."""
    shapes.broadcast(op, 2)
    shapes.require(op, 2, 1, 1)
    n = shapes.first_size(op[2])
    shapes.fit(op, 3, n, None)


def _convolve(op: "Any") -> None:
    """out[i] = the sum of a[j] v[start + i - j] over each j that both have."""
    shapes.require(op, 0, 1, 1)
    n = shapes.first_size(op[0])
    shapes.require(op, 1, 1, 1)
    m = shapes.first_size(op[1])
    count = shapes.integer_of(op[3])
    shapes.fit(op, 4, shapes.size(count, -1), None)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'polyval': ('_kernels.lines _kernels.steps.broadcasting _kernels.signals.polynomials', 'polyval x out p', b'\x01\x07\x01', True, _polyval),
    'interp': ('_kernels.lines _kernels.steps.broadcasting _kernels.signals.samples', 'interp x out xp fp', b'\x01\x07\x01\x01', True, _interp),
    'convolve': ('_kernels.lines _kernels.steps.broadcasting _kernels.signals.samples', 'convolve a v start count out', b'\x01\x01\x00\x00\x17', False, _convolve),
}
