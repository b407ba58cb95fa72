"""expm and matrix_power, against scipy and numpy."""

import numpy as np
import pytest
import scipy.linalg
from checks import raises
from unsymmetric_matrices import FAMILIES, random, rounded


def error(board, a):
    expected = scipy.linalg.expm(rounded(a))
    return np.abs(board.call("la.expm", rounded(a)) - expected).max() / np.abs(expected).max()


@pytest.mark.parametrize("family", ["random", "upper", "skew", "defective", "badly balanced"])
def test_expm_up_to_a_norm_of_ten(quick_board, family):
    a = FAMILIES[family](np.random.default_rng(0), 7 if quick_board.backend == "native" else 3)
    for norm in 1e-3, 10, -10:
        assert error(quick_board, a * norm / np.linalg.norm(a, 2)) < 1e-5


@pytest.mark.parametrize(
    "a",
    [
        [[-49, 24], [-64, 31]],
        [[-1e6, 1], [0, -1]],
        [[0, 1], [-1e4, -1e4]],
        [[0, 1e8], [-1e-8, 0]],
        10 * np.eye(4, k=1),
        -30 * np.eye(2),
        [[0]],
        [[88]],
    ],
)
def test_expm_of_stiff_nilpotent_and_extreme_matrices(quick_board, a):
    assert error(quick_board, a) < 2e-5


def test_matrix_power_is_numpys(quick_board):
    a = rounded(np.eye(3) + 0.2 * random(np.random.default_rng(1), 3))
    for n in 0, 1, 2, 13, -1, -6:
        expected = np.linalg.matrix_power(a, n)
        found = quick_board.call("la.matrix_power", a, n)
        np.testing.assert_allclose(found, expected, atol=1e-5 * np.abs(expected).max())
    assert quick_board.call("lambda a: la.matrix_power(a, 1) is not a", a)
    assert quick_board.get("la.matrix_power([[0, 1], [1, 0]], 2**70 + 1).tolist()") == [
        [0, 1],
        [1, 0],
    ]


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        ("expm([[89]])", "LinAlgError", "expm: .*range"),
        ("expm([[0, 1e30], [1e30, 0]])", "LinAlgError", "expm: .*range"),
        ("expm([[0, 1e6], [-1e6, 0]])", "LinAlgError", "expm: .*rounding decides"),
        ("expm([[1, 2]])", "ValueError", "expm: expected a square"),
        ("expm([[la.nan]])", "ValueError", "expm: .*NaN"),
        ("matrix_power([[la.inf]], 0)", "ValueError", "matrix_power: .*infinity"),
        ("matrix_power([[2]], 0.5)", "TypeError", "n is an integer"),
        ("matrix_power([[2]], 200)", "LinAlgError", "matrix_power: .*range"),
        ("matrix_power([[1, 2], [2, 4]], -1)", "LinAlgError", "singular"),
    ],
)
def test_bad_input_is_refused(unix_board, call, kind, words):
    with raises(kind, words):
        unix_board.exec("la." + call)
