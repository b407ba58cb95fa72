"""The Python twins of the pack 'streams'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _rotate_rows(op: "Any") -> None:
    """Rotates the rows into the upper triangle, so that its Gram matrix gains theirs. They become zeros."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    w = shapes.second_size(op[0])
    shapes.fit(op, 1, w, w)


def _least_squares_add(op: "Any") -> None:
    """Fades the sums by `forgetting` and takes in the equation row x = y. Both `sums` and `care` start as zeros; streams/givens.py has their layout. A refusal changes nothing."""
    shapes.require(op, 0, 1, 1)
    n = shapes.first_size(op[0])
    shapes.fit(op, 3, 2 * n + 4, n + 1)
    shapes.fit(op, 4, 3, n + 1)


def _ellipsoid_add(op: "Any") -> None:
    """Takes in a sample: its terms of a quadric go into the sums, unless it is among the 32 most suspect, which the store holds back. The store also keeps up to 95 samples at even steps. Both start as zeros. A refusal changes nothing."""
    shapes.fit(op, 0, 3, None)
    shapes.fit(op, 1, 435, None)
    shapes.fit(op, 2, 22, 10)


def _ellipsoid_held(op: "Any") -> None:
    """The first rows get the terms of the held samples, tamest first. The store is used up."""
    shapes.fit(op, 0, 435, None)
    shapes.fit(op, 1, 22, 10)
    shapes.fit(op, 2, 32, 10)


def _moments_add(op: "Any") -> None:
    """Takes a sample into the count, the mean and the scatter; docs/model-files.md has the layout of `sums`. A refusal changes nothing."""
    shapes.require(op, 0, 1, 1)
    n = shapes.first_size(op[0])
    shapes.fit(op, 1, 2, shapes.triangle(n + 1))
    shapes.fit(op, 2, n, None)


def _project(op: "Any") -> None:
    """out = matrix (x - centre)."""
    shapes.require(op, 0, 1, 1)
    n = shapes.first_size(op[0])
    shapes.fit(op, 2, n, None)
    shapes.require(op, 3, 2, 2)
    k = shapes.first_size(op[3])
    shapes.fit(op, 3, k, n)
    shapes.fit(op, 1, k, None)
    shapes.fit(op, 4, n, None)


def _residual(op: "Any") -> None:
    """out = the squared distance from x to centre plus the span of the orthonormal rows of `matrix`."""
    shapes.require(op, 0, 1, 1)
    n = shapes.first_size(op[0])
    shapes.fit(op, 2, n, None)
    shapes.require(op, 3, 2, 2)
    k = shapes.first_size(op[3])
    shapes.fit(op, 3, k, n)
    shapes.fit(op, 1, None, None)
    shapes.fit(op, 4, n + k, None)


def _chebyshev_sum(op: "Any") -> None:
    """out = the sum of series[j] T_j(t), at each t = (x - centre) / half."""
    shapes.broadcast(op, 2)
    shapes.require(op, 2, 1, 1)
    count = shapes.first_size(op[2])


def _chebyshev_terms(op: "Any") -> None:
    """Row i of out becomes T_0(t), T_1(t) and so on, at t = (x[i] - centre) / half."""
    shapes.require(op, 0, 1, 1)
    m = shapes.first_size(op[0])
    shapes.require(op, 1, 2, 2)
    count = shapes.second_size(op[1])
    shapes.fit(op, 1, m, count)


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'rotate_rows': ('_kernels.lines _noise_level _kernels.streams.fine_rotation _kernels.streams.givens', 'rotate_rows rows triangle', b'\x13\x13', False, _rotate_rows),
    'least_squares_add': ('_kernels.lines _noise_level _kernels.streams.fine_rotation _kernels.streams.givens', 'least_squares_add row y weight sums care forgetting', b'\x11\x02\x02\x13\x13\x02', False, _least_squares_add),
    'ellipsoid_add': ('_kernels.lines _noise_level _kernels.streams.fine_rotation _kernels.streams.givens _kernels.streams.ellipsoid', 'ellipsoid_add xyz store sums', b'\x11\x13\x13', False, _ellipsoid_add),
    'ellipsoid_held': ('_kernels.lines _noise_level _kernels.streams.fine_rotation _kernels.streams.givens _kernels.streams.ellipsoid', 'ellipsoid_held store sums rows', b'\x13\x13\x17', False, _ellipsoid_held),
    'moments_add': ('_kernels.lines _kernels.streams.moments', 'moments_add x sums work', b'\x11\x13\x1f', False, _moments_add),
    'project': ('_kernels.lines _kernels.streams.moments', 'project x out centre matrix work', b'\x11G\x11\x11\x1f', False, _project),
    'residual': ('_kernels.lines _kernels.streams.moments', 'residual x out centre matrix work', b'\x11\x07\x11\x11\x1f', False, _residual),
    'chebyshev_sum': ('_kernels.lines _kernels.steps.broadcasting _kernels.streams.chebyshev', 'chebyshev_sum x out series centre half', b'\x01G\x11\x02\x02', False, _chebyshev_sum),
    'chebyshev_terms': ('_kernels.lines _kernels.steps.broadcasting _kernels.streams.chebyshev', 'chebyshev_terms x out centre half', b'\x01\x03\x02\x02', False, _chebyshev_terms),
}
