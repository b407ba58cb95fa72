"""The Python twins of the pack 'svd'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _svd(op: "Any") -> None:
    """a = U diag(S) Vh, with S descending and the signs of `orient` on the rows of Vh. `warm` starts from the vectors that are there. With `sweeps` it stops after so many, and that is no failure. The state gets the rank and how far the sweeps came."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    k = min(m, n)
    shapes.fit(op, 4, m, k)
    shapes.fit(op, 5, k, None)
    shapes.fit(op, 6, k, n)
    shapes.fit(op, 7, 8 + (m + n) * shapes.left_out(op, 4), k)


def _svd_solve(op: "Any") -> None:
    """out = the shortest x that minimises |a x - b|^2 + |damp x|^2, from the first `rank` triples of a's SVD; with None, the state's rank."""
    shapes.require(op, 0, 1, 2)
    m = shapes.first_size(op[0])
    c = shapes.second_size(op[0])
    shapes.require(op, 2, 2, 2)
    k = shapes.second_size(op[2])
    shapes.fit(op, 2, m, k)
    shapes.fit(op, 3, k, None)
    shapes.require(op, 4, 2, 2)
    n = shapes.second_size(op[4])
    shapes.fit(op, 4, k, n)
    shapes.fit(op, 1, n, c)
    shapes.fit(op, 7, 8, k)


def _pinv(op: "Any") -> None:
    """out = the pseudo-inverse. Singular values up to `rcond` of the largest count as zero; if that is negative, those that are only rounding."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    shapes.fit(op, 2, n, m)
    shapes.fit(op, 3, m + n + 9, min(m, n))


def _lstsq(op: "Any") -> None:
    """x as from svd_solve at full rank, |a x - b|^2 for each column of b if a is tall, and a's singular values. UNDETERMINED unless the smallest is above the share `least` of the largest; if that is negative, unless one plain SVD is as good as any scaling of the columns."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    shapes.require(op, 1, 1, 2)
    c = shapes.second_size(op[1])
    shapes.fit(op, 1, m, c)
    shapes.fit(op, 4, n, c)
    shapes.fit(op, 5, shapes.size(c, 1) * shapes.exceeds(m, n), None)
    shapes.fit(op, 6, None, None)
    k = min(m, n)
    shapes.fit(op, 7, k, None)
    shapes.fit(op, 8, m + n + 8, k)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'svd': ('_choices.state _kernels.lines _kernels.steps.bases _kernels.steps.hestenes _kernels.steps.jacobi _kernels.svd.svd', 'svd a warm sweeps method U S Vh work state', b'\x01\x00\x00\x007\x177\x1f\x04', False, _svd),
    'svd_solve': ('_choices.method _choices.state _kernels.lines _kernels.steps.bases _kernels.steps.hestenes _kernels.steps.jacobi _kernels.svd.svd _kernels.svd.solving', 'svd_solve b out U S Vh rank damp work state', b'\x01\x07\x11\x11\x11\x00\x02\x1f\x04', False, _svd_solve),
    'pinv': ('_choices.method _choices.state _kernels.lines _kernels.steps.bases _kernels.steps.hestenes _kernels.steps.jacobi _kernels.svd.svd _kernels.svd.solving', 'pinv a rcond out work', b'\x01\x02\x17\x1f', False, _pinv),
    'lstsq': ('_choices.method _choices.state _kernels.lines _kernels.steps.bases _kernels.steps.hestenes _kernels.steps.jacobi _kernels.svd.svd _kernels.svd.solving', 'lstsq a b least damp x residuals rank S work', b'\x01\x01\x02\x02\x17\x17\x87\x17\x1f', False, _lstsq),
}
