"""eig, eigvals and roots, against their definitions and numpy."""

import numpy as np
import pytest
from checks import raises
from unsymmetric_matrices import FAMILIES, random, rounded, worst_match

from linalg32_host import accuracy

PARTS = "lambda a: [part for z in la.eig(a) for part in (z.real, z.imag)]"


def values(board, function, argument):
    real, imag = board.call(f"lambda a: (lambda w: (w.real, w.imag))(la.{function}(a))", argument)
    return real + 1j * imag


def check(board, a, label=None):
    parts = board.call(PARTS, a)
    ratios = accuracy.eig(a, *parts)
    assert accuracy.worst(ratios) <= accuracy.LIMIT, (label, len(a), ratios)
    w, V = parts[0] + 1j * parts[1], parts[2] + 1j * parts[3]
    upper = np.flatnonzero(w.imag > 0)
    assert np.array_equal(np.flatnonzero(w.imag < 0), upper + 1)
    assert np.array_equal(w[upper + 1], w[upper].conj())
    assert np.array_equal(V[:, upper + 1], V[:, upper].conj())
    assert not V[:, w.imag == 0].imag.any()
    return w, V


def check_families(board, sizes):
    rng = np.random.default_rng(5)
    for family, make in FAMILIES.items():
        for n in sizes:
            check(board, rounded(make(rng, n)), family)


def test_residuals_are_rounding_and_pairs_are_exact(board):
    check_families(board, (1, 2, 3, 7, 16) if board.backend == "native" else (4,))


def test_residuals_of_many_and_larger_matrices(unix_board):
    is_native = unix_board.backend == "native"
    check_families(unix_board, [*range(2, 10)] * 3 + [33, 48] if is_native else (1, 2, 3, 6, 17))


def test_the_measure_rejects_a_wrong_answer():
    a = random(np.random.default_rng(0), 5)
    w, V = np.linalg.eig(a)
    assert accuracy.worst(accuracy.eig(a, w.real, w.imag, V.real, V.imag)) < 1e-3
    assert accuracy.worst(accuracy.eig(a, w.real, -w.imag, V.real, V.imag)) > 1e3
    assert accuracy.worst(accuracy.eig(a, w.real, w.imag, 0 * V.real, 0 * V.imag)) > 1e3


@pytest.mark.parametrize("family", ["random", "badly balanced", "cyclic shift", "huge", "tiny"])
def test_values_are_numpys(quick_board, family):
    a = rounded(FAMILIES[family](np.random.default_rng(1), 6))
    expected = np.linalg.eigvals(a)
    for found in values(quick_board, "eigvals", a), check(quick_board, a)[0]:
        assert worst_match(found, expected) < 1e-5 * np.abs(expected).max()


def test_vectors_are_numpys_with_a_fixed_phase(quick_board):
    a = rounded(random(np.random.default_rng(2), 5))
    (w, V), (true_w, true_V) = check(quick_board, a), np.linalg.eig(a)
    for value, vector in zip(w, V.T, strict=True):
        expected = true_V[:, np.abs(true_w - value).argmin()]
        lead = np.abs(expected).argmax()
        assert vector[lead].imag == 0
        np.testing.assert_allclose(
            vector, expected * abs(expected[lead]) / expected[lead], atol=1e-5
        )


def test_a_permuted_triangle_gives_its_diagonal_exactly(quick_board):
    rng = np.random.default_rng(3)
    order = rng.permutation(7)
    a = rounded(np.tril(random(rng, 7)) * 100)[order][:, order]
    assert np.array_equal(np.sort(values(quick_board, "eigvals", a)), np.sort(np.diag(a)))


def test_poles_that_crowd_around_one_keep_their_distances(quick_board):
    a = rounded(
        np.eye(5) + 1e-4 * np.diag([1, 1, 1, 1], 1) + 1e-6 * random(np.random.default_rng(4), 5)
    )
    assert worst_match(values(quick_board, "eigvals", a), np.linalg.eigvals(a)) < accuracy.EPS


def test_the_results_act_as_complex_arrays(quick_board):
    quick_board.exec("w, V = la.eig(la.array([[0, 2, 9], [-2, 0, 9], [0, 0, 3]]).T)")
    assert quick_board.get("w.shape, V.shape, len(w), V.ndim, V.size") == ((3,), (3, 3), 3, 2, 9)
    assert quick_board.get("sorted((z.imag, z.real) for z in w)") == [(-2, 0), (0, 3), (2, 0)]
    assert quick_board.get("type(w[-1]) is complex and w.tolist() == [w[0], w[1], w[2]]")
    assert quick_board.get("V.tolist()[1][2] == V[1, 2] == V[1][2] == V[:, 2][1] == V.T[2, 1]")
    assert quick_board.get("sorted(abs(w)), (w == 3).sum(), (w != w.conj()).sum()") == (
        [2, 2, 3],
        1,
        2,
    )
    assert quick_board.get("w[w.imag > 0].tolist() == [2j]")
    assert quick_board.get("repr(w)").startswith("ComplexMatrix(real=Matrix([")
    with raises("TypeError", "not complex; use"):
        quick_board.exec("la.sum(w)")


@pytest.mark.parametrize(
    "p",
    [
        [2, -3],
        [1, 0, 1],
        [0, 0, 1, -6, 11, -6, 0, 0],
        [1, 0, 0, 0, 0, -1],
        np.poly([1e-4, 1e-2, 1, 1e2, 1e4]),
        [1e-30, 0, 1e30],
        [1e30, 1, 1e-30],
    ],
)
def test_roots_are_numpys_each_to_its_own_size(unix_board, p):
    found, expected = values(unix_board, "roots", rounded(p)), np.roots(rounded(p))
    assert len(found) == len(expected)
    for root in expected:
        assert np.abs(found - root).min() <= 2e-5 * abs(root)


def test_a_plan_gives_the_same_and_allocates_nothing(quick_board):
    quick_board.put("a", rounded(random(np.random.default_rng(7), 5)))
    quick_board.exec("from micropython import heap_lock, heap_unlock\nw, V = la.eig(a)")
    quick_board.exec("full, bare = la.Eig(5), la.Eig(5, vectors=False)")
    runs = "full.run(a); bare.run(a)"
    locked = f"heap_lock()\ntry: {runs}\nfinally: heap_unlock()"
    quick_board.exec(locked if quick_board.backend == "native" else runs)
    assert quick_board.get("(full.w == w).all() and (full.V == V).all() and bare.V is None")
    np.testing.assert_allclose(quick_board.get("abs(bare.w)"), quick_board.get("abs(w)"), rtol=1e-5)
    with raises("ValueError", "do not match"):
        quick_board.exec("full.run(la.eye(4))")


def test_a_recorded_plan_follows_its_argument(quick_board):
    quick_board.exec("fast = la.plan(lambda a: abs(la.eigvals(a)).max(), la.eye(2))")
    assert quick_board.get("fast(la.array([[3, 4], [-4, 3]]))") == pytest.approx(5)
    for call in "expm(a)", "roots(a[0])", "solve_discrete_are(a, a, a, a)":
        with raises("TypeError", "plan"):
            quick_board.exec(f"la.plan(lambda a: la.{call}, la.eye(2))")


def test_a_constant_has_no_roots(quick_board):
    assert quick_board.get("[la.roots(p).shape for p in ([5], [0, 5], [0, 0])]") == [(0,)] * 3


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        ("eig([[1, 2, 3], [4, 5, 6]])", "ValueError", "eig: expected a square matrix"),
        ("eigvals([1, 2])", "ValueError", "eigvals: expected a 2-D matrix"),
        ("eig([[1, la.nan], [0, 1]])", "ValueError", "eig: a holds NaN"),
        ("eig(la.zeros((0, 0)))", "ValueError", "empty"),
        ("eig('text')", "TypeError", "str"),
        ("eigvals(la.full((3, 3), 3e38))", "LinAlgError", "range"),
        ("roots([[1, 2], [3, 4]])", "ValueError", "roots: expected a vector"),
        ("roots([1, la.inf])", "ValueError", "roots: .*infinity"),
        ("roots([1e-30, 1e30])", "LinAlgError", "roots: .*range"),
    ],
)
def test_bad_input_is_refused(unix_board, call, kind, words):
    with raises(kind, words):
        unix_board.exec("la." + call)
