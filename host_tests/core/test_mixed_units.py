"""Matrices whose rows are in different units, and others that trip the plain methods."""

import numpy as np
import pytest
import scipy.linalg
from checks import assert_accurate, assert_close, raises

import matrices
from linalg32_host import accuracy


def sizes(board):
    return (2, 3, 5, 6, 9) + ((16, 33) if board.backend == "native" else ())


def in_units(a, decades, seed):
    units = matrices.seeded(len(a), seed).permutation(np.logspace(0, -decades, len(a)))
    return matrices.rounded(a * np.outer(units, units)), units


@pytest.mark.parametrize("decades", [0.4, 1, 3, 8])
@pytest.mark.parametrize("sign", [1, -1e20])
def test_the_default_eigh_keeps_small_eigenvalues(board, decades, sign):
    for n in sizes(board):
        a, _ = in_units(scipy.linalg.toeplitz(0.5 ** np.arange(n)), decades, 0)
        a = matrices.rounded(a * sign)
        # Graded from large to small, the factor's singular values come out to full precision.
        order = np.argsort(-abs(np.diag(a)))
        factor = np.linalg.cholesky(a[order][:, order] / sign)
        expected = np.sort(np.linalg.svd(factor, compute_uv=False) ** 2 * sign)
        plan = f"lambda a: (lambda plan: (plan.run(a), plan.w)[1])(la.Eigh({n}))"
        for call in ("la.eigvalsh", "lambda a: la.eigh(a)[0]", plan):
            np.testing.assert_allclose(board.call(call, a), expected, rtol=2e-5)


def test_the_default_eigh_is_as_right_as_jacobi_on_graded_indefinite_input(board):
    for n in sizes(board):
        a, _ = in_units(np.diag((-1.0) ** np.arange(n)) + 0.3 / n, 5, 1)
        expected = board.call("la.eigvalsh", a, None, "jacobi")
        np.testing.assert_allclose(board.call("la.eigvalsh", a), expected, rtol=1e-5)


def test_a_definite_b_gives_no_infinity(board):
    for n in (2, 3, 5, 8):
        for least in (1e-4, 1e-5, 2e-6, 1e-6, 5e-7, 2e-7, 1e-7, 0):
            b = matrices.with_eigenvalues(matrices.seeded(n), [least, *np.linspace(1, 2, n - 1)])
            a = matrices.symmetric("random", n, definite=True)
            w = board.call("la.eigvalsh", a, b)
            assert np.isfinite(w).all() == board.call("la.is_positive_definite", b), (n, least)
            expected = 1 / scipy.linalg.eigvalsh(b, a)[::-1]
            np.testing.assert_allclose(w[:-1], expected[:-1], rtol=1e-3)


@pytest.mark.parametrize("decades", [0, 3, 8])
def test_each_pair_is_judged_on_its_own_scale(board, decades):
    for n in sizes(board)[:5]:
        for definite in (True, False):
            a, units = in_units(matrices.symmetric("random", n, definite=definite), decades, 2)
            i, j = np.argsort(units)[:2]
            a[i, j] += 1e-6 * units[i] * units[j]
            assert board.call("la.is_symmetric", a) is True
            a[i, j] += 0.02 * units[i] * units[j]
            assert board.call("la.is_symmetric", a) is False
            with raises("ValueError", "not symmetric"):
                board.call("la.eigh", a)


def test_rounding_beside_a_zero_diagonal_is_no_asymmetry(board):
    a = np.array([[0, 1, 1e-8], [1, 0, 1], [-1e-8, 1, 0]])
    assert_close(board.call("la.eigvalsh", a), [-(2**0.5), 0, 2**0.5])


def test_cholesky_reads_the_lower_triangle_and_refuses_the_upper_alone(board):
    for n in sizes(board):
        a, _ = in_units(matrices.symmetric("random", n, definite=True), 4, 3)
        assert_accurate(accuracy.cholesky(a, board.call("la.cholesky", np.tril(a))))
        for call in ("la.cholesky", f"la.Cholesky({n}).run"):
            with raises("ValueError", "only its upper triangle"):
                board.call(call, np.triu(a))


def wilkinson(n):
    a = np.eye(n) - np.tri(n, k=-1)
    a[:, -1] = 1
    return a


def foster(n):
    """From the trapezoid rule for a Volterra equation (Foster 1994)."""
    a = np.eye(n) * (2 / 3) - np.tri(n, k=-1) * (2 / 3)
    a[1:, 0], a[0, 0] = -1 / 3, 1
    a[:, -1] -= 1 / 6
    return matrices.rounded(a)


GROWING = {
    "Wilkinson": wilkinson,
    "Foster": foster,
    "signs mixed": lambda n: wilkinson(n) * np.outer(*matrices.seeded(n).choice([-1, 1], (2, n))),
    "both ways": lambda n: scipy.linalg.block_diag(wilkinson(n // 2), wilkinson(n - n // 2).T),
    "in U alone": lambda n: np.vstack([wilkinson(n)[:-1], np.eye(n)[-1]]) + 0,
}


@pytest.mark.parametrize("kind", GROWING)
def test_pivot_growth_costs_no_digits(board, kind):
    for n in (6, 10, 16, 24) + ((32, 48, 64) if board.backend == "native" else ()):
        a = GROWING[kind](n)
        if np.linalg.cond(a) > 1e4:
            continue
        b = matrices.uniform(matrices.seeded(n), n)
        assert_accurate(accuracy.solve(a, b, board.call("la.solve", a, b)), n)
        assert_accurate(accuracy.inv(a, board.call("la.inv", a)), n)
        sign, logarithm = np.linalg.slogdet(a)
        assert board.call("la.slogdet", a) == (sign, pytest.approx(logarithm, abs=1e-3))


def sparse(kind, n, random):
    if kind == "chain":
        return matrices.general("banded", n, n)
    if kind == "bidiagonal":
        return np.eye(n) - np.eye(n, k=-1)
    distance = abs(np.subtract.outer(np.arange(n), np.arange(n)))
    kept = distance <= 2 if kind == "band" else random.random((n, n)) < 2 / n
    a = kept * random.uniform(-1, 1, (n, n)) + 2 * np.eye(n)
    return a if kind == "band" else random.permutation(a)


@pytest.mark.parametrize("decades", [1, 2, 4, 7, 12])
@pytest.mark.parametrize("kind", ["chain", "bidiagonal", "band", "scattered"])
def test_sparse_systems_scaled_on_both_sides(board, kind, decades):
    native = board.backend == "native"
    for n, seed in [(8, 0), (20, 0)] + [
        (n, seed) for n in (20, 40, 64) for seed in (1, 2)
    ] * native:
        random = matrices.seeded(kind, decades, n, seed)
        a, (rows, columns) = (
            sparse(kind, n, random),
            10 ** random.uniform(-decades, decades, (2, n)),
        )
        scaled = matrices.rounded(a * np.outer(rows, columns))
        b = matrices.rounded(a @ random.uniform(-1, 1, n) * rows)
        exact = np.linalg.solve(scaled / np.outer(rows, columns), b / rows)
        bound = accuracy.LIMIT * np.linalg.cond(a, 1) * accuracy.EPS
        assert_close(board.call("la.solve", scaled, b) * columns, exact, bound)
