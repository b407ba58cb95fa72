"""Ellipsoid's simpler models, on data that cannot determine the full one."""

import re
from pathlib import Path

import numpy as np
import pytest

from linalg32_host.link import BoardError

OFFSET, GAINS, FIELD = np.array([120.0, -340, 910]), np.array([1.08, 0.95, 1.01]), 500
MODELS = "axes", "sphere", "level"
FACES = np.vstack([np.eye(3), -np.eye(3)])
SOFT_IRON = np.array([[1.15, 0.08, 0], [0.08, 0.9, 0], [0, 0, 1]])
COLLECT = """
from linalg32.fit import Calibration, Ellipsoid
ellipsoid = Ellipsoid()
for row in samples:
    ellipsoid.add(row)
"""


def sensed(directions, distortion, noise=0.005, seed=0):
    jitter = np.random.default_rng(seed).normal(0, noise, directions.shape)
    return OFFSET + FIELD * (directions @ distortion + jitter)


def six_faces(each=25, noise=0.005, faces=6):
    return sensed(np.repeat(FACES[:faces], each, axis=0), np.diag(GAINS), noise)


def cap(degrees, count=200, noise=0.005):
    rng = np.random.default_rng(1)
    z, turn = rng.uniform(np.cos(np.radians(degrees)), 1, count), rng.uniform(0, 2 * np.pi, count)
    ring = np.sqrt(1 - z * z)
    return sensed(np.column_stack([ring * np.cos(turn), ring * np.sin(turn), z]), np.eye(3), noise)


def level_turn(degrees=360, count=150, noise=0.005):
    turn = np.radians(np.linspace(0, degrees, count))
    directions = np.column_stack([0.6 * np.cos(turn), 0.6 * np.sin(turn), 0 * turn + 0.8])
    return sensed(directions, SOFT_IRON, noise)


def collect(board, samples):
    board.put("samples", samples)
    board.exec(COLLECT)


def solve(board, model, radius=1):
    board.exec(f"found = ellipsoid.solve({radius}, {model!r})")
    return board.get("found.offset, found.matrix")


def refusal(board, model):
    with pytest.raises(BoardError) as caught:
        solve(board, model)
    assert caught.value.kind == "LinAlgError", caught.value.traceback
    return caught.value.message


@pytest.mark.parametrize(("each", "noise"), [(25, 0.005), (3, 0.002), (1, 0)])
def test_six_faces_give_offsets_and_gains(quick_board, each, noise):
    collect(quick_board, six_faces(each, noise))
    assert 'model="axes"' in refusal(quick_board, "full")
    offset, matrix = solve(quick_board, "axes", 9.81)
    np.testing.assert_allclose(offset, OFFSET, atol=0.003 * FIELD)
    np.testing.assert_allclose(matrix, np.diag(9.81 / FIELD / GAINS), rtol=0.003)


def test_a_part_of_a_sphere_gives_the_offset(quick_board):
    collect(quick_board, cap(40))
    assert 'model="sphere"' in refusal(quick_board, "full")
    offset, matrix = solve(quick_board, "sphere")
    np.testing.assert_allclose(offset, OFFSET, atol=0.015 * FIELD)
    np.testing.assert_allclose(matrix, np.eye(3) / FIELD, rtol=0.015)


def test_a_level_turn_gives_the_ellipse(quick_board):
    samples = level_turn()
    collect(quick_board, samples)
    for model in "full", "axes", "sphere":
        assert 'model="level"' in refusal(quick_board, model)
    offset, matrix = solve(quick_board, "level")
    np.testing.assert_allclose(offset[:2], OFFSET[:2], atol=0.002 * FIELD)
    undone = matrix[:2, :2] @ SOFT_IRON[:2, :2] * 0.6 * FIELD
    np.testing.assert_allclose(undone, np.eye(2), atol=0.004)
    assert offset[2] == pytest.approx(samples[:, 2].mean(), rel=1e-5)
    assert not matrix[2, :2].any() and not matrix[:2, 2].any()


@pytest.mark.parametrize(
    ("model", "samples"), [("axes", six_faces()), ("sphere", cap(70)), ("level", level_turn())]
)
def test_wild_samples_are_set_aside_and_the_result_is_saved(native_board, model, samples):
    samples = np.insert(samples, [0, 60, 140], [[4095, 4095, 4095], [-4096, 0, 0], [0, 4095, 9]], 0)
    collect(native_board, samples)
    offset, matrix = solve(native_board, model)
    assert native_board.get("ellipsoid.outliers") == 3
    np.testing.assert_allclose(offset[:2], OFFSET[:2], atol=0.004 * FIELD)
    native_board.exec("found.save('c.bin'); again = Calibration.load('c.bin')")
    again = native_board.get("again.offset, again.matrix")
    assert np.array_equal(again[0], offset) and np.array_equal(again[1], matrix)
    released = (Path(__file__).parent / "fixtures" / "calibration-v1.bin").read_bytes()
    saved = native_board.read_file("c.bin")
    assert len(saved) == len(released) and saved[:12] == released[:12]


@pytest.mark.parametrize(
    ("model", "samples", "words"),
    [
        ("axes", six_faces(faces=5), "cover too little"),
        ("axes", six_faces(1, faces=5), "at least 6 samples, not 5"),
        ("sphere", level_turn(noise=0.04), "cover too little"),
        ("sphere", cap(8), "cover too little"),
        ("level", six_faces(), 'not from a turn about z.*model="axes"'),
        ("level", level_turn(40), "cover too little"),
        ("level", cap(25), "cover too little"),
        *((model, six_faces(100, faces=1), "full circle$|directions$") for model in MODELS),
    ],
)
def test_samples_that_leave_a_model_open_are_refused(native_board, model, samples, words):
    collect(native_board, samples)
    assert re.search(words, refusal(native_board, model))


def test_an_unknown_model_is_refused(unix_board):
    collect(unix_board, six_faces(1))
    with pytest.raises(BoardError, match=r"ValueError.*model is one of"):
        solve(unix_board, "circle")
