"""The Python twins of the pack 'solvers'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _lu(op: "Any") -> None:
    """a = P L U by partial pivoting, with ones on the diagonal of L."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    shapes.fit(op, 1, m, m)
    k = min(m, n)
    shapes.fit(op, 2, m, k)
    shapes.fit(op, 3, k, n)


def _lu_factor(op: "Any") -> None:
    """Factors a for lu_solve, in a layout of its own. SINGULAR if no scaling makes it regular."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 1, n + 9, (n | 3) + 1)


def _lu_solve(op: "Any") -> None:
    """out = inverse(a) b, from what lu_factor left."""
    shapes.require(op, 0, 1, 2)
    n = shapes.first_size(op[0])
    c = shapes.second_size(op[0])
    shapes.fit(op, 2, n + 9, (n | 3) + 1)
    shapes.fit(op, 1, n, c)


def _solve(op: "Any") -> None:
    """lu_factor and then lu_solve."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.require(op, 1, 1, 2)
    c = shapes.second_size(op[1])
    shapes.fit(op, 1, n, c)
    shapes.fit(op, 2, n, c)
    shapes.fit(op, 3, n + 9, (n | 3) + 1)


def _inv(op: "Any") -> None:
    """solve, with the identity for b."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 1, n, n)
    shapes.fit(op, 2, n + 9, (n | 3) + 1)


def _determinant(op: "Any") -> None:
    """value = the determinant of a. With `exponent`, it is value times 2 to that power, which may be past float32's range, and 0.5 <= |value| < 1 unless it is zero."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 1, None, None)
    shapes.fit(op, 2, None, None)
    shapes.fit(op, 3, n + 9, (n | 3) + 1)


def _cholesky(op: "Any") -> None:
    """a = L Lt, from the lower triangle of a. INDEFINITE also for a matrix within rounding of a singular one."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.fit(op, 1, n, n)
    shapes.fit(op, 2, 3, n)


def _cholesky_solve(op: "Any") -> None:
    """out = inverse(L Lt) b."""
    shapes.require(op, 0, 1, 2)
    n = shapes.first_size(op[0])
    c = shapes.second_size(op[0])
    shapes.fit(op, 2, n, n)
    shapes.fit(op, 1, n, c)


def _qr(op: "Any") -> None:
    """a = Q R by reflections, with LAPACK's signs. Only a `complete` R can do without Q."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    complete = shapes.integer_of(op[1])
    k = min(m, n)
    inner = shapes.either(complete, m, k)
    shapes.fit(op, 2, m, inner)
    shapes.fit(op, 3, inner, n)
    shapes.fit(op, 4, 2, k)


def _qr_solve(op: "Any") -> None:
    """out = the x that minimises |Q R x - b|. SINGULAR if the columns are dependent."""
    shapes.require(op, 0, 1, 2)
    m = shapes.first_size(op[0])
    c = shapes.second_size(op[0])
    shapes.require(op, 2, 2, 2)
    n = shapes.second_size(op[2])
    shapes.fit(op, 2, m, n)
    shapes.fit(op, 3, n, n)
    shapes.fit(op, 1, n, c)
    shapes.fit(op, 4, 2, n)


def _solve_triangular(op: "Any") -> None:
    """out = inverse(t) b, where t is the lower or the upper triangle of a."""
    shapes.require(op, 0, 2, 2)
    n = shapes.first_size(op[0])
    shapes.fit(op, 0, n, n)
    shapes.require(op, 1, 1, 2)
    c = shapes.second_size(op[1])
    shapes.fit(op, 1, n, c)
    shapes.fit(op, 3, n, c)


def _orient(op: "Any") -> None:
    """In each row, makes the first entry within 0.1% of the largest magnitude positive."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'lu': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.elimination _kernels.solvers.balancing _kernels.solvers.lu', 'lu a P L U', b'\x01\x17\x17\x17', False, _lu),
    'lu_factor': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.elimination _kernels.solvers.balancing _kernels.solvers.lu', 'lu_factor a factors state', b'\x01\x1f\x04', False, _lu_factor),
    'lu_solve': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.elimination _kernels.solvers.balancing _kernels.solvers.lu', 'lu_solve b out factors state', b'\x01\x07\x11\x04', False, _lu_solve),
    'solve': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.elimination _kernels.solvers.balancing _kernels.solvers.lu', 'solve a b out factors', b'\x01\x01\x07\x1f', False, _solve),
    'inv': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.elimination _kernels.solvers.balancing _kernels.solvers.lu', 'inv a out factors', b'\x01\x17\x1f', False, _inv),
    'determinant': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.elimination _kernels.solvers.balancing _kernels.solvers.lu', 'determinant a value exponent factors', b"\x01\x07'\x1f", False, _determinant),
    'cholesky': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.cholesky', 'cholesky a L work state', b'\x01\x17\x1f\x04', False, _cholesky),
    'cholesky_solve': ('_choices.state _noise_level _kernels.lines _kernels.steps.noise _kernels.steps.running _kernels.solvers.triangular _kernels.solvers.cholesky', 'cholesky_solve b out L state', b'\x01\x07\x11\x04', False, _cholesky_solve),
    'qr': ('_choices.ready _choices.state _noise_level _kernels.lines _kernels.steps.running _kernels.steps.householder _kernels.steps.noise _kernels.solvers.triangular _kernels.solvers.qr', 'qr a complete Q R work state', b'\x01\x007\x17\x1f\x04', False, _qr),
    'qr_solve': ('_choices.ready _choices.state _noise_level _kernels.lines _kernels.steps.running _kernels.steps.householder _kernels.steps.noise _kernels.solvers.triangular _kernels.solvers.qr', 'qr_solve b out Q R work state', b'\x01\x07\x11\x11\x1f\x04', False, _qr_solve),
    'solve_triangular': ('_kernels.lines _kernels.solvers.triangular', 'solve_triangular a b lower out', b'\x01\x01\x00\x07', False, _solve_triangular),
    'orient': ('_kernels.lines _kernels.steps.bases _kernels.solvers.orient', 'orient a', b'\x03', False, _orient),
}
