"""eigh(a, b): stiffness and mass."""

import numpy as np
import pytest
import scipy.io
import scipy.linalg
from checks import assert_accurate, assert_close, oriented, raises

import matrices
from linalg32_host import accuracy
from routines import pencil_ratios


def masses(kind, n):
    if kind == "lumped":
        return np.diag(matrices.rounded(matrices.seeded(n).uniform(1, 2, n)))
    stiffness = matrices.chain(n)
    return matrices.rounded((abs(stiffness) + np.diag(np.diag(stiffness))) / 6)


def modes(board, a, b, **options):
    a, b = matrices.rounded(a), matrices.rounded(b)
    w, v = board.call("la.eigh", a, b, **options)
    assert_accurate(pencil_ratios(a, b, w, v))
    return w, v


def by_flexibility(a, b):
    """The finite eigenvalues for a definite `a`, by the route that is accurate for low ones."""
    inverses = scipy.linalg.eigvalsh(matrices.rounded(b), matrices.rounded(a))[::-1]
    return 1 / inverses[: np.linalg.matrix_rank(b, 1e-6 * np.abs(b).max())]


def sizes(board):
    return (3, 8, 24) if board.backend == "native" else (3, 8)


def test_bcsstk01(board, shared_data):
    i, j, values = np.loadtxt(shared_data("hb/bcsstk01.txt")).T
    stiffness = np.zeros((48, 48))
    stiffness[i.astype(int), j.astype(int)] = stiffness[j.astype(int), i.astype(int)] = values
    mass = scipy.io.mmread(shared_data("hb/bcsstm01.mtx"), spmatrix=False).toarray()
    w, _ = modes(board, stiffness, mass)
    np.testing.assert_allclose(w[:3], [27.270485, 69.673790, 77.522236], rtol=2e-4)
    np.testing.assert_allclose(w[:24], by_flexibility(stiffness, mass), rtol=2e-4)
    assert (w[24:] == np.inf).all()


@pytest.mark.parametrize("method", ["jacobi", "qr", "auto"])
def test_values_and_vectors_are_scipys(board, method):
    a, b = matrices.symmetric("random", 5), matrices.symmetric("random", 5, definite=True)
    w, v = modes(board, a, b, method=method)
    expected_w, expected_v = scipy.linalg.eigh(a, b)
    assert_close(w, expected_w)
    assert_close(v, oriented(expected_v.T).T, 1e-4)
    assert_close(board.call("la.eigvalsh", a, b, method), expected_w)


@pytest.mark.parametrize("mass", ["lumped", "consistent"])
def test_a_free_chain_has_a_rigid_body_mode(board, mass):
    for n in sizes(board):
        w, v = modes(board, matrices.chain(n) * 1e6, masses(mass, n))
        assert abs(w[0]) < 1e-4 * w[1]
        drift = accuracy.LIMIT * accuracy.EPS * w[-1] / w[1]  # a vector's error goes by its gap
        assert_close(v[:, 0], np.full(n, masses(mass, n).sum() ** -0.5), drift)


@pytest.mark.parametrize("mass", ["lumped", "consistent"])
@pytest.mark.parametrize("supports", [[0], [-1], [0, -1], [1]])
def test_stiff_supports_leave_the_low_modes_right(board, mass, supports):
    for n in sizes(board):
        stiffness = matrices.chain(n)
        stiffness[supports, supports] += 1e8
        expected = by_flexibility(stiffness, masses(mass, n))
        np.testing.assert_allclose(modes(board, stiffness, masses(mass, n))[0], expected, rtol=1e-3)
        np.testing.assert_allclose(
            board.call("la.eigvalsh", stiffness, masses(mass, n)), expected, rtol=1e-3
        )


def test_stiff_supports_and_massless_nodes_together(board):
    for n in sizes(board)[1:]:
        stiffness, mass = matrices.chain(n), np.diag(np.arange(n) % 3 != 0) * 2.0
        stiffness[[0, -1], [0, -1]] += 1e8
        w, _ = modes(board, stiffness, mass)
        expected = by_flexibility(stiffness, mass)
        np.testing.assert_allclose(w[: len(expected)], expected, rtol=1e-3)
        assert (w[len(expected) :] == np.inf).all()


def test_each_coordinate_may_have_its_own_unit(board):
    a, b = (matrices.symmetric("random", 6, seed, definite=True) for seed in (1, 2))
    units = 2.0 ** np.array([-30, 0, 25, -5, 12, 0])
    w, v = board.call("la.eigh", a * np.outer(units, units), b * np.outer(units, units))
    assert_accurate(pencil_ratios(a, b, w, v * units[:, None]))


@pytest.mark.parametrize("definite", [True, False])
@pytest.mark.parametrize("rank", [0, 1, 4])
def test_one_infinity_for_each_rank_that_b_lacks(board, rank, definite):
    a = matrices.symmetric("random", 6, definite=definite)
    b = matrices.with_eigenvalues(
        matrices.seeded(rank), np.linspace(1, 2, 6) * (np.arange(6) < rank)
    )
    w, v = board.call("la.eigh", a, b)
    assert (w[rank:] == np.inf).all()
    inverses = scipy.linalg.eigvals(b, a).real
    assert_close(w[:rank], np.sort(1 / inverses[np.argsort(-abs(inverses))[:rank]]), 1e-4)
    assert_close(v.T @ b @ v + np.eye(6), np.diag(1.0 + (w < np.inf)), 1e-4)
    assert_close(a @ v[:, :rank], b @ v[:, :rank] * w[:rank], 1e-4)
    assert_close(np.linalg.norm(v[:, rank:], axis=0), np.ones(6 - rank))
    assert_close(board.call("la.eigvalsh", a, b)[:rank], w[:rank])


@pytest.mark.parametrize("of_a, of_b", [(1e30, 1e30), (1e-30, 1e-30), (1e15, 1e-15), (1e-15, 1e15)])
def test_extreme_scales(board, of_a, of_b):
    stiffness = matrices.chain(5) + np.diag([1e6, 0, 0, 0, 0])
    w, _ = modes(board, stiffness * of_a, masses("consistent", 5) * of_b)
    np.testing.assert_allclose(
        w, by_flexibility(stiffness, masses("consistent", 5)) * of_a / of_b, 1e-4
    )


@pytest.mark.parametrize(
    "a, b, kind, pattern",
    [
        (np.eye(2), [[1, 2], [2, 1]], "LinAlgError", "b is not positive semidefinite"),
        (np.eye(2), [[1, 0], [0, -1]], "LinAlgError", "b is not positive semidefinite"),
        (np.eye(2), -np.eye(2), "LinAlgError", "b is not positive semidefinite"),
        (np.eye(2), [[0, 1], [1, 0]], "LinAlgError", "b is not positive semidefinite"),
        (np.diag([1.0, 0]), np.diag([1.0, 0]), "LinAlgError", "not determined"),
        (np.eye(2) * 1e30, np.eye(2) * 1e-30, "LinAlgError", "range"),
        (np.eye(2), [[2, 1], [0, 2]], "ValueError", "b: .*not symmetric"),
        ([[2, 1], [0, 2]], np.eye(2), "ValueError", "not symmetric"),
    ],
)
def test_refusals(board, a, b, kind, pattern):
    with raises(kind, pattern):
        board.call("la.eigh", a, b)
