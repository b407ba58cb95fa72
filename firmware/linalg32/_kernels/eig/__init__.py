"""The Python twins of the pack 'eig'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _eig(op: "Any") -> None:
    """a V = V diag(w) for any real a. A conjugate pair is side by side, with the positive imaginary part first. Each column of V has length 1, and its first entry within 0.1% of the largest magnitude is real and positive. Both parts of V are given, or neither."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 1, n, None)
    shapes.fit(op, 2, n, None)
    shapes.fit(op, 3, n, n)
    shapes.fit(op, 4, n, n)
    shapes.fit(op, 5, 2 * n + 4 - n * shapes.left_out(op, 3), n)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'eig': ('_kernels.lines _kernels.eig.balancing _kernels.steps.running _kernels.steps.householder _kernels.eig.schur _kernels.eig.eigenvectors _kernels.eig.eig', 'eig a w_real w_imag V_real V_imag work', b'\x01\x17\x1777\x1f', False, _eig),
}
