"""One rule for rank: columns that cancel exactly are dependent, and real ones are kept."""

import numpy as np
import pytest
from checks import assert_close, raises

import matrices
from linalg32_host import accuracy

JUDGES = """
from linalg32.fit import LeastSquares

def ranks(a):
    m, n = a.shape
    found = [la.matrix_rank(a), n - la.null_space(a).shape[1], len(la.svd_compact(a)[1])]
    found.append(la.lstsq(a, la.ones(m))[2])
    for plan in la.SVD(m, n), la.SVD(m, n, False), la.SVD(m, n, max_sweeps=40):
        plan.run(a)
        found.append(plan.rank)
    plan.run(a, warm=True)
    found.append(plan.rank)
    if m >= n:
        fit = LeastSquares(n)
        fit.add(a, 1)
        fit.solve()
        found.append(fit.rank)
    return found

def solutions(a, b):
    svd, fit = la.SVD(*a.shape), LeastSquares(a.shape[1])
    svd.run(a)
    fit.add(a, b)
    return la.lstsq(a, b)[0], fit.solve(), svd.solve(b), la.pinv(a) @ b

def by_qr(a, b):
    plan = la.QR(*a.shape)
    plan.run(a)
    return plan.solve(b)

def refuses(call, *operands):
    try:
        call(*operands)
    except la.LinAlgError:
        return True
    return False
"""


def row_counts(board):
    return (5, 12, 40, 200, 800) if board.backend == "native" else (5, 12, 150)


def dependent(kind, m):
    """Columns of which exactly one depends on the others, to within float32's own rounding."""
    random, i = matrices.seeded(kind, m), np.arange(m)
    ones, x, y = np.ones(m), *random.normal(size=(2, m))
    return matrices.rounded(
        np.column_stack(
            {
                "two constants": (ones, random.uniform(1, 9) * ones, i / m),
                "a sum": (x, y, x + y, ones),
                "a small difference": (1000 + i % 7, 1000 + i % 3, i % 7 - i % 3),
                "groups and an intercept": (i % 3 == 0, i % 3 == 1, i % 3 == 2, ones),
                "two clocks": (3600000 + 25 * i, 2 * (3600000 + 25 * i), ones),
                "other units": (1e6 * x, 1e-3 * y, 1e6 * x / 3),
            }[kind]
        )
    )


DEPENDENT = ["two constants", "a sum", "a small difference", "groups and an intercept"]
DEPENDENT += ["two clocks", "other units"]


@pytest.mark.parametrize("kind", DEPENDENT)
def test_every_routine_finds_the_one_dependent_column(board, kind):
    board.exec(JUDGES)
    for m in row_counts(board):
        a = dependent(kind, m)
        assert set(board.call("ranks", a)) == {a.shape[1] - 1}, m
        assert board.call("lambda a: refuses(by_qr, a, a[:, 0])", a), m


def test_qr_refuses_constant_columns_of_any_length(native_board):
    native_board.exec(JUDGES)
    for m in (2, 3, 7, 8, 9, 16, 33, 100, 1000, 3000):
        constants = matrices.seeded(m).uniform(0.1, 10, (12, 2)).tolist()
        test = f"lambda c: [refuses(by_qr, la.ones(({m}, 2)) * x, la.ones({m})) for x in c]"
        assert all(native_board.call(test, constants)), m


def real(kind, m):
    """Columns that float32 holds exactly, and coefficients."""
    i = np.arange(m)
    if kind == "ticks":
        return np.column_stack([3600000 + i * max(1, 40 // m), np.ones(m)]), [0.25, -899985]
    if kind == "years":
        years = 2000 + i * 7 % 25
        return np.column_stack([years**2, years, np.ones(m)]), [0.125, -502, 504020]
    return np.column_stack([2 * i, np.ones(m)]), [0.0025, 15]


@pytest.mark.parametrize("kind", ["ticks", "years", "a long line"])
def test_every_routine_keeps_real_columns(board, kind):
    board.exec(JUDGES)
    for m in row_counts(board):
        a, x = real(kind, m)
        b = matrices.rounded(a @ x)
        assert set(board.call("ranks", a)) == {len(x)}, m
        bound = accuracy.EPS * np.linalg.cond(a / np.linalg.norm(a, axis=0)) / 2 + 1e-3
        for found in (*board.call("solutions", a, b), board.call("by_qr", a, b)):
            np.testing.assert_allclose(found, x, rtol=bound, err_msg=str(m))


@pytest.mark.parametrize("kind", ["ticks", "years", "a long line"])
def test_thousands_of_rows(fresh_board, kind):
    board, (a, x) = fresh_board("native", heap_kb=2000), real(kind, 6000)
    board.exec(JUDGES)
    assert set(board.call("ranks", a)) == {len(x)}
    assert set(board.call("ranks", np.column_stack([a, 3 * a[:, -1]]))) == {len(x)}
    for found in board.call("solutions", a, a @ x):
        np.testing.assert_allclose(found, x, rtol=0.01)


@pytest.mark.parametrize("scale", [1e-25, 1, 1e25])
def test_rank_of_products_in_any_units(board, scale):
    board.exec(JUDGES)
    shapes = [(3, 3, 2), (6, 6, 3), (9, 4, 3), (4, 9, 2)]
    for m, n, rank in shapes + [(16, 16, 15), (40, 30, 12)] * (board.backend == "native"):
        random = matrices.seeded(m, n)
        a = np.float32(random.normal(size=(m, rank))) @ np.float32(random.normal(size=(rank, n)))
        for units in (1, 2.0 ** random.integers(-15, 16, n) if m >= n else 1):
            assert set(board.call("ranks", a * units * scale)) == {rank}, (m, n)


def test_rows_in_other_units_are_as_regular_to_the_svd_as_to_solve(board):
    for n in (2, 3, 6):
        a = matrices.general("graded rows", n, n)
        assert board.call("lambda a: (la.matrix_rank(a), la.matrix_rank(a.T))", a) == (n, n)


def test_a_small_column_outlasts_the_noise_of_large_dependent_ones(board):
    board.exec(JUDGES)
    a = dependent("other units", 30)
    b = matrices.rounded(a @ [1e-6, 1e3, 0])
    for x in board.call("solutions", a, b):
        np.testing.assert_allclose(x, [0.9e-6, 1e3, 0.3e-6], rtol=1e-3)


def test_exactly_singular_matrices_are_refused_at_every_size(board):
    board.exec(JUDGES)
    board.exec(
        "def verdicts(n, k):\n"
        "    a = (la.eye(n) * n - 1) * k\n"
        "    by_lu, by_cholesky = lambda a: la.LU(n).run(a), lambda a: la.Cholesky(n).run(a)\n"
        "    calls = la.inv, la.cholesky, by_lu, by_cholesky\n"
        "    solvers = la.solve, by_qr\n"
        "    refused = [refuses(f, a) for f in calls] + [refuses(f, a, a[0]) for f in solvers]\n"
        "    return refused + [not la.is_positive_definite(a), la.matrix_rank(a) == n - 1]"
    )
    for n in range(2, 65) if board.backend == "native" else (2, 3, 7, 10, 16):
        for k in (1, 9, 3 + n % 5 * 2) if n < 34 else (1 + n % 13,):
            assert all(board.call("verdicts", n, k)), (n, k)


def test_cholesky_refuses_a_singular_matrix_with_no_small_pivot(board):
    for n in (9, 12):
        rows = np.eye(n - 1, n, 1) - np.eye(n - 1, n) * 3
        a = (rows.T @ rows)[::-1, ::-1]
        for given in (a, a[::-1, ::-1]):
            with raises("LinAlgError", "not positive definite"):
                board.call("la.cholesky", given)


def test_tol_is_absolute_and_rtol_a_share(board):
    a = np.diag([500.0, 20, 5])
    assert [board.call("la.matrix_rank", a, tol) for tol in (0, 1, 5, 100, 500)] == [3, 3, 2, 1, 0]
    assert [board.call("la.matrix_rank", a, rtol=share) for share in (0, 0.02, 1)] == [3, 2, 0]
    with raises("ValueError", "not both"):
        board.call("la.matrix_rank", a, 1, 0.1)


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
def test_lowrank_keeps_clean_data(board, scale):
    for m, n, values in [(30, 3, [7, 6]), (8, 8, [9, 1, 0.9, 0.8, 0.7]), (4, 12, [5]), (2, 2, [1])]:
        a = matrices.with_singular_values(matrices.seeded(m, n), m, n, np.array(values) * scale)
        assert_close(board.call("la.lowrank", a), a)


def test_lowrank_asks_for_k_where_it_sees_no_noise_floor(board):
    random = matrices.seeded("no floor")
    flat, decaying = np.eye(6), matrices.with_singular_values(random, 12, 12, 0.5 ** np.arange(12))
    few = [matrices.with_singular_values(random, m, 3, [9, 3, 1]) for m in (3, 60)]
    for a in (flat, decaying, *few, random.normal(size=(10, 10)), np.array([[1.0, 2, 3]])):
        with raises("LinAlgError", "give k"):
            board.call("la.lowrank", a)


def test_lowrank_sees_the_floor_beside_a_dead_channel(board):
    random = matrices.seeded("dead")
    a = matrices.with_singular_values(random, 20, 12, [9, 3]) + random.normal(0, 0.02, (20, 12))
    a[:, 4] = 0
    u, s, vh = np.linalg.svd(a)
    assert_close(board.call("la.lowrank", a), u[:, :2] * s[:2] @ vh[:2])
