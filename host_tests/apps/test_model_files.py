"""Stored models. Never rewrite the files in fixtures/: every later version must open them."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from app_helpers import raises, using

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLES = [[2048 + i * 7 % 11, 100 + i * i % 13, -50 + 2 * i, i % 3] for i in range(12)]
PARTS = {
    "Calibration": "m.offset, m.matrix, la.matrix([m.rms]), m.apply((1, 2, 3))",
    "PCA": "m.mean_, m.components_, m.explained_variance_, m.explained_variance_ratio_, "
    "m.get_covariance(), m.transform((1, 2, 3, 4))",
}
MAKE = {
    "Calibration": "m = Calibration((0.1, -2, 3e3), [[1, 0.2, 0], [0.2, 3, 0], [0, 0, 0.7]], 0.01)",
    "PCA": f"m = PCA(4, 2)\nm.add({SAMPLES})\nm.fit()",
}
each_kind = pytest.mark.parametrize("kind", PARTS)


def saved(board, kind):
    using(using(board, "fit"), "pca").exec(f"import os\n{MAKE[kind]}\nm.save('model')")
    return board.read_file("model")


def sealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


def parse(data):
    """A reader written from docs/model-files.md."""
    assert data == sealed(data[:-4])
    magic, version, kind, count = struct.unpack_from("<4sI4sI", data)
    assert (magic, version) == (b"LA32", 1)
    shapes = np.frombuffer(data, "<u4", 2 * count, 16).reshape(count, 2)
    values, matrices = np.frombuffer(data[16 + 8 * count : -4], "<f4"), []
    for rows, columns in shapes:
        part, values = np.split(values, [max(rows, 1) * columns])
        matrices.append(part.reshape(rows, columns) if rows else part)
    assert not len(values)
    return kind, matrices


@each_kind
def test_loads_bit_for_bit(small_board, kind):
    data = saved(small_board, kind)
    before = [part.tobytes() for part in small_board.get(PARTS[kind])]
    small_board.exec(f"m = {kind}.load('model')\nm.save('model')")
    assert [part.tobytes() for part in small_board.get(PARTS[kind])] == before
    assert small_board.read_file("model") == data
    assert small_board.get("os.listdir()") == ["model"]
    tag, matrices = parse(data)
    assert tag == kind[:3].upper().encode() + b" "
    assert [part.tobytes() for part in matrices[:3]] == before[:3]


def test_a_loaded_pca_goes_on_learning(board):
    saved(board, "PCA")
    board.exec("other = PCA.load('model')\nfor p in m, other: p.add((1, 2, 3, 4)); p.fit()")
    np.testing.assert_array_equal(*board.get("m.components_, other.components_"))
    assert board.get("other.n_samples_seen_") == 13


def test_version_1_calibration(board):
    using(board, "fit").write_file("old", (FIXTURES / "calibration-v1.bin").read_bytes())
    offset, matrix, rms, corrected = board.get(
        f"(lambda m: ({PARTS['Calibration']}))(Ellipsoid.load('old'))"
    )
    np.testing.assert_array_equal(offset, np.float32([0.1, -2, 3e3]))
    np.testing.assert_array_equal(matrix, np.float32([[1, 0.2, 0], [0.2, 3, 0], [0, 0, 0.7]]))
    assert rms[0] == np.float32(0.01)
    np.testing.assert_allclose(corrected, [1.7, 12.18, -2097.9], rtol=1e-6)


def test_version_1_pca(board):
    data = (FIXTURES / "pca-v1.bin").read_bytes()
    using(board, "pca").write_file("old", data)
    board.exec("m = PCA.load('old')")
    for found, stored in zip(board.get(PARTS["PCA"])[:4], parse(data)[1], strict=False):
        np.testing.assert_array_equal(found, stored)
    variances = np.linalg.eigvalsh(np.cov(np.transpose(SAMPLES)))[:1:-1]
    np.testing.assert_allclose(board.get("m.explained_variance_"), variances, rtol=1e-5)
    board.exec("m.add((2040, 90, -40, 5))")
    expected = np.cov(np.transpose([*SAMPLES, [2040, 90, -40, 5]]))
    np.testing.assert_allclose(board.get("m.get_covariance()"), expected, atol=1e-4)


@each_kind
def test_every_flipped_byte_and_every_cut_is_refused(board, kind):
    board.put("good", saved(board, kind))
    board.exec(f"""
def refused(data):
    with open('bad', 'wb') as file:
        file.write(data)
    try:
        {kind}.load('bad')
    except ValueError as error:
        return 'bad is damaged' in str(error)
    return False
""")
    flipped = "good[:i] + bytes([good[i] ^ 1 << i % 8]) + good[i + 1:]"
    assert board.get(f"all(refused({flipped}) and refused(good[:i]) for i in range(len(good)))")
    assert board.get("refused(good + b'\\0'), refused(good)") == (True, False)


@each_kind
def test_sound_checksums_on_other_contents(board, kind):
    body = saved(board, kind)[:-4]
    huge = struct.pack("<I", 2**31)
    for data, text in [
        (sealed(body[:4] + struct.pack("<I", 2) + body[8:]), "format version 2"),
        (sealed(body[:8] + b"XYZ " + body[12:]), "holds no"),
        (sealed(body[:12] + huge + body[16:]), "sizes"),
        (sealed(body[:20] + huge + body[24:]), "sizes"),
        (sealed(body + bytes(4)), "sizes"),
        (sealed(b"LA32"), "damaged"),
        (b'{"offset": [1, 2, 3]}', "no linalg32 model"),
    ]:
        board.write_file("other", data)
        with raises("ValueError", text):
            board.exec(f"{kind}.load('other')")
    with raises("OSError"):
        board.exec(f"{kind}.load('absent')")


@pytest.mark.parametrize("backend", ["native", "python"])
def test_a_full_flash_leaves_the_old_file(fresh_board, small_flash_kb, backend):
    board = fresh_board(backend, flash_kb=small_flash_kb)
    board.start_afresh()
    before = saved(board, "PCA")
    with raises("OSError"):
        board.exec("with open('filler', 'wb') as f:\n while True: f.write(bytes(1024))")
    for kind in PARTS:
        with raises("OSError"):
            board.exec(f"{MAKE[kind]}\nm.save('model')")
    assert board.read_file("model") == before
    assert sorted(board.get("os.listdir()")) == ["filler", "model"]


def test_nan_is_not_saved(board):
    before = saved(board, "Calibration")
    with raises("ValueError", "NaN"):
        board.exec("m.offset[0] = nan\nm.save('model')")
    assert board.read_file("model") == before


FILES = {
    "model": (
        "Calibration((%d, 0, 0), la.eye(3)).save('model')",
        "Calibration.load('model').offset",
    ),
    "a.npy": ("la.save('a.npy', [%d, 0, 0])", "la.load('a.npy')"),
}
CUT_RENAME = """
import linalg32._files.replacing as _files
def cut(source, target):
    os.remove(target)  # as FAT does first
    raise OSError(5)
rename, _files._replace = _files._replace, cut
"""


@pytest.mark.parametrize("name", FILES)
def test_a_cut_in_the_rename_leaves_a_whole_version(board, name):
    save, load = FILES[name]
    using(board, "fit").exec(f"import os\n{save % 1}{CUT_RENAME}")
    with raises("OSError"):
        board.exec(save % 2)
    board.exec("_files._replace = rename")
    assert board.get(f"os.listdir(), {load}[0]") == ([name + ".saving"], 2)
    # The next save fails in turn, as it starts to write.
    board.exec("""
def failing(path, mode):
    if mode == "wb":
        open(path, mode).close()
        raise OSError(28)
    return open(path, mode)
_files.open = failing
""")
    with raises("OSError"):
        board.exec(save % 3)
    board.exec("del _files.open")
    assert board.get(f"{load}[0]") == 2
    board.exec(save % 4)
    assert board.get(f"os.listdir(), {load}[0]") == ([name], 4)


@pytest.mark.parametrize("name", FILES)
def test_half_a_file_is_never_loaded(board, name):
    save, load = FILES[name]
    using(board, "fit").exec(f"import os\n{save % 1}")
    whole = board.read_file(name)
    board.write_file(name + ".saving", whole[:-1])
    assert board.get(f"{load}[0]") == 1
    board.exec(f"os.remove('{name}')")
    for length in (0, 3, 9, len(whole) // 2, len(whole) - 1):
        board.write_file(name + ".saving", whole[:length])
        with raises("OSError"):
            board.exec(load)
    board.exec(save % 2)
    assert board.get(f"os.listdir(), {load}[0]") == ([name], 2)
