"""lstsq, and the functions that judge rank."""

from fractions import Fraction

import numpy as np
import pytest
import scipy.linalg
from checks import assert_accurate, assert_close, raises

import matrices
from linalg32_host import accuracy


def shortest(left, right, b):
    """The minimum-norm solution for left @ right, both of full rank; exact in `right`."""
    exact = np.vectorize(Fraction, otypes=[object])
    right = exact(right)
    system = np.column_stack([right @ right.T, exact(np.linalg.lstsq(left, b)[0])])
    for i in range(len(system)):
        pivot_row = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot_row)
        system[i] = pivot_row
    return (right.T @ system[:, -1]).astype(float)


def test_longley(board, shared_data):
    path = shared_data("nist/Longley.dat")
    certified = np.loadtxt(path, skiprows=30, max_rows=7, usecols=1)
    y, *columns = np.loadtxt(path, skiprows=60).T
    a = np.column_stack([np.ones(16), *columns])
    random = matrices.seeded("Longley")
    orders = [(np.arange(16), np.arange(7))]
    orders += [(random.permutation(16), random.permutation(7)) for _ in range(3)]
    for rows, order in orders:
        x, residuals, rank, s = board.call("la.lstsq", a[rows][:, order], y[rows])
        assert rank == 7
        np.testing.assert_allclose(x, certified[order], rtol=2e-3)
        np.testing.assert_allclose(residuals, [836424.0555], rtol=2e-3)
        np.testing.assert_allclose(s, np.linalg.svd(a, compute_uv=False), rtol=1e-2)


def test_a_trend_over_calendar_years(board):
    random = matrices.seeded("years")
    years = np.arange(1990, 2010)
    a = np.column_stack([np.ones(20), years, random.integers(9e5, 1e6, 20)])
    b = matrices.rounded(a @ [-4e6, 2e3, 1e-4] + random.normal(size=20))
    for scale in (2.0**-100, 1, 2.0**100):
        x, _, rank, _ = board.call("la.lstsq", a, b * scale)
        assert rank == 3
        # One rounding of the first term is 3% of the last; refinement regains 7 bits or more.
        np.testing.assert_allclose(x, np.linalg.lstsq(a, b, 0)[0] * scale, rtol=0.03 / 2**7)


@pytest.mark.parametrize("m, n, rank", [(9, 4, 4), (4, 4, 4), (3, 7, 3), (9, 5, 2), (4, 8, 3)])
@pytest.mark.parametrize("sides", [(), (1,), (3,)])
def test_all_four_results_are_numpys(board, m, n, rank, sides):
    random = matrices.seeded(m, n)
    a = matrices.with_singular_values(random, m, n, np.linspace(2, 1, rank))
    b = matrices.uniform(random, m, *sides)
    got, expected = board.call("la.lstsq", a, b), np.linalg.lstsq(a, b, 1e-6)
    assert got[2] == expected[2] == rank
    for part in (0, 1, 3):
        assert_close(got[part], expected[part])


@pytest.mark.parametrize("spread", [0, 4, 10, 25])
def test_minimum_norm_in_the_users_units(board, spread):
    for seed in range(12):
        random = matrices.seeded(spread, seed)
        m, n = random.integers(3, 9, 2)
        rank = random.integers(1, min(m, n - 1) + 1)
        left = np.round(20 * matrices.orthonormal(random, m, rank))
        copies = np.eye(rank)[:, random.integers(0, rank, n - rank)]
        others = copies if seed % 2 else random.integers(-2, 3, (rank, n - rank))
        right = random.permutation(np.hstack([np.eye(rank), others]), axis=1)
        right *= 2.0 ** random.integers(-spread, spread + 1, n)
        a, b = left @ right, matrices.uniform(random, m)
        x, residuals, found, _ = board.call("la.lstsq", a, b)
        expected = shortest(left, right, b)
        assert (found, residuals.shape) == (rank, (0,))
        assert_close(x, expected, 1e-4)
        assert_close(a @ x, a @ expected, 1e-4)


def test_large_duplicates_beside_a_small_column(board):
    random = matrices.seeded("duplicates")
    left = matrices.rounded(random.normal(size=(12, 3)) * [1e3, 1, 1e-3])
    right = np.eye(3)[:, [0, 1, 0, 2]]
    b = matrices.uniform(random, 12, 2)
    x, _, rank, _ = board.call("la.lstsq", left @ right, b)
    assert rank == 3
    np.testing.assert_allclose(x.T, [shortest(left, right, side) for side in b.T], rtol=1e-4)


def test_a_long_record_keeps_its_nearly_dependent_columns(board):
    m = 2000 if board.backend == "native" else 400
    a = matrices.with_singular_values(matrices.seeded(m), m, 2, [1, 3e-5])
    assert board.call("la.lstsq", a, a[:, 0])[2] == 2


def test_an_explicit_rcond_is_numpys_unscaled_rule(board):
    a, b = matrices.general("random", 8, 3) * [1, 1e-3, 1e-9], np.arange(8.0)
    assert board.call("la.lstsq", a, b)[2] == 3
    for rcond, rank in [(0, 3), (1e-6, 2), (1e-2, 1), (2, 0)]:
        x, _, found, _ = board.call("la.lstsq", a, b, rcond)
        assert found == rank
        assert_close(x, np.linalg.pinv(a, rcond) @ b, 1e-4)
        assert_close(board.call("la.pinv", a, rcond), np.linalg.pinv(a, rcond), 1e-4)


@pytest.mark.parametrize("kind", ["random", "rank deficient", "steep", "graded columns", "zero"])
def test_damp_is_ridge_regression(board, kind):
    for m, n in [(8, 4), (3, 6), (6, 6)]:
        a, b = matrices.general(kind, m, n), matrices.uniform(matrices.seeded(m), m)
        for damp in (0.05, 3):
            stacked = np.vstack([a, damp * np.eye(n)])
            expected = np.linalg.lstsq(stacked, np.append(b, np.zeros(n)))[0]
            assert_close(board.call("la.lstsq", a, b, damp=damp)[0], expected, 1e-4)


def test_slight_damping_survives_where_normal_equations_would_not(board):
    a = matrices.with_singular_values(matrices.seeded("damp"), 6, 3, [1, 1e-2, 1e-4])
    b = matrices.rounded(a @ [1, 2, 3])
    expected = np.linalg.lstsq(np.vstack([a, 1e-4 * np.eye(3)]), np.append(b, [0, 0, 0]))[0]
    assert_close(board.call("la.lstsq", a, b, damp=1e-4)[0], expected, 2e-3)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
@pytest.mark.parametrize("m, n, rank", [(7, 4, 2), (3, 6, 3), (4, 7, 1), (4, 4, 4), (3, 2, 0)])
def test_rank_and_what_follows_from_it(board, m, n, rank, scale):
    values = np.linspace(2, 1, rank) * scale
    a = matrices.with_singular_values(matrices.seeded(m, n), m, n, values)
    assert board.call("la.matrix_rank", a) == rank
    u, s, vh = board.call("la.svd_compact", a)
    assert (u.shape, vh.shape) == ((m, rank), (rank, n))
    assert_close(s, values)
    assert_close(u * s @ vh, a)
    null, expected = board.call("la.null_space", a), scipy.linalg.null_space(a, 1e-6)
    assert null.shape == (n, n - rank)
    assert_close(null @ null.T, expected @ expected.T)
    assert_accurate({"orthogonality": accuracy.orthogonality(null, n)})
    assert_close(board.call("la.pinv", a), np.linalg.pinv(a, 1e-6))


def test_tolerances_are_shares_of_the_largest_singular_value(board):
    for scale in (1e-9, 1e9):
        a = np.diag([1, 1e-2, 1e-4]) * scale
        ranks = [board.call("la.matrix_rank", a, rtol=share) for share in (0, 1e-3, 0.1, 1)]
        assert ranks == [3, 2, 1, 0]
        assert board.call("la.null_space", a, 1e-3).shape == (3, 1)
        assert board.call("la.cond", a) == pytest.approx(1e4, rel=1e-5)
    assert board.call("la.cond", np.diag([1.0, 0])) == np.inf
    assert board.call("la.cond", np.diag([1e20, 1e-20])) == np.inf
    assert board.get("la.matrix_rank([0, 2]), la.matrix_rank([0, 0])") == (1, 0)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_truncation(board, scale):
    a = matrices.with_singular_values(
        matrices.seeded("cut"), 6, 5, np.array([4, 2, 1, 0.5]) * scale
    )
    u, s, vh = np.linalg.svd(a)
    cuts = [({"k": k}, k) for k in (0, 1, 3, 5)] + [({}, 4)]
    cuts += [({"energy": e}, k) for e, k in [(1e-9, 1), (0.75, 1), (0.76, 2), (0.95, 3), (1, 4)]]
    for options, k in cuts:
        left, values, right = board.call("la.svd_truncated", a, **options)
        assert (left.shape, values.shape, right.shape) == ((6, k), (k,), (k, 5))
        best = u[:, :k] * s[:k] @ vh[:k]
        assert_close(left * values @ right, best)
        if "k" in options:
            assert_close(board.call("la.lowrank", a, k), best)


def test_an_energy_that_is_met_exactly(board):
    assert len(board.call("la.svd_truncated", np.diag([3.0, 1]), energy=0.9)[1]) == 1
    assert len(board.call("la.svd_truncated", np.eye(5), energy=0.6)[1]) == 3
    assert len(board.call("la.svd_truncated", np.zeros((2, 2)), energy=0.5)[1]) == 0


@pytest.mark.parametrize("m, n", [(12, 12), (9, 20)])
def test_lowrank_finds_the_signal_in_noise(board, m, n):
    random = matrices.seeded(m, n)
    noisy = matrices.with_singular_values(random, m, n, [9, 3]) + random.normal(0, 0.05, (m, n))
    u, s, vh = np.linalg.svd(noisy)
    assert_close(board.call("la.lowrank", noisy), u[:, :2] * s[:2] @ vh[:2])
    assert not board.call("la.lowrank", np.zeros((m, n))).any()


@pytest.mark.parametrize("m, factor", [(5, 2.858), (10, 2.171)])
def test_lowrank_cuts_at_the_published_multiple_of_the_median(board, m, factor):
    a = np.eye(m, 5) * [1.01 * factor, 0.99 * factor, 1, 0.5, 0.2]
    assert_close(board.call("la.lowrank", a), a * [1, 0, 0, 0, 0])


@pytest.mark.parametrize(
    "call, kind, pattern",
    [
        ("lstsq(a, b, rcond=-0.5)", "ValueError", "rcond"),
        ("lstsq(a, b, damp=-1)", "ValueError", "damp"),
        ("lstsq(a, b, damp=float('nan'))", "ValueError", "damp"),
        ("lstsq(a, b, damp='1')", "TypeError", "damp"),
        ("pinv(a, float('inf'))", "ValueError", "rcond"),
        ("matrix_rank(a, '1')", "TypeError", "tol"),
        ("svd_truncated(a, 4)", "ValueError", r"k = 4.*\(3, 3\)"),
        ("svd_truncated(a, 1.0)", "TypeError", "integer"),
        ("svd_truncated(a, 1, 0.5)", "ValueError", "not both"),
        ("svd_truncated(a, energy=0)", "ValueError", "energy"),
        ("svd_truncated(a, energy=95)", "ValueError", "energy"),
        ("lowrank(a, -1)", "ValueError", "k = -1"),
    ],
)
def test_bad_options(board, call, kind, pattern):
    with raises(kind, pattern):
        board.exec(f"a, b = la.eye(3), la.ones(3)\nla.{call}")


@pytest.mark.parametrize("damp", [1e-2, 1e-3, 1e-4])
def test_slight_damping_does_not_magnify_the_noise_in_dependent_columns(board, damp):
    a = np.array([[1, 100, 101], [2, 300, 302], [5, 200, 205], [1, 700, 701]], dtype=float)
    b = np.array([1, -1, 2, 1], dtype=float)
    expected = np.linalg.lstsq(np.vstack([a, damp * np.eye(3)]), [*b, 0, 0, 0])[0]
    np.testing.assert_allclose(board.call("la.lstsq", a, b, damp=damp)[0], expected, atol=1e-4)
