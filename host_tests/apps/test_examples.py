"""Each program in firmware/examples, against a result worked out here in float64."""

from pathlib import Path

import numpy as np
import pytest
import scipy.linalg
from app_helpers import relative_error
from scipy.spatial.transform import Rotation

EXAMPLES = Path(__file__).parents[2] / "firmware" / "examples"


@pytest.fixture
def run(board, boards, port):
    """Runs an example, and returns `get`. The native backend must manage in a 100 kB heap."""
    if port == "virtual" and board.backend == "native":
        board = boards.get(port, "native", heap_kb=100)

    def run(name):
        assert board.exec((EXAMPLES / f"{name}.py").read_text(), timeout=600)
        return board.get

    return run


def test_every_example_has_a_test():
    tests = "".join(path.read_text() for path in Path(__file__).parents[1].rglob("test_*.py"))
    for path in EXAMPLES.glob("*.py"):
        assert f"test_{path.stem}" in globals() or path.name in tests


def test_magnetometer(run):
    get = run("magnetometer")
    assert np.abs(get("calibration.offset - HARD_IRON")).max() < 2
    np.testing.assert_allclose(get("calibration.matrix @ SOFT_IRON"), np.eye(3), atol=0.005)
    np.testing.assert_allclose(np.linalg.norm(get("after"), axis=1), 1, atol=0.03)


def test_attitude(run):
    get = run("attitude")
    assert np.abs(get("found - truth")).max() < 2
    raw, world, last = get("la.matrix(raw), WORLD, found[-1].copy()")
    units = raw.reshape(2, 3) / np.linalg.norm(raw.reshape(2, 3), axis=1, keepdims=True)
    expected = Rotation.align_vectors(world, units, [4, 1])[0].as_euler("xyz", degrees=True)
    np.testing.assert_allclose(last, expected, atol=0.001)


def test_vibration(run):
    alarms, ratios = run("vibration")("alarms, pca.explained_variance_ratio_")
    assert alarms == list(range(60, 90))
    assert ratios.sum() > 0.999


def test_modal_analysis(run):
    get = run("modal_analysis")
    masses, k = np.array(get("MASSES, STIFFNESSES"))
    K = np.diag(k + np.append(k[1:], 0)) - np.diag(k[1:], 1) - np.diag(k[1:], -1)
    w, V = scipy.linalg.eigh(K, np.diag(masses))
    np.testing.assert_allclose(get("frequencies"), np.sqrt(w) / (2 * np.pi), rtol=1e-5)
    assert relative_error(np.abs(get("shapes")), np.abs(V)) < 1e-5
    np.testing.assert_allclose(get("shares"), (masses @ V) ** 2 / masses.sum(), atol=1e-5)


def test_inverse_kinematics(run):
    get = run("inverse_kinematics")
    position, turn = np.zeros(3), Rotation.identity()
    for angle, (d, a, alpha) in zip(get("angles"), get("LINKS"), strict=True):
        turn *= Rotation.from_euler("z", angle)
        position += turn.apply([a, 0, d])
        turn *= Rotation.from_euler("x", alpha)
    pose = np.column_stack([turn.as_matrix(), position])
    np.testing.assert_allclose(pose, get("goal")[:3], atol=2e-5)
    assert np.linalg.matrix_rank(get("jacobian(frames(la.zeros(6)))")) == 5


def test_kalman(run):
    """On the native backend the example locks the heap around its loop."""
    get = run("kalman")
    F, Q, H, R, fixes, truth, track = get("F, Q, H, R, la.matrix(fixes), truth, track")
    x, P, expected = np.zeros(9), 1e6 * np.eye(9), []
    for z in fixes:
        x, P = F @ x, F @ P @ F.T + Q
        K = P @ H.T @ np.linalg.inv(H @ P @ H.T + R)
        x, P = x + K @ (z - H @ x), P - K @ H @ P
        expected.append(x)
    assert relative_error(track, np.array(expected)) < 1e-4
    assert relative_error(get("P"), P) < 1e-4
    assert np.linalg.norm(track[:, :3] - truth) < 0.7 * np.linalg.norm(fixes - truth)


def test_thermal_frame(run):
    get = run("thermal_frame")
    scene, frame = get("scene"), get("frame")
    U, S, Vh = np.linalg.svd(frame.astype(float))
    assert relative_error(get("received"), U[:, :3] * S[:3] @ Vh[:3]) < 1e-5
    assert np.linalg.norm(get("denoised") - scene) < 0.6 * np.linalg.norm(frame - scene)


@pytest.mark.parametrize("board", ["native"], indirect=True)
def test_pendulum(run):
    check_pendulum(run("pendulum"))


def test_pendulum_on_x64(unix_board):
    """Its 2,000 steps are too slow for the Python backend under emulation."""
    assert unix_board.exec((EXAMPLES / "pendulum.py").read_text())
    check_pendulum(unix_board.get)


def check_pendulum(get):
    A, B, Q, R = (x.astype(float) for x in get("A, B, Q, R"))
    X = scipy.linalg.solve_discrete_are(A, B, Q, R)
    K = np.linalg.solve(R + B.T @ X @ B, B.T @ X @ A)
    np.testing.assert_allclose(get("K"), K, rtol=1e-4)
    radii = np.sort(np.abs(np.linalg.eigvals(A - B @ K)))
    np.testing.assert_allclose(np.sort(get("abs(poles)")), radii, atol=1e-5)
    record = get("record")
    np.testing.assert_allclose(record[:, 4], np.clip(-record[:, :4] @ K[0], -10, 10), atol=2e-3)
    assert record[0, 2] > 0.29 and np.abs(record[-1]).max() < 0.05
