"""Banded eigenproblems against float64, for matrices that trouble inverse iteration."""

import band_matrices
import numpy as np
import pytest
import scipy.linalg
from band_matrices import KINDS

from linalg32_host import accuracy
from linalg32_host.link import BoardError

IMPORT = "from linalg32.large import eig_banded, eigvals_banded"
LOWEST_FIVE = (0, 4)


@pytest.fixture
def rng():
    return np.random.default_rng(6)


def check_modes(board, bands, select=None):
    board.exec(IMPORT)
    w, v = board.call("eig_banded", bands, select, timeout=600)
    ratios = band_matrices.ratios(bands, w, v, select)
    assert accuracy.worst(ratios) <= accuracy.LIMIT, (bands.shape, select, ratios)
    leading = np.argmax(abs(v) >= 0.999 * abs(v).max(axis=0), axis=0)
    assert (v[leading, range(len(w))] > 0).all()
    return w, v


@pytest.mark.parametrize("kind", KINDS)
def test_small_matrices(board, rng, kind):
    check_modes(board, KINDS[kind](rng, 7, 3), (1, 4))


@pytest.mark.parametrize("kind", KINDS)
def test_other_sizes(unix_board, rng, kind):
    n = 300 if unix_board.backend == "native" else 24
    check_modes(unix_board, KINDS[kind](rng, 2, 1))
    check_modes(unix_board, KINDS[kind](rng, 5, 4))
    check_modes(unix_board, KINDS[kind](rng, n, 3), LOWEST_FIVE)
    check_modes(unix_board, KINDS[kind](rng, n, 2), (n // 2 - 4, n // 2 + 4))
    check_modes(unix_board, KINDS[kind](rng, n // 3, 5))


@pytest.mark.parametrize("spacing", [0.3, 0.6, 1, 1.5, 2])
def test_chains_of_values_a_rounding_error_apart(boards, rng, spacing):
    """Here inverse iteration passes vectors over, and has to go back for them."""
    board = boards.get("unix", "native")
    for select in None, (0, 118), (40, 117):
        check_modes(board, band_matrices.near_identity(rng, 120, 2, spacing), select)


def check_300_unknowns(board, bands):
    w, _ = check_modes(board, bands, LOWEST_FIVE)
    every = board.call("eigvals_banded", bands, timeout=600)
    assert accuracy.worst(band_matrices.ratios(bands, every)) <= accuracy.LIMIT
    np.testing.assert_array_equal(every[:5], w)


def test_300_unknowns_fit_a_100_kb_heap(fresh_board, rng):
    board = fresh_board("native", heap_kb=100)
    for kind in "random", "random", "stiff", "interleaved", "repeated blocks":
        check_300_unknowns(board, KINDS[kind](rng, 300, 3))


def test_300_unknowns_fit_a_100_kb_heap_without_the_native_module(fresh_board, rng):
    """Separate blocks take the same memory as a full band, in a fraction of the time."""
    bands = np.tile(band_matrices.glued(rng, 12, 3, 0), 25)
    check_modes(fresh_board("python", heap_kb=100), bands, LOWEST_FIVE)


def test_300_unknowns_in_a_full_band(unix_board, rng):
    check_300_unknowns(unix_board, band_matrices.random(rng, 300, 3))


def test_layouts_are_scipys(board, rng):
    board.exec(IMPORT)
    bands = band_matrices.random(rng, 7, 2)
    for lower in False, True:
        w, v = board.call("eig_banded", bands, select=(1, 3), lower=lower)
        expected, vectors = scipy.linalg.eig_banded(bands, lower, select="i", select_range=(1, 3))
        np.testing.assert_allclose(w, expected, atol=2e-6)
        np.testing.assert_allclose(abs(v), abs(vectors), atol=1e-5)
        np.testing.assert_array_equal(board.call("eigvals_banded", bands, (1, 3), lower), w)


def test_the_unused_corner_has_no_effect(board, rng):
    bands = band_matrices.random(rng, 6, 2) * np.float32(1e-20)
    w, v = check_modes(board, bands)
    bands[0, :2] = bands[1, 0] = 3e38
    np.testing.assert_equal(check_modes(board, bands), (w, v))


@pytest.mark.parametrize("n, b", [(1, 0), (1, 2), (6, 0), (3, 5)])
def test_no_off_diagonals_or_more_than_fit(board, rng, n, b):
    check_modes(board, band_matrices.random(rng, n, b))


@pytest.mark.parametrize("scale", [1e-38, 1e-30, 1e30, 5e37])
def test_scales(board, rng, scale):
    check_modes(board, band_matrices.random(rng, 6, 2) * np.float32(scale))


def test_takes_lists_and_leaves_its_input(board):
    board.exec(IMPORT + "\nrows = [[0, -1], [2, 2]]\nbands = la.matrix(rows)\neig_banded(bands)")
    assert board.get("bands.tolist() == rows")
    np.testing.assert_allclose(board.get("eigvals_banded(rows)"), [1, 3], rtol=1e-6)


@pytest.mark.parametrize("function", ["eig_banded", "eigvals_banded"])
def test_bad_input(board, function):
    board.exec(IMPORT)
    for arguments, kind, words in [
        ("[1, 2]", "ValueError", "2-D"),
        ("[[1, 2], [3]]", "ValueError", "ragged"),
        ("'ab'", "TypeError", "str"),
        ("la.zeros((0, 3))", "ValueError", "empty"),
        ("[[1, float('nan')]]", "ValueError", function + ": the input holds NaN"),
        ("[[1, float('inf')]]", "ValueError", "infinity"),
        ("[[0, 3e38], [3e38, 3e38]]", "LinAlgError", function + ": the result is past"),
        ("[[1, 2]], (0, 2)", "ValueError", "hi < 2"),
        ("[[1, 2]], (1, 0)", "ValueError", "lo <= hi"),
        ("[[1, 2]], (-1, 0)", "ValueError", "0 <= lo"),
        ("[[1, 2]], (0.0, 1.0)", "TypeError", "two indices"),
        ("[[1, 2]], 'i'", "TypeError", "two indices"),
        ("[[1, 2]], True", "TypeError", "two indices"),
    ]:
        with pytest.raises(BoardError) as caught:
            board.exec(f"{function}({arguments})")
        assert caught.value.kind == kind and words in caught.value.message, arguments
