"""Householder QR, and triangular systems."""

from ._backend import binding
from ._matrix import Matrix, allocate, as_matrix, check, lazy
from ._plan import bind_run, bind_solve, check_size, new_state, two_dimensional
from ._spares import borrow, give_back

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

_qr = binding.kernel("qr")
_solve = binding.kernel("qr_solve")
_solve_triangular = binding.kernel("solve_triangular")
# (a, by_columns): give each row or column the sign that eigenvectors and rows of Vh have.
orient = binding.kernel("orient")


def _workspace(shape: "Shape") -> "tuple[Matrix]":
    return (allocate((2, min(shape))),)


class QR:
    """a = Q @ R for one shape, with all memory taken here."""

    def __init__(self, m: int, n: int) -> None:
        check_size(m, n)
        k = min(m, n)
        self.Q, self.R = allocate((m, k)), allocate((k, n))
        buffers = (self.Q, self.R) + _workspace((m, n)) + (new_state(),)
        self.run = bind_run(_qr, "QR", (m, n), ("a",), (None,) + buffers)
        self.solve = bind_solve(_solve, "QR.solve", (m, n), buffers) if m >= n else _cannot_solve


def _cannot_solve(b: "Any", out: "Any" = None) -> Matrix:
    raise ValueError("QR.solve needs at least as many rows as columns; use lstsq or SVD.solve")


def qr(a: "Any", mode: str = "reduced") -> "Any":
    if mode not in ("reduced", "complete", "r"):
        raise ValueError("qr: mode is 'reduced', 'complete' or 'r', not %r" % (mode,))
    a = two_dimensional(a, "qr")
    m, n = a.shape
    if mode == "r":
        R = _decompose(a, None, allocate(a.shape))[1]
        return R[:n] if m > n else R
    if m > n and mode == "reduced":
        return _decompose(a, allocate(a.shape), allocate((n, n)))
    return _decompose(a, allocate((m, m)), allocate(a.shape))


def _decompose(a: Matrix, Q: "Any", R: Matrix) -> "Any":
    work = borrow(_workspace, a.shape)
    status = _qr(a, Q, R, work[0], None)
    if status:
        check(status, "qr")
    give_back(work)
    return Q, R


def complete_rows(rows: Matrix) -> Matrix:
    """A square orthogonal matrix that starts with the given orthonormal rows."""
    basis = qr(rows.T, "complete")[0].T
    orient(basis, False)
    return lazy("_arithmetic").copy_block(rows, basis)


def solve_triangular(a: "Any", b: "Any", lower: bool = False) -> Matrix:
    a, b = two_dimensional(a, "solve_triangular", True), as_matrix(b)
    x = allocate(b.shape)
    status = _solve_triangular(a, b, x, bool(lower), False)
    if status:
        check(status, "solve_triangular", a, b)
    return x
