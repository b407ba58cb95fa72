"""The Riccati and Lyapunov equations, against scipy."""

import numpy as np
import pytest
import scipy.linalg
from checks import raises
from unsymmetric_matrices import pendulum, random, rounded, sampled, worst_match

BOTH = "solve_discrete_are", "solve_continuous_are"
COSTS, EFFORT = np.diag([10.0, 1, 100, 1]), np.array([[0.125]])
SHIFT, LAST = np.eye(3, k=1), np.eye(3)[:, 2:]


def compare(board, name, *operands):
    """Each entry is judged by its own row and column, so that units hide nothing."""
    operands = [rounded(x) for x in operands]
    found, expected = board.call("la." + name, *operands), getattr(scipy.linalg, name)(*operands)
    sizes = np.sqrt(np.abs(np.diag(expected)) + 1e-25 * np.abs(expected).max())
    assert np.abs((found - expected) / sizes / sizes[:, None]).max() < 1e-4
    assert np.array_equal(found, found.T)
    return expected


def plant(name):
    return sampled(*pendulum(), 0.002) if name == "solve_discrete_are" else pendulum()


def test_the_pendulums_gain_and_poles_at_500_hz(quick_board):
    a, b = plant("solve_discrete_are")
    assert np.abs(np.linalg.eigvals(a) - 1).max() < 0.03
    x = scipy.linalg.solve_discrete_are(a, b, COSTS, EFFORT)
    gain = np.linalg.solve(EFFORT + b.T @ x @ b, b.T @ x @ a)
    quick_board.put("given", (a, b, COSTS, EFFORT))
    quick_board.exec("A, B, Q, R = given; X = la.solve_discrete_are(*given)")
    quick_board.exec("K = la.solve(R + B.T @ X @ B, B.T @ X @ A); w = la.eigvals(A - B @ K)")
    np.testing.assert_allclose(quick_board.get("K"), gain, rtol=1e-4)
    poles = quick_board.get("w.real") + 1j * quick_board.get("w.imag")
    assert worst_match(poles, np.linalg.eigvals(a - b @ gain)) < 1e-5


@pytest.mark.parametrize("name", BOTH)
def test_mixed_units(native_board, name):
    (a, b), units = plant(name), np.array([1e-4, 1e3, 10, 1e-2])
    mixed = a * units / units[:, None], b / units[:, None] * 1e3
    compare(native_board, name, *mixed, COSTS * units * units[:, None], EFFORT * 1e6)


@pytest.mark.parametrize("name", BOTH)
def test_random_plants(native_board, name):
    rng = np.random.default_rng(0)
    for n, m in (1, 1), (2, 1), (5, 2), (10, 4):
        a, b = random(rng, n) * 1.2 / np.sqrt(n), rng.standard_normal((n, m))
        compare(native_board, name, a, b, np.eye(n), np.eye(m) + 0.5)


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize(
    "operands",
    [
        (SHIFT, LAST, np.eye(3), [[1]]),
        (np.diag([1.5, -0.5]), [[1], [1]], np.diag([0, 1]), [[1]]),
        ([[2]], [[1]], [[0]], [[1]]),
    ],
    ids=["singular a", "an unstable mode that costs nothing", "no cost at all"],
)
def test_awkward_plants(quick_board, name, operands):
    compare(quick_board, name, *operands)


def test_a_solution_that_float32_cannot_pin_down_is_refused(native_board):
    """Its corrections look settled while the gain is 0.8% off."""
    a, b = plant("solve_discrete_are")
    with raises("LinAlgError", "precision"):
        native_board.call("la.solve_discrete_are", a, b, np.diag([1e8, 0, 0, 0]), np.eye(1))


def test_an_input_that_costs_nothing(native_board):
    compare(native_board, "solve_discrete_are", SHIFT + 0.5, LAST, np.eye(3), [[0]])


def test_numbers_stand_for_one_by_one(quick_board):
    assert quick_board.get("la.solve_discrete_are(1, 1, 1, 1)")[0, 0] == pytest.approx(
        (1 + 5**0.5) / 2
    )


@pytest.mark.parametrize(("name", "edge"), list(zip(BOTH, (1, 0), strict=True)))
def test_a_plant_with_no_stabilising_solution_is_refused(native_board, name, edge):
    turn = np.array([[0.6, -0.8], [0.8, 0.6]])
    for unreached in edge + 0.5, edge:
        for basis in np.eye(2), turn:
            a, b = basis @ np.diag([unreached, edge - 0.5]) @ basis.T, basis[:, 1:]
            with raises("LinAlgError", name + ": found no stabilising solution"):
                native_board.call("la." + name, a, b, np.eye(2), np.eye(1))
    with raises("LinAlgError", "no stabilising solution"):
        native_board.call("la." + name, edge, 1, 0, 1)


@pytest.mark.parametrize(
    "a", [SHIFT, 0.999 * np.eye(3) + 0.002 * SHIFT, np.array([[2, 1, 0], [-1, 2, 1], [0, 0, 0.1]])]
)
def test_lyapunov_is_scipys_whether_or_not_a_is_stable(quick_board, a):
    a, q = rounded(a), rounded(random(np.random.default_rng(1), 3))
    expected = scipy.linalg.solve_discrete_lyapunov(a, q)
    found = quick_board.call("la.solve_discrete_lyapunov", a, q)
    np.testing.assert_allclose(found, expected, atol=1e-5 * np.abs(expected).max())


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        ("discrete_are([[1, 2]], 1, 1, 1)", "ValueError", "expected a square"),
        ("discrete_are(I, [0, 1], I, 1)", "ValueError", r"b is \(1, 2\), and must be \(2, 2\)"),
        ("discrete_are(I, I, I, 1)", "ValueError", r"r is \(1, 1\)"),
        ("discrete_are(I, I, [[1, 1], [0, 1]], I)", "ValueError", "q is not symmetric"),
        ("discrete_are(2, 0, 1, 1)", "LinAlgError", "no stabilising solution"),
        ("continuous_are(1, la.nan, 1, 1)", "ValueError", "b holds NaN"),
        ("continuous_are(1, 1, 1, 0)", "LinAlgError", "r is singular"),
        ("continuous_are(1, 1, None, 1)", "TypeError", "NoneType"),
        ("discrete_lyapunov(I, 1)", "ValueError", r"q is \(1, 1\)"),
        ("discrete_lyapunov([[0.6, 0.8], [-0.8, 0.6]], I)", "LinAlgError", "no unique x"),
    ],
)
def test_bad_input_is_refused(unix_board, call, kind, words):
    with raises(kind, words):
        unix_board.exec("I = la.eye(2); la.solve_" + call)
