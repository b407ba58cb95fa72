"""Check an install on the board: the core and every pack, against identities that results obey."""

import gc
from array import array

import linalg32 as la

from ._backend import kernel, packs
from ._functions import Matrix, function
from ._loading import lazy, twins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_TOLERANCE = 1e-4  # far above rounding at these sizes, and far below any real fault


def selftest() -> bool:
    """True, or a RuntimeError that names the first wrong result. It loads every pack."""
    _check_array()  # first, since the other checks rely on it
    for pack in sorted(CHECKS):
        gc.collect()
        if twins:  # all of them at once would leave even a large heap in small pieces
            lazy("_kernels.binding.room").make_room()
        if pack != "array":
            CHECKS[pack]()
    return True


def _expect(name: str, got: "Any", expected: "Any") -> None:
    """Compared in plain Python, so that a faulty kernel cannot vouch for itself."""
    got, expected = la.matrix(got), la.matrix(expected)
    allowed = _TOLERANCE * max(max(expected.data), -min(expected.data))
    close = all(abs(x - y) <= allowed for x, y in zip(got.data, expected.data))
    if got.shape != expected.shape or not close:
        raise RuntimeError("linalg32 self-test: %s is wrong (%s backend)" % (name, la.backend))


def _squares() -> "Iterator[Matrix]":
    # 3 takes the paths for small sizes; 9 is past every unrolled loop, with a remainder. The
    # vector loops, which only native code has, take 16.
    for n in (3, 9, 16) if la.backend == "native" else (3, 9):
        a = la.matrix([[(i * i * 7 + j * 5 + i * j) % 11 - 5 for j in range(n)] for i in range(n)])
        yield a + la.eye(n) * max(16, 2 * n)


def _check_plan(plan: "Any", system: Matrix) -> None:
    x = la.matrix(range(1, len(system) + 1))
    plan.run(system)
    _expect(type(plan).__name__ + ".solve", plan.solve(system @ x), x)


def _check_array() -> None:
    a = la.matrix([[1, 2, 3], [4, 5, 6]])
    _expect("matmul", a @ a.T, [[14, 32], [32, 77]])
    _expect("arithmetic", (a * a - a) / 2 + 1, [[1, 2, 4], [7, 11, 16]])
    _expect("add_scaled", la.add_scaled(a[0].copy(), 2, a[1]), [9, 12, 15])
    _expect("copy_block", la.copy_block(a[:, 1], la.zeros(3), 1), [0, 2, 5])
    _expect("cross", la.cross(a[0], a[1]), [-3, 6, -3])
    for a in _squares():
        _expect("matmul", (a @ a.T)[-1], [sum(x * y for x, y in zip(a[-1], row)) for row in a])
        _expect("matmul", (a[:, 1:] @ a[1:])[0], [a[0, 1:] @ column for column in a[1:].T])
        _expect("arithmetic", (a * a - a * 2).flatten(), [x * x - x * 2 for x in a.data])


def _check_reduce() -> None:
    a = la.matrix([[1, 2, 3], [4, 5, 6]])
    _expect("norm", [la.norm([3, 4]), la.norm(a, 1)], [5, 9])
    _expect("reductions", [a.sum(), a.T.argmax(), a[1].var(ddof=1)], [21, 5, 1])


def _check_elementary() -> None:
    _expect("elementary", [la.sin(0.5), la.exp(1), la.power(2, 0.5)], [0.479426, 2.71828, 1.41421])


def _check_arrange() -> None:
    a = la.arange(1, 7).reshape(2, 3)
    _expect("arranging", la.cumsum(la.sort(a[:, [2, 0]], None)), [1, 4, 8, 14])


def _check_signals() -> None:
    polyval = function("polyval", "signals.polyval", "p x")
    interp = function("interp", "signals.interp", "x xp fp")
    convolve = function("convolve", "signals.convolve", "a v start count")
    _expect("signals", [polyval([2, 3], 4), interp(2, [1, 5], [2, 10])], [11, 4])
    _expect("convolve", convolve([1, 2, 3], [1, -2], 0, 4), [1, 0, -1, -6])


def _check_svd() -> None:
    _expect("svdvals", la.svdvals([[3, 0], [4, 5]]), [45**0.5, 5**0.5])
    _expect("null_space", la.null_space([[3, -4]]), [[0.8], [0.6]])
    for a in _squares():
        for method in ("jacobi", "qr"):
            U, S, Vh = la.svd(a, method=method)
            _expect("svd", U.T @ a, Vh * S.reshape(-1, 1))
            _expect("svd", (U * S) @ Vh, a)
        _check_plan(la.SVD(*a.shape), a)


def _check_eigh() -> None:
    for a in _squares():
        symmetric = a + a.T
        _expect("is_symmetric", [la.is_symmetric(symmetric), la.is_symmetric(a)], [1, 0])
        for method in ("jacobi", "qr"):
            w, V = la.eigh(symmetric, method=method)
            _expect("eigh", (V * w) @ V.T, symmetric)


def _check_eig() -> None:
    for a in _squares():
        w, V = la.eig(a)
        _expect("eig", a @ V.real, V.real * w.real - V.imag * w.imag)
        _expect("eig", a @ V.imag + V.real, V.real * (w.imag + 1) + V.imag * w.real)
        _expect("eig", (V.real * V.real + V.imag * V.imag).sum(axis=0), [1] * len(a))
        _expect("eigvals", [la.eigvals(a).real.sum()], [la.trace(a)])


def _check_solvers() -> None:
    _expect("det", [la.det([[1, 2], [3, 4]])], [-2])
    for a in _squares():
        P, L, U = la.lu(a)
        _expect("lu", P @ (L @ U), a)
        _expect("inv", la.inv(a) @ a[:, 0], la.eye(len(a))[0])
        Q, R = la.qr(a)
        _expect("qr", Q @ R, a)
        gram = a.T @ a
        upper = la.cholesky(gram).T
        _expect("cholesky", upper.T @ upper, gram)
        _expect("solve_triangular", la.solve_triangular(upper, upper @ a[0]), a[0])
        _check_plan(la.LU(len(a)), a)
        _check_plan(la.QR(*a.shape), a)
        _check_plan(la.Cholesky(len(a)), gram)


# These two go straight to the kernels: the classes that use them would take much of a small heap.
def _check_streams() -> None:
    rotate = function("rotate_rows", "streams.rotate_rows", "rows triangle", "triangle")
    project = function("project", "streams.project", "x centre matrix")
    for a in _squares():
        triangle = rotate(a.copy(), la.zeros(a.shape))
        _expect("rotate_rows", triangle.T @ triangle, a.T @ a)
        _expect("project", project(a[0], a[1], a), a @ (a[0] - a[1]))


def _check_replay() -> None:
    """With steps that are written out, since recording them would take much of a small heap."""
    divide, arena = kernel("replay", "like_floats"), la.matrix([0, 0, 2, 3, 4, 0, 0])
    quotient = (4,), (2,), (6,), lazy("_choices.combine").DIVIDE
    if hasattr(packs.get("replay"), "replay"):
        run = 0, array("H", (20, 8, 12, 16))  # [5] = [2] * [3] + [4]
        steps = run, (divide, quotient, False)
        packs["replay"].replay(steps, (), ((arena, 0),), (), False, None, None)()
        _expect("plan", arena[5:], [10, 2])
    _expect(
        "like_floats",
        [function("", "replay.like_floats", "a b operation")(3, 4, quotient[3])],
        [0.75],
    )
    product = function("", "replay.sparse_product", "terms b out on_right")
    a, b = la.matrix([[2, 0], [3, 4]]), la.matrix(range(18), (2, 9))
    _expect("new_sum", function("", "replay.new_sum", "a b")(b, b), b * 2)
    _expect("sparse_product", product([1, 0, 2, 2, 0, 3, 1, 4], b, la.zeros((2, 9)), 0), a @ b)


def _check_align() -> None:
    wahba = function("wahba", "align.wahba", "source target pairs normalize least_gap", "R")
    points = la.matrix([[1, 2, 3], [2, -1, 0], [0, 1, -4]])
    turn = la.matrix([[0.6, -0.8, 0], [0, 0, -1], [0.8, 0.6, 0]])
    _expect("wahba", wahba(points, points @ turn.T, 3, False, 0), turn)


# By pack. The installer runs each alone to find the pack at fault.
CHECKS = {
    "align": _check_align,
    "arrange": _check_arrange,
    "array": _check_array,
    "eig": _check_eig,
    "eigh": _check_eigh,
    "elementary": _check_elementary,
    "reduce": _check_reduce,
    "replay": _check_replay,
    "signals": _check_signals,
    "solvers": _check_solvers,
    "streams": _check_streams,
    "svd": _check_svd,
}
