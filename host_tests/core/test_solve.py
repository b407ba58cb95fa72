"""Square systems: what is singular raises, and what is only badly scaled is solved."""

import numpy as np
import pytest
import scipy.io
import scipy.linalg
from checks import assert_accurate, assert_close, raises

import matrices
from linalg32_host import accuracy

REFUSALS = """
def refusals(a):
    n = len(a)
    b, lu, qr = la.ones(n), la.LU(n), la.QR(n, n)
    calls = (lambda: la.solve(a, b), lambda: la.inv(a), lambda: lu.run(a),
             lambda: (qr.run(a), qr.solve(b)))
    return [refuses(call) for call in calls]

def refuses(call, *operands):
    try:
        call(*operands)
    except la.LinAlgError:
        return True
    return False
"""


def sizes(board):
    return (2, 3, 4, 5, 8) + ((6, 11, 16, 24, 32, 48) if board.backend == "native" else ())


@pytest.mark.parametrize("kind", matrices.SINGULAR_KINDS)
def test_singular_matrices_raise(board, kind):
    board.exec(REFUSALS)
    for n in sizes(board):
        assert board.call("refusals", matrices.general(kind, n, n)) == [True] * 4, n


def test_a_last_pivot_of_rounding_noise_raises(board):
    board.exec(REFUSALS)
    for n in sizes(board):
        for seed in range(12 if board.backend == "native" else 4):
            random = matrices.seeded(n, seed)
            a = matrices.uniform(random, n, n - 1) @ matrices.uniform(random, n - 1, n)
            if seed % 2:
                a *= np.outer(*10 ** random.uniform(-4, 4, (2, n)))
            assert board.call("refusals", a) == [True] * 4, (n, seed)


def test_cholesky_refuses_what_is_semidefinite(board):
    board.exec(REFUSALS)
    use = "lambda a, plan: (plan.run(a), plan.solve(la.ones(len(a))))"
    for n in sizes(board):
        for seed in range(8):
            factor = matrices.uniform(matrices.seeded(n, seed), n, n - 1)
            test = f"lambda a: refuses({use}, a, la.Cholesky({n}))"
            assert board.call(test, factor @ factor.T), (n, seed)


def test_hilbert_5_solves_and_7_raises(board):
    a, b = matrices.hilbert(5), np.ones(5)
    assert_accurate(accuracy.solve(a, b, board.call("la.solve", a, b)))
    assert_accurate(accuracy.inv(a, board.call("la.inv", a)))
    board.exec(REFUSALS)
    for n in (7, 8, 12):
        assert board.call("refusals", matrices.hilbert(n)) == [True] * 4


def check_rescaled(board, a, rows, columns):
    """The solution is as good, in each column's own unit, as that of the unscaled system."""
    scaled = matrices.rounded(a * np.outer(rows, columns))
    b = matrices.rounded(a @ matrices.uniform(matrices.seeded(len(a)), len(a)) * rows)
    exact = np.linalg.solve(scaled / np.outer(rows, columns), b / rows)
    x = board.call("la.solve", scaled, b)
    assert_close(x * columns, exact, accuracy.LIMIT * np.linalg.cond(a, 1) * accuracy.EPS)


def test_a_diagonal_in_very_different_units(board):
    a = np.diag([1e-10, 1e10])
    np.testing.assert_allclose(board.call("la.solve", a, [1, 1]), [1e10, 1e-10], rtol=1e-6)
    np.testing.assert_allclose(board.call("la.inv", a), np.diag([1e10, 1e-10]), rtol=1e-6)
    np.testing.assert_allclose(board.call("la.cholesky", a), np.diag([1e-5, 1e5]), rtol=1e-6)


@pytest.mark.parametrize("row_decades, column_decades", [(10, 0), (0, 10), (5, 5), (8, 8)])
@pytest.mark.parametrize("kind", ["random", "banded"])
def test_rows_and_columns_in_different_units(board, kind, row_decades, column_decades):
    for n in sizes(board):
        random = matrices.seeded(n, kind)
        rows = 10 ** random.uniform(-row_decades, row_decades, n)
        columns = 10 ** random.uniform(-column_decades, column_decades, n)
        check_rescaled(board, matrices.general(kind, n, n), rows, columns)


def test_west0067_rescaled(board, shared_data):
    a = scipy.io.mmread(shared_data("hb/west0067.mtx"), spmatrix=False).toarray()
    random = matrices.seeded("west")
    extremes, between = random.choice([-5.0, 5.0], (2, 67)), random.uniform(-5, 5, (2, 67))
    cases = [extremes, between, extremes * [[1], [0]], extremes * [[0], [1]], extremes * 0]
    for powers in cases if board.backend == "native" else cases[:1]:
        check_rescaled(board, a, *10**powers)


def test_hard_cases(board):
    assert_close(board.call("la.inv", [[0, 1], [1, 0]]), [[0, 1], [1, 0]], 0)
    assert board.call("la.inv", [[2e-7, 1], [1, 1]])[0, 0] == pytest.approx(-1.0000002, abs=1.2e-7)
    assert_close(board.call("la.inv", [[1e-7, 0], [0, 1e-7]]), 1e7 * np.eye(2), 2e-7)
    with raises("LinAlgError", "singular"):
        board.call("la.inv", [[1, 2], [2, 4]])
    with raises("LinAlgError", "singular"):
        board.call("la.solve", [[1, 2, 3], [4, 5, 6], [7, 8, 9]], [1, 0, 1])


def test_qr_has_numpys_signs(board):
    hard = np.array([[1, 1, 0], [0, 0, 2], [0, 0, -1]])
    drawn = [matrices.general("random", m, n) for m, n in [(3, 3), (7, 4), (3, 6), (17, 17)]]
    for a in [hard, -np.eye(4), np.array([[-0.0, 1], [1, 1]]), *drawn]:
        for mode in ("reduced", "complete"):
            for got, expected in zip(
                board.call("la.qr", a, mode), np.linalg.qr(a, mode), strict=True
            ):
                assert_close(got, expected)
        assert_close(board.call("la.qr", a, mode="r"), np.linalg.qr(a, "r"))


def test_lu_has_scipys_pivots(board):
    for m, n in [(3, 3), (4, 4), (7, 4), (3, 6), (12, 12)]:
        a = matrices.general("random", m, n)
        for got, expected in zip(board.call("la.lu", a), scipy.linalg.lu(a), strict=True):
            assert_close(got, expected)


def test_solve_triangular_reads_one_triangle(board):
    a, b = matrices.general("random", 6, 6) + 3 * np.eye(6), np.arange(6.0)
    for lower in (False, True):
        expected = scipy.linalg.solve_triangular(a, b, lower=lower)
        assert_close(board.call("la.solve_triangular", a, b, lower), expected)
    with raises("LinAlgError", "singular"):
        board.call("la.solve_triangular", [[1, 2], [0, 0]], [1, 1])


@pytest.mark.parametrize("kind", ["random", "diagonal", "graded rows", "1e-30", "1e30"])
def test_slogdet(board, kind):
    for n in sizes(board):
        a = matrices.general(kind, n, n)
        sign, logarithm = np.linalg.slogdet(a)
        assert board.call("la.slogdet", a) == (sign, pytest.approx(logarithm, 1e-6, 1e-4))


@pytest.mark.parametrize("n", [2, 3])
def test_small_determinants_over_the_whole_range(board, n):
    rng = np.random.default_rng(n)
    for _ in range(60):
        rows, columns = 10 ** rng.uniform(-6, 6, (n, 1)), 10 ** rng.uniform(-6, 6, n)
        a = (rng.uniform(-1, 1, (n, n)) * rows * columns).astype(np.float32)
        exact = np.linalg.det(a.astype(float))
        condition = np.abs(a * np.linalg.inv(a.astype(float)).T).sum()
        assert board.call("lambda a: la.det(a.T)", a) == pytest.approx(exact, 3e-7 * condition, 0)
        a[0] = a[1]
        assert abs(board.call("la.det", a)) <= 3e-7 * np.prod(np.abs(a).max(0), dtype=float)


def test_det(board):
    for n in (1, 2, 3, 4, 9):
        a = matrices.general("random", n, n)
        assert board.call("la.det", a) == pytest.approx(np.linalg.det(a), rel=1e-5)
    assert board.call("la.det", np.diag([1e30, 1e30, 1e-30, -1e-30])) == pytest.approx(-1)
    assert board.call("la.det", [[1, 2], [2, 4]]) == 0
    assert board.call("la.slogdet", np.zeros((3, 3))) == (0, -np.inf)
    with raises("LinAlgError", "slogdet"):
        board.call("la.det", 1e30 * np.eye(2))


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_definiteness_does_not_depend_on_scale(board, scale):
    definite = matrices.symmetric("graded", 6, definite=True)
    assert board.call("la.is_positive_definite", definite * scale) is True
    for a in (matrices.symmetric("random", 6), matrices.chain(6), -definite, np.zeros((2, 2))):
        assert board.call("la.is_positive_definite", a * scale) is False
        with raises("LinAlgError", "not positive definite"):
            board.call("la.cholesky", a * scale)
    assert board.call("la.is_positive_definite", np.array([[2, 1], [0, 2]]) * scale) is False
