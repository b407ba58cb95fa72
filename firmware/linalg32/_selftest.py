"""Check an install on the board: every core kernel, against identities that its results obey."""

import gc

import linalg32 as la

from ._functions import Matrix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TOLERANCE = 1e-4  # far above rounding at these sizes, and far below any real fault


def selftest() -> bool:
    """True, or a RuntimeError that names the first wrong result."""
    _check_arithmetic()
    # 3 takes the paths for small sizes; 9 is past every unrolled loop, with a remainder.
    for n in (3, 9):
        gc.collect()
        a = la.matrix([[(i * i * 7 + j * 5 + i * j) % 11 - 5 for j in range(n)] for i in range(n)])
        a += la.eye(n) * 16
        _check_decompositions(a)
        _check_solvers(a)
    return True


def _expect(name: str, got: "Any", expected: "Any") -> None:
    """Compared in plain Python, so that a faulty kernel cannot vouch for itself."""
    got, expected = la.matrix(got), la.matrix(expected)
    allowed = _TOLERANCE * max(max(expected.data), -min(expected.data))
    close = all(abs(x - y) <= allowed for x, y in zip(got.data, expected.data))
    if got.shape != expected.shape or not close:
        raise RuntimeError("linalg32 self-test: %s is wrong (%s backend)" % (name, la.backend))


def _check_arithmetic() -> None:
    a = la.matrix([[1, 2, 3], [4, 5, 6]])
    _expect("matmul", a @ a.T, [[14, 32], [32, 77]])
    _expect("arithmetic", (a * a - a) / 2 + 1, [[1, 2, 4], [7, 11, 16]])
    _expect("add_scaled", la.add_scaled(a[0].copy(), 2, a[1]), [9, 12, 15])
    _expect("copy_block", la.copy_block(a[:, 1], la.zeros(3), 1), [0, 2, 5])
    _expect("cross", la.cross(a[0], a[1]), [-3, 6, -3])
    _expect("norm", [la.norm([3, 4]), la.norm(a, 1)], [5, 9])
    _expect("reductions", [a.sum(), a.T.argmax(), a[1].var(ddof=1)], [21, 5, 1])
    _expect("elementary", [la.sin(0.5), la.exp(1), la.power(2, 0.5)], [0.479426, 2.71828, 1.41421])
    _expect("arranging", la.cumsum(la.sort(a[:, [2, 0]], None)), [1, 4, 8, 14])
    _expect("det", [la.det([[1, 2], [3, 4]])], [-2])
    _expect("svdvals", la.svdvals([[3, 0], [4, 5]]), [45**0.5, 5**0.5])
    _expect("null_space", la.null_space([[3, -4]]), [[0.8], [0.6]])
    _expect("is_symmetric", [la.is_symmetric(a @ a.T), la.is_symmetric(a[:, :2])], [1, 0])


def _check_decompositions(a: Matrix) -> None:
    symmetric = a + a.T
    for method in ("jacobi", "qr"):
        U, S, Vh = la.svd(a, method=method)
        _expect("svd", la.matmul(U, a, None, True), Vh * S.reshape(-1, 1))
        _expect("svd", (U * S) @ Vh, a)
        w, V = la.eigh(symmetric, method=method)
        _expect("eigh", la.matmul(V * w, V, None, False, True), symmetric)
    P, L, U = la.lu(a)
    _expect("lu", P @ (L @ U), a)
    Q, R = la.qr(a)
    _expect("qr", Q @ R, a)


def _check_solvers(a: Matrix) -> None:
    n = len(a)
    x = la.matrix(range(1, n + 1))
    gram = a.T @ a
    upper = la.cholesky(gram).T
    _expect("cholesky", upper.T @ upper, gram)
    _expect("solve_triangular", la.solve_triangular(upper, upper @ x), x)
    plans = ((la.LU(n), a), (la.QR(n, n), a), (la.Cholesky(n), gram), (la.SVD(n, n), upper))
    for plan, system in plans:
        plan.run(system)
        _expect(type(plan).__name__ + ".solve", plan.solve(system @ x), x)
