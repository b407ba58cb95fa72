""".npy files, both ways with numpy."""

import io

import numpy as np
import pytest
from checks import raises

import matrices

A = matrices.general("random", 3, 4)


def saved(a, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(a), version)
    return file.getvalue()


def with_header(text, data=b""):
    return b"\x93NUMPY\1\0" + len(text).to_bytes(2, "little") + text.encode() + data


def loaded(board, content):
    board.write_file("given.npy", content)
    return board.call("la.load", "given.npy")


def assert_same(got, expected):
    np.testing.assert_array_equal(got, np.asarray(expected).astype(np.float32), strict=True)


@pytest.mark.parametrize("shape", [(1,), (5,), (1, 1), (3, 4), (40, 9), (0,), (3, 0)])
def test_save_writes_what_numpy_writes(board, shape):
    a = matrices.uniform(matrices.seeded(shape), *shape).astype(np.float32)
    board.call("la.save", "a.npy", a)
    assert board.read_file("a.npy") == saved(a)
    assert_same(board.call("la.load", "a.npy"), a)


def test_save_takes_lists_adds_the_suffix_and_replaces(board):
    board.exec("import os; la.save('a', [1, 2]); la.save('a', [[3]])")
    assert board.get("os.listdir()") == ["a.npy"]
    assert_same(board.call("la.load", "a.npy"), [[3]])


@pytest.mark.parametrize("order", "<>")
def test_every_real_dtype(board, order):
    for code in ("f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"):
        dtype = np.dtype(order + code)
        if dtype.kind in "iu":
            a = np.array([np.iinfo(dtype).min, np.iinfo(dtype).max, 0, 1, 100], dtype)
        else:
            a = np.array([0, 1, -0.1, np.pi, 6e4, 1e-3], dtype)
        assert_same(loaded(board, saved(a)), a)


@pytest.mark.parametrize("shape", [(3, 4), (2, 150), (150, 2), (19, 17)])
def test_either_order_in_pieces(board, shape):
    a = matrices.seeded(shape).normal(size=shape)
    for given in (a, np.asfortranarray(a), np.asfortranarray(a, np.float32)):
        assert_same(loaded(board, saved(given)), a)


def test_other_versions_and_other_writers(board):
    for version in [(2, 0), (3, 0)]:
        assert_same(loaded(board, saved(A, version)), A)
    header = '{"shape":(3,4),"descr":"<f8","fortran_order":False}\n'
    assert_same(loaded(board, with_header(header, A.tobytes())), A)


def test_a_file_cut_short_anywhere_is_refused_by_name(board):
    whole = saved(A)
    for length in (0, 3, 7, 9, 60, 128, 131, len(whole) - 1):
        with raises("ValueError", "given.npy.*cut short"):
            loaded(board, whole[:length])


def test_foreign_files_are_refused_by_name(board):
    archive = io.BytesIO()
    np.savez(archive, a=A)
    header = "{'descr': '<f4', 'fortran_order': False, 'shape': %s, }"
    cases = [
        (b"1,2,3\n4,5,6\n", "not a .npy file"),
        (archive.getvalue(), "npz"),
        (saved(A + 1j), "real numbers.*c16"),
        (saved(["ab"]), "real numbers"),
        (saved(np.array([None])), "real numbers"),
        (saved(np.zeros(2, "f4,i2")), "records"),
        (saved(np.zeros((2, 2, 2))), "two dimensions"),
        (saved(3.0), "two dimensions"),
        (saved([1e300]), "range"),
        (saved(np.float32([np.nan])), "NaN"),
        (b"\x93NUMPY\x09\0" + saved(A)[8:], "version 9"),
        (b"\x93NUMPY\2\0\xff\xff\xff\x7f", "damaged"),
        (with_header("{}"), "damaged"),
        (with_header(header % "(1+1,)", bytes(8)), "damaged"),
        (with_header(header % "(-1,)"), "negative"),
        (with_header(header % "(100000, 100000)"), "limit"),
        (with_header(header % "(1000, 1000)"), "cut short"),
    ]
    for content, pattern in cases:
        with raises("ValueError", "given.npy.*" + pattern):
            loaded(board, content)
    with raises("OSError"):
        board.call("la.load", "absent.npy")
    with raises("TypeError", "path"):
        board.exec("la.save(la.eye(2), 'swapped.npy')")


def test_a_refused_save_leaves_the_old_file(board):
    board.call("la.save", "a.npy", A)
    with raises("ValueError", "NaN"):
        board.call("la.save", "a.npy", [np.nan])
    with raises("ValueError", "ragged"):
        board.call("la.save", "a.npy", [[1, 2], [3]])
    assert_same(board.call("la.load", "a.npy"), A)


def test_a_full_flash_leaves_the_old_file_and_nothing_else(fresh_board, small_flash_kb):
    board = fresh_board(None, flash_kb=small_flash_kb)
    board.call("la.save", "a.npy", A)
    board.exec("import os\nbig = la.zeros((100, 100))")
    board.exec(
        "with open('filler', 'wb') as file:\n"
        "    while os.statvfs('/')[0] * os.statvfs('/')[3] > 20_000:\n"
        "        file.write(bytes(4096))"
    )
    before = board.get("sorted(os.listdir())")
    with raises("OSError"):
        board.exec("la.save('a.npy', big)")
    assert board.get("sorted(os.listdir())") == before
    assert_same(board.call("la.load", "a.npy"), A)


def test_load_needs_no_room_for_a_second_copy(small_board):
    a = np.asfortranarray(matrices.seeded("large").normal(size=(110, 100)))  # 44 kB on the board
    small_board.exec("file = open('a.npy', 'wb')")
    content = saved(a)
    for start in range(0, len(content), 8192):
        small_board.call("file.write", content[start : start + 8192])
    small_board.exec("file.close()")
    small_board.reset()
    assert_same(small_board.call("la.load", "a.npy"), a)
