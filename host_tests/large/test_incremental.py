"""IncrementalSVD against numpy's SVD of all the rows at once."""

import numpy as np
import pytest

from linalg32_host import accuracy
from linalg32_host.link import BoardError

IMPORT = "from linalg32.large import IncrementalSVD"
# Each row is the sum of a row of one table and a row of another, which the host can repeat.
STREAM = """
def stream(model, first, second, count):
    row = la.zeros(first.shape[1])
    for i in range(count):
        model.add(la.add(first[i % len(first)], second[i % len(second)], row))
"""


@pytest.fixture
def rng():
    return np.random.default_rng(6)


def rank_four_with_noise(rng, n, *counts):
    basis = np.linalg.qr(rng.normal(size=(n, 4)))[0].T * [[10], [6], [3], [1.5]]
    signals = [rng.normal(size=(count, 4)) @ basis for count in counts]
    return [(s + 0.01 * s.std() * rng.normal(size=s.shape)).astype(np.float32) for s in signals]


def check_model(board, data, k, rtol):
    s, vh = board.get("model.S, model.Vh")
    _, expected, directions = np.linalg.svd(data.astype(float), full_matrices=False)
    np.testing.assert_allclose(s, expected[:k], rtol=rtol)
    assert abs(vh.astype(float) @ vh.T - np.eye(k)).max() <= 1e-5
    np.testing.assert_allclose(abs((vh * directions[:k]).sum(axis=1)), 1, atol=1e-3)


def check_stream(board, rng, count):
    first, second = rank_four_with_noise(rng, 64, 19, 23)
    board.exec(IMPORT + STREAM + "model = IncrementalSVD(64, 4)")
    board.call("lambda *args: stream(model, *args)", first, second, count, timeout=900)
    at = np.arange(count)
    check_model(board, first[at % 19] + second[at % 23], 4, 1e-3)
    assert board.get("model.count") == count


def test_5000_rows_in_a_100_kb_heap(fresh_board, rng):
    check_stream(fresh_board("native", heap_kb=100), rng, 5000)


def test_a_100_kb_heap_without_the_native_module(fresh_board, rng):
    check_stream(fresh_board("python", heap_kb=100), rng, 10)


def test_5000_different_rows(unix_board, rng):
    n = 16 if unix_board.backend == "native" else 5
    (data,) = rank_four_with_noise(rng, n, 5000)
    unix_board.exec(f"{IMPORT}\nmodel = IncrementalSVD({n}, 4)")
    for block in np.split(data, 10):
        unix_board.call("model.add", block)
    check_model(unix_board, data, 4, 1e-3)


def test_rounding_does_not_pile_up_over_a_million_rows(boards, rng):
    board = boards.get("unix", "native")
    (block,) = rank_four_with_noise(rng, 8, 1000)
    board.put("block", block)
    board.exec(IMPORT + "\nmodel = IncrementalSVD(8, 4)\nfor _ in range(1000): model.add(block)")
    check_model(board, block * np.sqrt(1000), 4, 1e-3)


def test_a_direction_that_arrives_late_takes_over(unix_board, rng):
    early = rng.normal(size=(400, 8)) * [1, 1, 1, 1, 1, 1, 0, 0]
    late = rng.normal(size=(600, 1)) * [0, 0, 0, 0, 0, 0, 1, 1]
    data = np.vstack([early, late]).astype(np.float32)
    unix_board.exec(IMPORT + "\nmodel = IncrementalSVD(8, 1)")
    unix_board.call("model.add", data)
    s, vh = unix_board.get("model.S, model.Vh")
    # The early directions outnumber those kept, so some of its first rows are cut.
    assert np.linalg.norm(early, 2) < s[0] <= np.linalg.norm(late, 2)
    np.testing.assert_allclose(vh[0], np.sqrt([0, 0, 0, 0, 0, 0, 0.5, 0.5]), atol=1e-5)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_is_exact_after_every_row_when_nothing_is_cut(board, rng, scale):
    data = (rng.normal(size=(9, 3)) * scale).astype(np.float32)
    board.exec(IMPORT + "\nmodel = IncrementalSVD(3, 3)")
    so_far = np.zeros_like(data)
    for i, row in enumerate(data):
        board.call("model.add", row)
        so_far[i] = row
        s, vh = board.get("model.S, model.Vh")
        assert accuracy.worst(accuracy.svdvals(so_far, s)) <= accuracy.LIMIT
        assert accuracy.orthogonality(vh.T, 3) <= accuracy.LIMIT


def test_no_rows_and_zero_rows(board):
    board.exec(IMPORT + "\nmodel = IncrementalSVD(6, 2)")
    for _ in range(2):
        s, vh = board.get("model.S, model.Vh")
        assert s.tolist() == [0, 0] and accuracy.orthogonality(vh.T, 6) <= accuracy.LIMIT
        board.call("model.add", np.zeros((12, 6)))


def test_takes_rows_of_every_kind_and_keeps_earlier_results(board):
    board.exec(
        IMPORT
        + """
from array import array
model = IncrementalSVD(2, 1)
model.add([3, 4])
first = model.S
for rows in (3.0, 4.0), array('h', [3, 4]), la.matrix([3, 4]), [[3, 4]], range(3, 5), [(3, 4)] * 3:
    model.add(rows)
"""
    )
    first, s, vh, count = board.get("first, model.S, model.Vh, model.count")
    np.testing.assert_allclose([*first, *s, *vh[0], count], [5, 15, 0.6, 0.8, 9], rtol=1e-5)


def test_add_allocates_nothing(native_board, rng):
    native_board.put("row", rng.normal(size=8))
    native_board.exec(
        IMPORT
        + """
import micropython
model = IncrementalSVD(8, 2)
def locked():
    micropython.heap_lock()
    try:
        for _ in range(400):
            model.add(row)
    finally:
        micropython.heap_unlock()
locked()
"""
    )
    assert native_board.get("model.count") == 400


def test_bad_input_is_refused_and_loses_nothing(board):
    board.exec(IMPORT + "\nnan = float('nan')\nmodel = IncrementalSVD(2, 1)\nmodel.add([3, 4])")
    for code, kind, words in [
        ("IncrementalSVD(2, 3)", "ValueError", "more than the 2 columns"),
        ("IncrementalSVD(2, 0)", "ValueError", "at least 1"),
        ("IncrementalSVD(2.0, 1)", "TypeError", "integers"),
        ("IncrementalSVD(1 << 21, 1)", "ValueError", "limit"),
        ("model.add([1, 2, 3])", "ValueError", "(3,) and (2,)"),
        ("model.add([[1], [2]])", "ValueError", "(2, 1) and (2,)"),
        ("model.add([1, nan])", "ValueError", "IncrementalSVD.add: the input holds NaN"),
        ("model.add([[1, 2], [1, nan]])", "ValueError", "NaN"),
        ("model.add([[1, 2], [1]])", "ValueError", "ragged"),
        ("model.add(b'ab')", "TypeError", "bytes"),
        ("model.add(None)", "TypeError", "NoneType"),
    ]:
        with pytest.raises(BoardError) as caught:
            board.exec(code)
        assert caught.value.kind == kind and words in caught.value.message, code
    assert board.get("model.count") == 1
    np.testing.assert_allclose(board.get("model.S"), [5], rtol=1e-6)


def test_values_past_the_range_are_refused_and_lose_nothing(board):
    board.exec(IMPORT + "\nmodel = IncrementalSVD(2, 1)\nmodel.add([3e32, 4e32])")
    for rows in ("[3e38, 3e38]", "[[1, 2], [0, -2e33]]"):
        with pytest.raises(BoardError, match="LinAlgError.*add.*range"):
            board.exec(f"model.add({rows})")
    board.exec("model.add([[6e32, 8e32]] * 6)")
    assert board.get("model.count") == 7
    np.testing.assert_allclose(board.get("model.S"), [25e32], rtol=1e-6)
