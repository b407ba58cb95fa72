"""Values, errors and interruptions cross the link unchanged."""

import array
import math
import threading

import numpy as np
import pytest

from linalg32_host.errors import UserError
from linalg32_host.link import BoardError, BoardTimeout, open_board

TEXT = "'); import os # \x03\x04\r\n\\ é 数 \U0001f600"


def any_bits(shape):
    """Includes NaNs of both kinds, subnormals and the link's own control bytes."""
    bits = np.random.default_rng(0).integers(0, 2**32, shape, np.uint32)
    special = [0x7F800001, 0xFFC12345, 0x80000000, 1, 0x04030D0A][: bits.size]
    bits.flat[: len(special)] = special
    return bits.view(np.float32)


@pytest.mark.parametrize("shape", [(1,), (1, 1), (5, 3), (288,), (289,), (500, 9)])
def test_matrices_travel_bit_for_bit(board, shape):
    sent = any_bits(shape)
    board.put("a", sent)
    back = board.get("a")
    assert board.get("isinstance(a, la.Matrix)")
    assert (back.shape, back.dtype, back.tobytes()) == (shape, np.float32, sent.tobytes())


def test_other_layouts_and_types_travel_by_value(python_board):
    for sent in (np.arange(6).reshape(2, 3).T, np.linspace(0, 1, 7)[::2], np.ones(2, ">f4")):
        np.testing.assert_array_equal(python_board.call("lambda a: a", sent), sent.astype("f"))


def test_an_empty_result_keeps_its_shape(python_board):
    assert python_board.call("la.null_space", np.eye(3)).shape == (3, 0)


def test_two_64_by_64_matrices_and_the_link_fit_a_small_heap(small_board):
    sent = any_bits((64, 64))
    for back in small_board.call("lambda *both: both", sent, sent):
        assert back.tobytes() == sent.tobytes()


def test_plain_values(python_board):
    third = float(np.float32(1 / 3))
    for value in (
        (None, True, False, -7, 2**70, third, 2.0**-149, -math.inf),
        [[], (), (1,), {"key": [1.5]}],
        [TEXT, TEXT * 200, b"", bytes(range(256)) * 9, bytearray(b"\x04")],
        [[float(i + j) for i in range(30)] for j in range(30)],
    ):
        assert repr(python_board.call("lambda x: x", value)) == repr(value)
    assert math.isnan(python_board.call("abs", math.nan))
    assert python_board.call("lambda x: x", array.array("h", [-2, 3])).tolist() == [-2, 3]
    assert python_board.call("dict", function=np.int64(1), b="two") == {"function": 1, "b": "two"}


def test_what_cannot_travel_is_refused(python_board):
    with pytest.raises(TypeError):
        python_board.put("a", np.array([1j]))
    with pytest.raises(TypeError, match="cannot carry a set"):
        python_board.put("a", {1})
    with pytest.raises(ValueError, match="name"):
        python_board.put("a=1;b", 2)
    with pytest.raises(BoardError, match="cannot carry a module"):
        python_board.get("la")


def test_printing_does_not_disturb_a_value(python_board):
    assert python_board.get("print('literal 1') or 2") == 2


def test_an_exception_names_its_kind_and_the_state_stays(python_board):
    with pytest.raises(BoardError) as caught:
        python_board.exec("x = 1\nprint('so far')\nraise la.LinAlgError('one: two\\nthree')")
    error = caught.value
    assert (error.kind, error.message) == ("LinAlgError", "one: two\nthree")
    assert error.output == "so far\n"
    assert python_board.get("x") == 1


def test_a_syntax_error_early_in_a_long_script(python_board):
    with pytest.raises(BoardError, match="SyntaxError"):
        python_board.exec("x = = 1\n" + "y = 2\n" * 500)
    assert python_board.get("1 + 1") == 2


def test_the_board_works_after_a_time_out(board):
    with pytest.raises(BoardTimeout):
        board.exec("while True: print('chatter')", timeout=0.2)
    assert board.get("la.backend") == board.backend


def test_the_board_works_after_its_heap_was_left_locked(python_board):
    python_board.exec("import micropython\nmicropython.heap_lock()")
    python_board.start_afresh()
    assert python_board.get("[1.5]") == [1.5]


def test_another_thread_can_interrupt(python_board):
    python_board.start("x = 1\nprint('go')\nwhile True: pass", until="go")
    threading.Timer(0.05, python_board.interrupt).start()
    with pytest.raises(BoardError, match="KeyboardInterrupt"):
        python_board.wait()
    assert python_board.get("x") == 1


def test_a_reset_keeps_files_and_a_fresh_start_does_not(python_board):
    python_board.write_file("it's", b"\x00\x04" * 1000)
    python_board.put("x", 1)
    python_board.reset()
    assert python_board.get("'x' in globals()") is False
    assert python_board.read_file("it's") == b"\x00\x04" * 1000
    python_board.start_afresh()
    assert python_board.get("__import__('os').listdir()") == []


def test_one_test_can_use_both_backends(native_board, python_board):
    seen = [board.get("la.backend") for board in (native_board, python_board, native_board)]
    assert seen == ["native", "python", "native"]


def test_asking_for_native_and_not_getting_it_is_an_error():
    with pytest.raises(UserError, match="no native backend"), open_board(executable_kb=1):
        pass


@pytest.mark.parametrize(
    "view", ["a.T", "a[1]", "a[:, 1]", "a[::-1, ::2]", "a[1:].T[::-1]", "a[3:]"]
)
def test_a_view_travels_as_its_own_entries(board, view):
    a = np.arange(12, dtype=np.float32).reshape(3, 4)
    expected = eval(view, {"a": a})
    board.put("a", a)
    np.testing.assert_array_equal(board.get(view), expected, strict=True)
    np.testing.assert_array_equal(board.call("lambda x: x", expected), expected, strict=True)
