"""randomized_svd against the best approximation of the same rank."""

import numpy as np
import pytest

from linalg32_host import accuracy
from linalg32_host.link import BoardError

IMPORT = "from linalg32.large import randomized_svd"
SPECTRA = {
    "fast": 0.5 ** np.arange(128),
    "geometric": 0.8 ** np.arange(128),
    "slow": 0.97 ** np.arange(128),
    "harmonic": 1 / np.arange(1, 129),
    "step": np.where(np.arange(128) < 8, 1, 0.01),
}


def with_values(m, n, values):
    rng, k = np.random.default_rng(6), min(m, n)
    u, v = (np.linalg.qr(rng.normal(size=(size, k)))[0] for size in (m, n))
    return ((u * values[:k]) @ v.T).astype(np.float32)


def check_near_best(board, a, k, **options):
    board.exec(IMPORT)
    u, s, vh = (x.astype(float) for x in board.call("randomized_svd", a, k, **options))
    assert (u.shape, s.shape, vh.shape) == ((len(a), k), (k,), (k, a.shape[1]))
    size, values = max(a.shape), np.linalg.svd(a.astype(float), compute_uv=False)
    rounding = accuracy.LIMIT * accuracy.EPS * np.sqrt(size) * values[0]
    error = a - (u * s) @ vh
    assert np.linalg.norm(error) <= 1.05 * np.linalg.norm(values[k:]) + rounding
    assert np.linalg.norm(error, 2) <= 1.05 * values[k:].max(initial=0) + rounding
    assert (np.diff(s) <= 0).all()
    assert accuracy.orthogonality(u, size) <= accuracy.LIMIT
    assert accuracy.orthogonality(vh.T, size) <= accuracy.LIMIT
    return u, s, vh


@pytest.mark.parametrize("spectrum", SPECTRA)
def test_128_by_128_is_within_5_percent_of_the_best(native_board, spectrum):
    check_near_best(native_board, with_values(128, 128, SPECTRA[spectrum]), 8)


def test_128_by_128_on_each_backend(unix_board):
    check_near_best(unix_board, with_values(128, 128, SPECTRA["geometric"]), 8)


@pytest.mark.parametrize("shape, k", [((40, 16), 2), ((16, 40), 2), ((9, 5), 5), ((1, 1), 1)])
@pytest.mark.parametrize("scale", [0, 1e-30, 1, 1e30, 3e37])
def test_shapes_and_scales(unix_board, shape, k, scale):
    check_near_best(unix_board, with_values(*shape, SPECTRA["geometric"] * scale), k)


def test_k_above_the_rank(unix_board):
    check_near_best(unix_board, with_values(20, 20, 1.0 * (np.arange(20) < 2)), 4)


def test_a_seed_fixes_the_result_on_every_backend(boards, port):
    a, results = with_values(9, 8, SPECTRA["slow"]), []
    for backend in "native", "python":
        board = boards.get(port, backend)
        board.exec(IMPORT)
        # So few samples that the result depends on them.
        first, other, again = (
            board.call("randomized_svd", a, 2, seed, n_oversamples=0, n_iter=0)
            for seed in (7, -(2**70), 7)
        )
        np.testing.assert_equal(first, again)
        assert abs(first[2] - other[2]).max() > 0.01
        results.append(first)
    for native, python in zip(*results, strict=True):
        np.testing.assert_allclose(native, python, atol=1e-4)


def test_leaves_its_input_and_the_users_random_numbers(board):
    a = with_values(5, 4, SPECTRA["fast"])
    board.put("a", a)
    board.exec(IMPORT + "\nimport random\nrandom.seed(3)\nexpected = random.getrandbits(30)")
    board.exec("random.seed(3)\nrandomized_svd(a, 1, n_oversamples=1)")
    assert board.get("random.getrandbits(30) == expected")
    np.testing.assert_array_equal(board.get("a"), a)


def test_bad_input(board):
    board.exec(IMPORT)
    for arguments, kind, words in [
        ("[1, 2], 1", "ValueError", "2-D"),
        ("[[1, 2], [3]], 1", "ValueError", "ragged"),
        ("b'ab', 1", "TypeError", "bytes"),
        ("[[1, float('nan')]], 1", "ValueError", "randomized_svd: the input holds NaN"),
        ("[[1, 2]], 2", "ValueError", "k = 2 is out of range for shape (1, 2)"),
        ("[[1, 2]], 0", "ValueError", "out of range"),
        ("[[1, 2]], 1.0", "TypeError", "integers"),
        ("[[1, 2]], 1, 'x'", "TypeError", "integers"),
        ("[[1, 2]], 1, n_iter=-1", "ValueError", "at least 0"),
        ("la.ones((4, 4)) * 3e38, 1, n_oversamples=1", "LinAlgError", "range"),
    ]:
        with pytest.raises(BoardError) as caught:
            board.exec(f"randomized_svd({arguments})")
        assert caught.value.kind == kind and words in caught.value.message, arguments
