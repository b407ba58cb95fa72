"""Complex eigh and svd against numpy's, and the MUSIC example."""

import re
from pathlib import Path

import numpy as np
import pytest
from complex_matrices import KINDS, eigh_ratios, general, hermitian, joined, svd_ratios, value_ratio

from linalg32_host import accuracy
from linalg32_host.link import BoardError

IMPORT = "from linalg32 import cplx"
MUSIC = Path(__file__).resolve().parents[2] / "firmware" / "examples" / "music.py"


@pytest.fixture
def rng():
    return np.random.default_rng(6)


def call(board, function, a, **options):
    board.exec(IMPORT)
    return board.call(f"cplx.{function}", a.real.copy(), a.imag.copy(), **options)


def check_phases(columns):
    leading = np.argmax(abs(columns) >= 0.999 * abs(columns).max(axis=0), axis=0)
    entries = columns[leading, range(columns.shape[1])]
    assert (entries.real > 0).all() and not entries.imag.any()


def check_eigh(board, a):
    w, v = call(board, "eigh", a)
    ratios = eigh_ratios(a, w, v)
    assert accuracy.worst(ratios) <= accuracy.LIMIT, (a.shape, ratios)
    check_phases(joined(v))
    return w, v


def check_svd(board, a, full_matrices=False):
    u, s, vh = call(board, "svd", a, full_matrices=full_matrices)
    expected = np.linalg.svd(a, full_matrices)
    assert (u[0].shape, vh[0].shape) == (expected[0].shape, expected[2].shape)
    ratios = svd_ratios(a, u, s, vh)
    assert accuracy.worst(ratios) <= accuracy.LIMIT, (a.shape, ratios)
    check_phases(joined(vh).T)
    return u, s, vh


@pytest.mark.parametrize(
    "kind", ["random", "repeated", "clustered", "half rank", "zero", "tiny", "huge"]
)
def test_small_matrices(board, rng, kind):
    check_eigh(board, hermitian(rng, kind, 4))
    check_svd(board, general(rng, kind, 4, 3))


@pytest.mark.parametrize("kind", KINDS)
def test_every_shape(unix_board, rng, kind):
    top = 24 if unix_board.backend == "native" else 10
    for n in 1, 2, 3, 5, 8, top:
        check_eigh(unix_board, hermitian(rng, kind, n))
    for shape in (1, 1), (2, 2), (1, 5), (5, 1), (3, top), (top, 4), (top, top):
        check_svd(unix_board, general(rng, kind, *shape))


def test_close_values_in_small_matrices(boards, rng):
    """The tightest case, as the limit shrinks with the size."""
    board = boards.get("unix", "native")
    for n in [2, 3, 5, 6, 8] * 8:
        check_eigh(board, hermitian(rng, "close", n))


@pytest.mark.parametrize("shape", [(5, 2), (2, 5), (1, 3)])
def test_full_matrices(board, rng, shape):
    check_svd(board, general(rng, "random", *shape), True)


def test_values_alone(board, rng):
    h, a = hermitian(rng, "random", 4), general(rng, "random", 3, 4)
    w, s = np.linalg.eigvalsh(h.astype(complex)), np.linalg.svd(a.astype(complex))[1]
    assert value_ratio(h, call(board, "eigvalsh", h), w) <= accuracy.LIMIT
    assert value_ratio(a, call(board, "svdvals", a), s) <= accuracy.LIMIT
    assert value_ratio(a, call(board, "svd", a, compute_uv=False), s) <= accuracy.LIMIT


def test_a_zero_imaginary_part_gives_the_real_result(board, rng):
    h, a = hermitian(rng, "real", 4), general(rng, "real", 3, 4)
    _, v = check_eigh(board, h)
    u, _, vh = check_svd(board, a)
    real_u, _, real_vh = board.call("la.svd", a.real.copy())
    for pair, real in (v, board.call("la.eigh", h.real.copy())[1]), (u, real_u), (vh, real_vh):
        np.testing.assert_allclose(pair[0], real, atol=1e-5)
        assert not pair[1].any()


def test_entries_of_equal_magnitude_take_the_phase_of_the_first(board):
    wave = np.exp(0.7j * np.arange(4))
    _, v = check_eigh(board, np.outer(wave, wave.conj()).astype(np.complex64))
    np.testing.assert_allclose(joined(v)[:, -1], wave / 2, atol=1e-6)


def test_asymmetry_at_rounding_level_is_averaged(board):
    a = np.array([[2, 1j + 4e-5], [-1j, 2 + 1e-5j]], np.complex64)
    ratios = eigh_ratios((a + a.conj().T) / 2, *call(board, "eigh", a))
    assert accuracy.worst(ratios) <= accuracy.LIMIT, ratios


def test_takes_lists_and_leaves_its_input(board):
    board.exec(IMPORT + "\nrows = [[4, 0], [0, 4]], [[0, 1], [-1, 0]]")
    board.exec("parts = [la.matrix(x) for x in rows]\ncplx.eigh(*parts)\ncplx.svd(*parts)")
    assert board.get("tuple(x.tolist() for x in parts) == rows")
    np.testing.assert_allclose(board.get("cplx.eigvalsh(*rows)"), [3, 5], rtol=1e-6)


@pytest.mark.parametrize("function", ["eigh", "svd"])
def test_bad_input(board, function):
    board.exec(IMPORT + "\nI, Z = la.eye(2), la.zeros((2, 2))")
    cases = [
        ("I, la.eye(3)", "ValueError", "(2, 2) and (3, 3)"),
        ("[1, 2], [1, 2]", "ValueError", "(2,)"),
        ("I, [[1, 2], [3]]", "ValueError", "ragged"),
        ("I, None", "TypeError", "NoneType"),
        ("la.zeros((0, 0)), la.zeros((0, 0))", "ValueError", "empty"),
        ("[[float('inf')]], [[0]]", "ValueError", f"cplx.{function}: the input holds NaN"),
        ("[[1]], [[float('nan')]]", "ValueError", "NaN"),
        ("Z + 3e38, Z", "LinAlgError", f"cplx.{function}: the result is past"),
    ]
    if function == "eigh":
        cases += [
            ("[[1, 2]], [[0, 0]]", "ValueError", "square"),
            ("[[1, 2], [3, 1]], Z", "ValueError", "not Hermitian"),
            ("I, [[0, 1], [1, 0]]", "ValueError", "not Hermitian"),
            ("I * 1e-30, I * 1e-32", "ValueError", "not Hermitian"),
        ]
    for arguments, kind, words in cases:
        with pytest.raises(BoardError) as caught:
            board.exec(f"cplx.{function}({arguments})")
        assert caught.value.kind == kind and words in caught.value.message, arguments


def test_neither_module_loads_until_imported(board):
    board.exec("import sys\nla.svd([[1]])")
    before = set(board.get("list(sys.modules)"))
    board.exec("import linalg32.cplx, linalg32.large")
    added = set(board.get("list(sys.modules)")) - before
    own = "cplx large cplx._reflections large._banded large._incremental large._randomized"
    assert {f"linalg32.{name}" for name in own.split()} <= added


def test_music_finds_two_sources(board):
    printed = board.exec(MUSIC.read_text(encoding="utf-8"))
    found = [float(degrees) for degrees in re.findall(r"source at (\S+) degrees", printed)]
    np.testing.assert_allclose(found, [-20, 35], atol=0.5)


def test_music_separates_sources_inside_one_beam(native_board, rng):
    """Eight elements have a beam about 13 degrees wide. The samples are numpy's, not its own."""
    waves = np.exp(1j * np.pi * np.outer(np.sin(np.radians([10, 16])), np.arange(8)))
    samples = general(rng, "random", 64, 2) @ waves + 0.03 * general(rng, "random", 64, 8)
    native_board.exec(MUSIC.read_text(encoding="utf-8"))
    found = native_board.call("find_directions", samples.real.copy(), samples.imag.copy())
    np.testing.assert_allclose(found, [10, 16], atol=0.5)
