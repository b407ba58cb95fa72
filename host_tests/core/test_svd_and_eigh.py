"""What svd and eigh promise beyond the error ratio: small values, signs, options, hard cases."""

import numpy as np
import pytest
from checks import assert_accurate, assert_close, oriented, raises

import matrices
from linalg32_host import accuracy

METHODS = ["jacobi", "qr"]
ORDERS = {
    "falling": lambda scales, random: scales,
    "rising": lambda scales, random: scales[::-1],
    "shuffled": lambda scales, random: random.permutation(scales),
}


def singular_values_in_full(a):
    """Each to a relative 1e-9: LAPACK's QR iteration keeps that on columns sorted by length."""
    a = a[:, np.argsort(-np.linalg.norm(a, axis=0))]
    values = np.linalg.svd(np.linalg.qr(a, "r"), compute_uv=False)
    lengths = np.linalg.norm(a, axis=0)
    volume = np.log(np.linalg.svd(a / lengths, compute_uv=False)).sum() + np.log(lengths).sum()
    assert np.log(values).sum() == pytest.approx(volume, abs=1e-9)
    return values


def check_scaled_columns(board, m, n, order):
    random = matrices.seeded(m, n, order)
    even = matrices.with_singular_values(random, m, n, np.linspace(1, 3, n))
    a = matrices.rounded(even * ORDERS[order](np.logspace(0, -12, n), random))
    expected = singular_values_in_full(a)
    for given in (a, a.T) if m > n else (a,):
        np.testing.assert_allclose(board.call("lambda a: la.svd(a)[1]", given), expected, rtol=1e-5)
        np.testing.assert_allclose(board.call("la.svdvals", given), expected, rtol=1e-5)


@pytest.mark.parametrize("order", ORDERS)
def test_scaled_columns_keep_every_singular_value(board, order):
    for m, n in [(2, 2), (3, 3), (4, 4), (6, 6), (8, 8), (12, 12), (20, 5)]:
        check_scaled_columns(board, m, n, order)


@pytest.mark.parametrize("order", ORDERS)
def test_scaled_columns_of_large_matrices(native_board, order):
    for m, n in [(16, 16), (24, 24), (40, 40), (64, 64), (500, 9), (70, 33)]:
        check_scaled_columns(native_board, m, n, order)


@pytest.mark.parametrize("rows, columns", [(10, 4), (8, 8)])
def test_scaled_rows_and_columns_keep_every_value_and_no_noise(quick_board, rows, columns):
    for m, n in [(6, 6), (20, 12), (32, 32)]:
        random = matrices.seeded(m, n, rows)
        units = np.outer(np.logspace(0, -rows, m), np.logspace(0, -columns, n))
        a = matrices.rounded(units * random.uniform(-1, 1, (m, n)))
        # In this order, largest first, LAPACK keeps each value's digits.
        expected = np.linalg.svd(a, compute_uv=False)
        a = a[random.permutation(m)][:, random.permutation(n)]
        for values in ("lambda a: la.svd(a)[1]", "la.svdvals"):
            np.testing.assert_allclose(quick_board.call(values, a), expected, rtol=1e-3)
        dependent = random.uniform(-1, 1, (m, n - 2)) @ random.uniform(-1, 1, (n - 2, n))
        assert quick_board.call("la.matrix_rank", units * dependent) == n - 2


def test_jacobi_keeps_the_small_eigenvalues_of_a_graded_definite_matrix(board):
    for n in (3, 8):
        random = matrices.seeded(n)
        scales = random.permutation(np.logspace(0, -6, n))
        even = matrices.with_eigenvalues(random, np.linspace(1, 2, n))
        a = matrices.rounded(even * np.outer(scales, scales))
        expected = singular_values_in_full(np.linalg.cholesky(a).T)[::-1] ** 2
        np.testing.assert_allclose(board.call("la.eigvalsh", a, None, "jacobi"), expected, 1e-5)


@pytest.mark.parametrize("method", METHODS)
def test_singular_vectors_have_fixed_signs(board, method):
    for m, n in [(1, 1), (2, 2), (3, 3), (4, 4), (7, 4), (3, 6), (17, 17)]:
        values = np.linspace(2, 1, min(m, n))
        a = matrices.with_singular_values(matrices.seeded(m, n), m, n, values)
        vh = oriented(np.linalg.svd(a, full_matrices=False)[2])
        u, _, got = board.call("la.svd", a, method=method)
        assert_close(got, vh, 1e-4)
        assert_close(u, a @ vh.T / values, 1e-4)


@pytest.mark.parametrize("method", [*METHODS, "auto"])
def test_eigenvectors_have_fixed_signs(board, method):
    drawn = [
        matrices.with_eigenvalues(matrices.seeded(n), np.linspace(-1, 1, n)) for n in (1, 3, 4, 17)
    ]
    # A chain's vectors have entries of equal size, where the first must win.
    for a in [*drawn, matrices.chain(2), matrices.chain(6)]:
        expected = oriented(np.linalg.eigh(a)[1].T).T
        assert_close(board.call("la.eigh", a, method=method)[1], expected, 1e-4)


@pytest.mark.parametrize("kind", ["random", "zero", "rank deficient"])
def test_full_matrices_and_complete_qr(board, kind):
    for m, n in [(6, 3), (2, 7), (4, 4), (5, 1)]:
        a = matrices.general(kind, m, n)
        u, s, vh = board.call("la.svd", a, True)
        assert (u.shape, s.shape, vh.shape) == ((m, m), (min(m, n),), (n, n))
        assert_accurate(accuracy.svd(a, u, s, vh))
        q, r = board.call("la.qr", a, "complete")
        assert (q.shape, r.shape) == ((m, m), (m, n))
        assert_accurate(accuracy.qr(a, q, r))


@pytest.mark.parametrize("method", METHODS)
def test_values_alone(board, method):
    for kind in ("random", "rank deficient", "zero"):
        for m, n in [(3, 3), (9, 4), (4, 9), (17, 17)]:
            a = matrices.general(kind, m, n)
            s = board.call("la.svd", a, compute_uv=False, method=method)
            assert_accurate(accuracy.svdvals(a, s))
            a = matrices.symmetric(kind, n)
            assert_accurate(accuracy.eigvalsh(a, board.call("la.eigvalsh", a, method=method)))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [1e-37, 1e37])
def test_the_ends_of_float32s_range(board, method, scale):
    for n in (2, 3, 4, 9):
        a = matrices.rounded(matrices.symmetric("random", n) * scale)
        assert_accurate(accuracy.svd(a, *board.call("la.svd", a, method=method)))
        assert_accurate(accuracy.eigh(a, *board.call("la.eigh", a, method=method)))


def test_rounding_level_asymmetry_is_averaged_and_more_is_refused(board):
    for scale in (1e-20, 1, 1e20):
        a = matrices.symmetric("random", 5) * scale
        a[0, 3] += 1e-5 * scale
        a = matrices.rounded(a)
        assert_accurate(accuracy.eigh(a, *board.call("la.eigh", a)))
        assert board.call("la.is_symmetric", a) is True
        a[0, 3] += 1e-2 * scale
        assert board.call("la.is_symmetric", a) is False
        with raises("ValueError", "not symmetric"):
            board.call("la.eigh", a)
    assert board.call("la.is_symmetric", np.ones((2, 3))) is False


@pytest.mark.parametrize("method", METHODS)
class TestHardCases:
    def svd(self, board, method, rows):
        u, s, vh = board.call("la.svd", rows, method=method)
        assert_accurate(accuracy.svd(matrices.rounded(rows), u, s, vh))
        return s

    def test_a_zero_row_and_a_zero_column(self, board, method):
        a = [[1, 0, 0, 0], [0, 0, 0, 4], [0, 3, 0, 0], [0, 0, 0, 0], [2, 0, 0, 0]]
        assert_close(self.svd(board, method, a), [4, 3, 2.236068, 0], 1e-6)
        assert len(board.call("la.svd_compact", a)[1]) == 3
        error = np.linalg.norm(a - board.call("la.lowrank", a, 2), 2)
        assert error == pytest.approx(2.236068, rel=1e-6)

    def test_a_matrix_and_its_transpose(self, board, method):
        a = np.array([[1, 2, 3], [2, 1, 1], [3, 1, 2], [1, 0, 1]])
        for rows in (a.tolist(), a.T.tolist()):
            assert_close(self.svd(board, method, rows), [5.652116, 1.908116, 0.642399], 1e-6)

    def test_opposite_columns_over_a_zero_row(self, board, method):
        a = [[267.2136, -267.2136, -230.9624], [-4383.1704, 4383.1704, -4383.1704], [0, 0, 0]]
        s = self.svd(board, method, a)
        assert (s > 3 * accuracy.EPS * s[0]).sum() == board.call("la.matrix_rank", a) == 2

    def test_entries_whose_squares_underflow(self, board, method):
        a = [
            [1, 6.23101e-24, 2.2194742e-23],
            [7.9115625e-24, 1, 6.47089e-22],
            [1.922059e-23, 9.848782e-22, 1],
        ]
        assert_close(self.svd(board, method, a), [1, 1, 1], 1e-6)

    def test_eigenvalues(self, board, method):
        w, _ = board.call("la.eigh", [[4, 2, 1], [2, 5, 3], [1, 3, 6]], method=method)
        assert_close(w, [1.921347, 3.730159, 9.348494], 1e-6)
        w, _ = board.call("la.eigh", [[2e-7, 1e-7], [1e-7, 2e-7]], method=method)
        assert_close(w, [1e-7, 3e-7], 1e-6)


@pytest.mark.parametrize("huge", [3e27, 1e29, 1e30, 1e31, 3e32, 1e37])
def test_columns_whose_squares_near_the_end_of_the_range(board, huge):
    for n, seed in [(5, 0), (5, 1), (10, 2)]:
        a = matrices.general("random", n, n, seed)
        a[1, 2] = np.float32(huge)
        assert_accurate(accuracy.svd(a, *board.call("la.svd", a)), (n, seed))
