"""The Python twins of the pack 'eigh'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _eigh(op: "Any") -> None:
    """a V = V diag(w) for a symmetric a, with w ascending and the signs of `orient` on the columns of V. The other operands are as for svd."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 4, n, None)
    shapes.fit(op, 5, n, n)
    shapes.fit(op, 6, n + 8, n)


def _symmetrize(op: "Any") -> None:
    """out = the mean of a and its transpose. UNSYMMETRIC if they differ by more than rounding."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 1, n, n)


def _mirror(op: "Any") -> None:
    """out = the symmetric matrix that has the lower triangle of a, whatever the values are."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 1, n, n)


def _band_values(op: "Any") -> None:
    """w = the eigenvalues, ascending, of the symmetric matrix whose row i of `band` holds a[i, i - width + 1 : i + 1]. Its first column is zero and its largest entry near 1. It is used up."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    width = shapes.second_size(op[0])
    shapes.fit(op, 1, n, None)
    shapes.fit(op, 2, n, None)


def _band_solve(op: "Any") -> None:
    """x = inverse(a - shift I) x for such a band, with pivots raised to at least epsilon."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    width = shapes.second_size(op[0])
    shapes.fit(op, 2, n, None)
    shapes.fit(op, 3, n, 2 * width - 3)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'eigh': ('_choices.state _kernels.lines _kernels.steps.bases _kernels.steps.jacobi _kernels.eigh.symmetry _kernels.eigh.eigh', 'eigh a warm sweeps method w V work state', b'\x01\x00\x00\x00\x177\x1f\x04', False, _eigh),
    'symmetrize': ('_kernels.lines _kernels.eigh.symmetry', 'symmetrize a out', b'\x117', False, _symmetrize),
    'mirror': ('_kernels.eigh.mirror', 'mirror a out', b'\x01\x17', False, _mirror),
    'band_values': ('_kernels.lines _kernels.eigh.banded', 'band_values band w work', b'\x13\x17\x1f', False, _band_values),
    'band_solve': ('_kernels.lines _kernels.eigh.banded', 'band_solve band shift x work', b'\x11\x02\x13\x1f', False, _band_solve),
}
