"""Plans: reuse, warm starts, deadlines, and no allocation."""

import numpy as np
import pytest
from checks import assert_accurate, assert_close, raises

import matrices
from linalg32_host import accuracy

# How to make each Jacobi plan, what it fills, and what judges that.
JACOBI = {
    "SVD": ("la.SVD({n}, {n}, {options})", "plan.U, plan.S, plan.Vh", accuracy.svd),
    "Eigh": ("la.Eigh({n}, method='jacobi', {options})", "plan.w, plan.V", accuracy.eigh),
}
jacobi_plans = pytest.mark.parametrize("name", JACOBI)

DRIFT = """
def drift(runs):
    # Back and forth, so that the input stays bounded while the vectors keep turning.
    for i in range(runs):
        la.add_scaled(a, 1 if i // 500 % 2 else -1, step)
        plan.run(a, warm=True)
"""


def make(board, name, n, options=""):
    board.exec("plan = " + JACOBI[name][0].format(n=n, options=options))
    board.put("a", matrices.symmetric("random", n))


def ratios(board, name):
    return JACOBI[name][2](board.get("a"), *board.get(JACOBI[name][1]))


def check_long_warm_run(board, name, n):
    make(board, name, n)
    board.put("step", matrices.symmetric("random", n, seed=1) * 2e-3)
    board.exec(DRIFT + "drift(1)")
    assert_accurate(ratios(board, name))
    board.exec("drift(10_000)", timeout=600)
    assert_accurate(ratios(board, name))


@jacobi_plans
@pytest.mark.parametrize("n", [3, 4, 8])
def test_native_warm_plan_is_as_accurate_after_10000_runs(native_board, name, n):
    check_long_warm_run(native_board, name, n)


@jacobi_plans
def test_warm_plan_is_as_accurate_after_10000_runs_on_x64(unix_board, name):
    check_long_warm_run(unix_board, name, 4)


@jacobi_plans
def test_a_warm_start_saves_sweeps(board, name):
    make(board, name, 6)  # from 7 on, a cold SVD has a head start that is not counted in sweeps
    cold = board.get("plan.run(a), plan.sweeps")[1]
    board.put("step", matrices.symmetric("random", 6, seed=1) * 1e-3)
    board.exec("a += step; plan.run(a, warm=True)")
    assert board.get("plan.sweeps") < cold
    assert_accurate(ratios(board, name))


@jacobi_plans
@pytest.mark.parametrize("n", [2, 3, 4, 7])
def test_a_warm_start_is_right_whatever_came_before(board, name, n):
    make(board, name, n)
    for kind in ("random", "zero", "1e30", "ones", "1e-30", "zero lines", "rank deficient"):
        board.put("a", matrices.symmetric(kind, n))
        board.exec("plan.run(a, warm=True)")
        assert_accurate(ratios(board, name), kind)
    for spoiled in ("0", "1", "float('nan')"):
        board.exec(f"for part in ({JACOBI[name][1]}): part[:] = {spoiled}")
        board.exec("plan.run(a, warm=True)")
        assert_accurate(ratios(board, name), spoiled)


@pytest.mark.parametrize("shape", [(9, 4), (3, 8), (20, 17)])
def test_a_warm_start_on_an_oblong_matrix(board, shape):
    board.exec(f"plan = la.SVD(*{shape})")
    for change in (0, 1e-3, 0.3):
        step = matrices.general("random", *shape, seed=1) * change
        board.put("a", matrices.general("random", *shape) + step)
        board.exec("plan.run(a, warm=True)")
        assert_accurate(ratios(board, "SVD"))


@jacobi_plans
def test_a_deadline_stops_early_and_says_how_far_it_got(board, name):
    make(board, name, 10)
    states = [
        board.get(f"plan.run(a, sweeps={k}), plan.sweeps, plan.converged, plan.off")[1:]
        for k in (1, 2, 3, 30)
    ]
    sweeps, converged, off = zip(*states, strict=True)
    assert sweeps[:3] == (1, 2, 3) and sweeps[3] < 15
    assert converged == (False, False, False, True)
    assert 1 > off[0] > off[1] > off[2] > off[3] and off[3] < 1e-5
    assert_accurate(ratios(board, name))


@jacobi_plans
@pytest.mark.parametrize("n", [3, 4, 8])
def test_single_warm_sweeps_add_up(board, name, n):
    make(board, name, n)
    board.exec("for _ in range(10): plan.run(a, warm=True, sweeps=1)")
    assert board.get("plan.converged") is True
    assert_accurate(ratios(board, name))


@jacobi_plans
def test_max_sweeps_raises_and_the_plan_still_works(board, name):
    make(board, name, 8, "max_sweeps=2")
    with raises("LinAlgError", "converge"):
        board.exec("plan.run(a)")
    assert board.get("plan.converged") is False
    board.put("a", matrices.symmetric("diagonal", 8))
    board.exec("plan.run(a)")
    assert_accurate(ratios(board, name))


@pytest.mark.parametrize("method", ["jacobi", "qr"])
def test_plans_give_what_the_functions_give_run_after_run(board, method):
    board.exec(
        f"svd, eig = la.SVD(7, 5, method={method!r}), la.Eigh(5, method={method!r})\n"
        f"values = la.SVD(7, 5, False, {method!r}), la.Eigh(5, False, {method!r})\n"
        "qr, cholesky = la.QR(7, 5), la.Cholesky(5)"
    )
    for kind, rank in [("random", 5), ("zero", 0), ("rank deficient", 2), ("graded", 5)]:
        a, b = matrices.general(kind, 7, 5), matrices.symmetric("random", 5, rank, definite=True)
        board.put("a", a)
        board.put("b", b)
        board.exec("for plan in svd, values[0], qr: plan.run(a)")
        board.exec("for plan in eig, values[1], cholesky: plan.run(b)")
        assert board.get("svd.rank, values[0].rank") == (rank, rank)
        assert_accurate(accuracy.svd(a, *board.get("svd.U, svd.S, svd.Vh")))
        assert_accurate(accuracy.svdvals(a, board.get("values[0].S")))
        assert_accurate(accuracy.qr(a, *board.get("qr.Q, qr.R")))
        assert_accurate(accuracy.eigh(b, *board.get("eig.w, eig.V")))
        assert_accurate(accuracy.eigvalsh(b, board.get("values[1].w")))
        assert_accurate(accuracy.cholesky(b, board.get("cholesky.L")))


@pytest.mark.parametrize("plan", ["SVD({n}, {n})", "QR({n}, {n})", "LU({n})", "Cholesky({n})"])
@pytest.mark.parametrize("n", [3, 9])
def test_solve_reuses_the_factors(board, plan, n):
    a = matrices.symmetric("random", n, definite=True)
    board.exec(f"plan = la.{plan.format(n=n)}")
    with raises("ValueError", "run the plan first"):
        board.exec(f"plan.solve(la.ones({n}))")
    board.call("plan.run", a.tolist())
    for shape in [(n,), (n, 1), (n, 5), (n,)]:
        b = matrices.uniform(matrices.seeded(shape), *shape)
        board.put("b", b)
        board.put("out", np.full(shape, np.nan))
        assert board.get("plan.solve(b, out) is out")
        assert_close(board.get("out"), np.linalg.solve(a, b))
    with raises("ValueError", "overlaps"):
        board.exec("plan.solve(b, b)")


@pytest.mark.parametrize("plan", ["LU(3)", "Cholesky(3)"])
def test_a_failed_run_leaves_no_stale_factors(board, plan):
    board.exec(f"plan = la.{plan}; plan.run(la.eye(3))")
    with raises("LinAlgError"):
        board.exec("plan.run(la.ones((3, 3)))")
    with raises("ValueError", "run the plan first"):
        board.exec("plan.solve(la.ones(3))")


LOCKED = """
import micropython

def work(n):
    out, x, b = la.zeros((n, n)), la.zeros(n), la.ones(n)
    three, normal = la.ones(3), la.zeros(3)
    svd, eig = la.SVD(n, n), la.Eigh(n, method="jacobi")
    solvers = [svd, la.SVD(n, n, method="qr"), la.LU(n), la.Cholesky(n), la.QR(n, n)]
    others = [eig, la.Eigh(n, method="qr"), la.Eigh(n, False), la.SVD(n, n, False)]
    plans, sample = solvers + others, list(range(n))
    la.matmul, la.add, la.subtract, la.multiply, la.divide, la.transpose
    la.add_scaled, la.copy_block, la.cross
    micropython.heap_lock()
    try:
        for plan in plans:
            plan.run(a)
        svd.run(a, warm=True)
        eig.run(a, warm=True, sweeps=2)
        state = svd.rank + svd.sweeps + eig.sweeps + eig.converged
        b.load(sample)
        for plan in solvers:
            plan.solve(b, x)
            plan.solve(a, out=out)
        la.matmul(a, a, out, transpose_a=True)
        la.add(a, a, out)
        la.subtract(out, a, out=out)
        la.multiply(out, 2.5, out)
        la.divide(out, 2, out)
        la.transpose(a, out)
        la.add_scaled(out, 0.5, a)
        la.copy_block(a, out)
        la.cross(three, three, normal)
        out += a
        out *= 3
        out -= a
    finally:
        micropython.heap_unlock()
    return x, out, state
"""


@pytest.mark.parametrize("n", [2, 3, 4, 8, 17, 33])
def test_native_plans_and_arithmetic_work_with_the_heap_locked(native_board, n):
    a = matrices.symmetric("random", n, definite=True)
    native_board.put("a", a)
    native_board.exec(LOCKED)
    x, out, state = native_board.call("work", n)
    assert_close(x, np.linalg.solve(a, np.arange(n)))
    assert_close(out, 5 * a)
    assert state > n


@pytest.mark.parametrize(("n", "sweeps"), [(8, 1), (16, 1), (16, 2), (24, 3)])
def test_an_early_stop_on_rank_one_gives_orthonormal_vectors(board, n, sweeps):
    board.exec(f"plan = la.SVD({n}, {n}); plan.run(la.ones(({n}, {n})), sweeps={sweeps})")
    u = board.get("plan.U")
    np.testing.assert_allclose(np.linalg.norm(u, axis=0), 1, atol=1e-6)
    if board.get("plan.converged"):
        assert_accurate(accuracy.svd(np.ones((n, n)), *board.get("plan.U, plan.S, plan.Vh")))


@jacobi_plans
@pytest.mark.parametrize("n", [3, 4, 5, 8])
@pytest.mark.parametrize("kind", ["ones", "rank deficient"])
def test_single_warm_sweeps_settle_on_a_singular_matrix(board, name, n, kind):
    make(board, name, n)
    board.put("a", matrices.symmetric(kind, n))
    board.exec("plan.run(a)\nfor _ in range(6): plan.run(a, warm=True, sweeps=1)")
    assert board.get("plan.converged") is True
    assert_accurate(ratios(board, name))


REFUSED_WHILE_LOCKED = """
import micropython

def caught(call, first, second=None):
    error = None
    micropython.heap_lock()
    try:
        call(first) if second is None else call(first, second)
    except Exception as raised:
        error = raised
    micropython.heap_unlock()
    return type(error).__name__ + ": " + str(error)

def divide_in_place(a, b):
    a /= b

singular, spoiled, x = la.ones((2, 2)), la.eye(2), la.zeros(2)
spoiled[0, 1] = float("nan")
"""


@pytest.mark.parametrize(
    "arguments, expected",
    [
        ("la.LU(2).run, singular", "LinAlgError: the matrix is singular"),
        ("la.Cholesky(2).run, singular", "LinAlgError: the matrix is not positive definite"),
        ("la.SVD(2, 2).run, spoiled", "ValueError: the input holds NaN"),
        ("la.Eigh(2).run, la.matrix([[1, 2], [3, 4]])", "ValueError: the matrix is not symmetric"),
        ("la.QR(3, 2).run, singular", "ValueError: the shapes do not match"),
        ("la.LU(2).solve, la.ones(2), x", "ValueError: there are no factors"),
        ("divide_in_place, singular, x", "LinAlgError: the result is past"),
    ],
)
def test_a_locked_heap_does_not_hide_the_real_exception(native_board, arguments, expected):
    native_board.exec(REFUSED_WHILE_LOCKED)
    for _ in range(2):
        assert native_board.get(f"caught({arguments})").startswith(expected)
