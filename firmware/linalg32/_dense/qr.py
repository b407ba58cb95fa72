"""Householder QR, and triangular systems."""

from .._functions import Matrix, allocate, function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_qr = function("qr", "solvers.qr", "a complete", "Q R")
_triangle_alone = function("qr", "solvers.qr", "a", "R", complete=True, Q=False)
# Gives each row the sign that eigenvectors and the rows of Vh have.
orient = function("orient", "solvers.orient", "a", "a")
solve_triangular = function("solve_triangular", "solvers.solve_triangular", "a b lower")


class QR:
    """a = Q @ R for one shape, with all memory taken here.

    `run(a)` fills Q and R, and `solve(b, out=None)` gives the least-squares solution.
    """

    def __init__(self, m: int, n: int) -> None:
        plan = lazy("_dense.plan")
        plan.check_size(m, n)
        k = min(m, n)
        self.Q, self.R = allocate((m, k)), allocate((k, n))
        own: Any = {"Q": self.Q, "R": self.R, "work": allocate((2, k)), "state": plan.new_state()}
        self.run = function("QR", "solvers.qr", "a", "", expects=(m, n), **own)
        self.solve = _cannot_solve
        if m >= n:
            self.solve = function("QR.solve", "solvers.qr_solve", "b out", expects=(m, n), **own)


def _cannot_solve(b: "Any", out: "Any" = None) -> Matrix:
    raise ValueError("QR.solve needs at least as many rows as columns; use lstsq or SVD.solve")


def _qr_in_full(a: "Any", mode: str = "reduced") -> "Any":
    if mode not in ("reduced", "complete", "r"):
        raise ValueError("qr: mode is 'reduced', 'complete' or 'r', not %r" % (mode,))
    if mode != "r":
        return _qr(a, mode == "complete")
    R = _triangle_alone(a)
    return R[: R.shape[1]].copy() if len(R) > R.shape[1] else R


qr = function("qr", "solvers.qr", "a", "Q R", fallback=_qr_in_full)


def complete_rows(rows: Matrix) -> Matrix:
    """A square orthogonal matrix that starts with the given orthonormal rows."""
    basis = orient(_qr(rows.T, True)[0].T.copy())
    basis[: len(rows)] = rows
    return basis
