"""Views go wherever a Matrix goes, keep their storage alive, and never reach outside it."""

import numpy as np
import pytest
from against_numpy import assert_refused, cases

# Each gives a view with the entries of x, in a base that is otherwise full of 99.
LAYOUTS = """
def strided(x):
    base = la.full([2 * n + 1 for n in x.shape], 99)
    return (base[1::2, 1::2] if x.ndim == 2 else base[1::2]).load(x)

def backward(x):
    return la.flip(la.flip(x).copy())

def transposed(x):
    return x.T.copy().T if x.ndim == 2 else la.full((len(x), 3), 99)[:, 1].load(x)

def inner(x):
    return la.full(x.size + 3, 99)[2:-1].reshape(x.shape).load(x)

def dense(x):
    return x.copy()

def plan(made, a, *results):
    made.run(a)
    return [getattr(made, name) for name in results]

def solved(made, a, b, out):
    for _ in range(2):  # the second call takes a shorter way
        made.run(a)
        out[...] = 0
        assert made.solve(b, out) is out
    assert out.base is None or la.sum(out.base == 99) == out.base.size - out.size
    return [out.copy()]

tall = la.matrix([[3, 1, -2], [1, 5, 1], [-1, 2, 4], [2, -3, 1]])
given = {"tall": tall, "wide": tall.T, "square": tall[:3], "definite": tall.T @ tall,
         "mass": la.diag([1, 2, 3]) + 0.5, "b3": la.matrix([1, -2, 3]),
         "B3": tall.T[:, :2], "B4": tall[:, 1:] + 1, "x3": la.zeros(3), "X3": la.zeros((3, 2)),
         "b4": la.matrix([1, 2, 0, 4]), "flat": la.outer([1, 2, 3, 4], [1, 0, 2])}

def results(call, layout):
    scope = {name: layout(given[name]) for name in given if name in call}
    inputs = [(name, scope[name]) for name in scope if name not in ("x3", "X3")]
    scope.update(la=la, plan=plan, solved=solved)
    found = eval(call, scope)
    found = list(found) if isinstance(found, (tuple, list)) else [found]
    assert all([la.array_equal(x, given[name]) for name, x in inputs]), call
    assert all([getattr(x, "base", None) is None for x in found]), "a view from " + call
    return found
"""
CALLS = cases("""
    la.svd(tall)  la.svd(wide, True)  la.svd(tall, True, method="qr")  la.svdvals(wide)
    la.svd_compact(flat)  la.svd_truncated(tall, 2)  la.lowrank(tall, 1)  la.matrix_rank(flat)
    la.null_space(wide)  la.pinv(tall)  la.pinv(flat)  la.cond(tall)  la.eigh(definite)
    la.eigh(definite, method="qr")  la.eigvalsh(definite)  la.eigh(definite, mass)  la.lu(tall)
    la.is_symmetric(definite)  la.is_positive_definite(definite)  la.solve(square, b3)
    la.solve(square, B3)  la.solve_triangular(square, B3, True)  la.solve_triangular(square, b3)
    la.inv(square)  la.det(square)  la.slogdet(square)  la.cholesky(definite)  la.qr(tall)
    la.qr(tall, "complete")  la.qr(tall, "r")  la.lstsq(tall, B4)  la.lstsq(wide, b3)
    la.lstsq(flat, b4)  la.lstsq(tall, b4, damp=0.5)  la.norm(tall, 2)  la.trace(square)
    la.cross(b3, square[0])  plan(la.SVD(4, 3), tall, "U", "S", "Vh")  plan(la.QR(4, 3), tall, "R")
    plan(la.Eigh(3), definite, "w", "V")  plan(la.Cholesky(3), definite, "L")
    solved(la.SVD(4, 3), tall, b4, x3)  solved(la.SVD(4, 3), tall, B4, X3)
    solved(la.LU(3), square, b3, x3)  solved(la.LU(3), square, B3, X3)
    solved(la.Cholesky(3), definite, b3, x3)  solved(la.Cholesky(3), definite, B3, X3)
    solved(la.QR(4, 3), tall, b4, x3)  solved(la.QR(4, 3), tall, B4, X3)
    la.matmul(wide, B4, X3).copy()  la.transpose(B3.T, X3).copy()  la.add_scaled(X3, 2, B3).copy()
    la.copy_block(b3[:2], X3, 1).copy()  la.cross(b3, square[0], x3).copy()
""")


def test_solvers_and_plans_take_views(quick_board):
    quick_board.exec(LAYOUTS)
    for call in CALLS:
        expected, *others = quick_board.get(
            f"[results({call!r}, x) for x in (dense, strided, backward, transposed, inner)]"
        )
        for found in others:
            for got, wanted in zip(found, expected, strict=True):
                size = np.abs(np.asarray(wanted, float)).max(initial=0)
                np.testing.assert_allclose(got, wanted, rtol=0, atol=1e-6 * size, err_msg=call)


def test_results_own_their_storage(quick_board):
    calls = cases("""
        +a  a + 0  a.copy()  a.flatten()  a.astype(float)  a[[0]]  a[a > 0]  la.array(a)  la.copy(a)
        la.matrix(a, (9,))  la.concatenate([a])  la.vstack([a])  la.hstack([a])  la.block([[a]])
        la.column_stack([a])  la.stack([a[0]])  la.roll(a, 0)  la.tril(a)  la.kron(a, [1])
        la.kron(a[0], [1])  la.diff(a, 0)  la.cumsum(a)  la.sum(a, 0)  la.median(a, 0)  la.cov(a)
        la.sort(a)
        la.clip(a, None, None)  la.where(1, a, 0)  la.diag(a)  la.linspace(0, 1, 3)  la.round(a)
        la.outer(a, a)  la.cross(a, a)  la.argsort(a)  la.nonzero(a)[0]  la.eye(2, dtype=float)
    """)
    quick_board.exec("a = la.arange(9.0).reshape(3, 3).T")
    views = "lambda calls: [x for x in calls if eval(x).base is not None or eval(x) is a]"
    assert quick_board.call(views, calls) == []


def test_views_made_once_work_with_the_heap_locked(native_board):
    code = """
a = np.arange(36.0).reshape(6, 6) % 7 + 9 * np.eye(6)
out = np.zeros((12, 6))
block, flipped, row, column = a[:3, :3].T, a[::-2, ::2], a[5, ::-2], a[3:, 1]
top, low = out[:3, ::2], out[3:6, :3].T
x, y, z, t = out[6, :3], out[7:10, 5], out[10, ::-2], out[11, 3:]
def step(top, low, x, y, z, t):
    np.matmul(block, flipped, top)
    top += block
    top *= row
    np.subtract(top, 2, out=low)
    np.clip(low, 90, 400, out=low)
    np.sqrt(low, low)
    np.sum(low, axis=0, out=x)
    np.sin(column, out=y)
    np.maximum(y, row, out=y)
    np.degrees(y, y)
    np.dot(flipped, column, z)
    solve(block, row, t)
"""
    expected = {"np": np, "solve": lambda a, b, out: np.copyto(out, np.linalg.solve(a, b))}
    # numpy's dot takes no strided `out`.
    exec(code.replace("np.dot", "np.matmul") + "step(top, low, x, y, z, t)", expected)
    native_board.exec(
        f"""
import micropython
from linalg32 import numpy as np
{code}
lu = la.LU(3)
def solve(a, b, out):
    lu.run(a)
    lu.solve(b, out)
def locked():
    micropython.heap_lock()
    try:
        step(top, low, x, y, z, t)
    finally:
        micropython.heap_unlock()
step(top, low, x, y, z, t)
out[...] = 0
locked()
"""
    )
    np.testing.assert_allclose(native_board.get("out"), expected["out"], rtol=2e-6)


def test_a_view_keeps_its_base_alive(board):
    board.exec(
        "import gc\n"
        "views = [la.arange(40.0).reshape(5, 8)[::-2].T[3] for _ in range(3)]\n"
        "rows = iter(la.full((2, 9), 5)); data = la.arange(40.0)[7:9].data\n"
        "gc.collect(); litter = [la.full(n, -1) for n in (40, 18) * 20]"
    )
    assert board.get("[x.tolist() for x in views]") == [[35, 19, 3]] * 3
    assert board.get("next(rows).tolist(), list(data)") == ([5] * 9, [7, 8])


@pytest.mark.parametrize("resize", ["a.data.append(1)", "a.data.extend(b.data)"])
def test_a_view_of_a_resized_array_is_refused(quick_board, resize):
    uses = """x[0, 0]  x[0, 0] = 1; 0  x[...] = 0; 0  x + 1  x.copy()  x.tolist()  np.sum(x)
        np.add(b.T[::-1], 1, x)  la.svd(x)  x[[0]]  x[1:].T[0].sum()  repr(x)  x.load(b.T)  y.data
        np.array([y, y])  np.sort(x)  x.reshape(-1)  x @ x.T"""
    setup = f"x, y = a.T[::-1], a[3]; {resize}; "
    assert_refused(quick_board, {setup + use: "ValueError: .*resized" for use in cases(uses)})


def test_data(board):
    board.exec("a = la.zeros((3, 2)); a[1:].data[1] = 5; a.reshape(-1).data[0] = 4")
    assert board.get("a.data").tolist() == [4, 0, 0, 5, 0, 0]
    assert board.get("type(a[1].data) is memoryview, len(a[1].data), a[1].base is a") == (1, 2, 1)
    assert_refused(board, dict.fromkeys(["a[:, 0].data", "v[::-1].data"], r"TypeError: .*\.copy"))
