"""Programs written for numpy run unchanged, and agree with it."""

from pathlib import Path

import numpy as np
import pytest
from against_numpy import for_board

import linalg32_host

BENCH = Path(linalg32_host.__file__).parent / "bench" / "programs"
STEPS = "step, state = make(np)\nfor _ in range(3):\n    step(*state)\n"

# Each leaves its results in `state`.
TYPICAL = {
    "calibration": """
turn, tilt = np.meshgrid(np.linspace(0, 2 * np.pi, 6, endpoint=False), np.linspace(-1.2, 1.2, 5))
turn, tilt = turn.ravel(), tilt.ravel()
field = np.column_stack([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
raw = field @ np.array([[1.2, 0.1, 0], [0.1, 0.9, 0.05], [0, 0.05, 1.1]]) + [0.3, -0.2, 0.1]
x, y, z = raw.T
D = np.array([x**2, y**2, z**2, 2 * x * y, 2 * x * z, 2 * y * z, 2 * x, 2 * y, 2 * z]).T
p = np.linalg.lstsq(D, np.ones(len(x)), rcond=None)[0]
M = p[[[0, 3, 4], [3, 1, 5], [4, 5, 2]]]
centre = -np.linalg.solve(M, p[6:])
w, V = np.linalg.eigh(M / (1 + centre.dot(M).dot(centre)))
soft = V @ np.diag(np.sqrt(w)) @ V.T
state = centre, soft, np.linalg.norm((raw - centre) @ soft, axis=1)
""",
    "robust regression": """
t = np.arange(20) * 0.5
y = 3 - 0.7 * t + 0.1 * np.sin(7 * t)
y[[3, 11]] += 5
X = np.vstack([np.ones_like(t), t]).T
weights = np.ones(len(t))
for _ in range(4):
    beta = np.linalg.inv(X.T @ (weights[:, np.newaxis] * X)) @ X.T @ (weights * y)
    r = y - X @ beta
    scale = 1.4826 * np.median(np.abs(r - np.median(r)))
    weights = np.minimum(1, 1.345 * scale / np.maximum(np.abs(r), 1e-9))
good = (r > -1) & (r < 1)
state = beta, np.polyfit(t[good], y[good], 1), np.corrcoef(t, y), good.sum()
""",
    "thermistor": """
counts = np.linspace(1200, 3000, 12)
ohms = 1e4 * counts / (4095 - counts)
celsius = np.round(1 / (1 / 298.15 + np.log(ohms / 1e4) / 3950) - 273.15, 1)  # as a meter reads
p = np.polyfit(counts, celsius, 3)
state = np.polyval(p, counts), p / [1e-9, 1e-5, 1e-1, 100], np.interp([1500, 2048], counts, celsius)
""",
    "filters": """
n = np.arange(9) - 4
taps = np.exp(-0.5 * (n / 1.5) ** 2)
taps /= taps.sum()
signal = np.sin(0.5 * np.arange(40) + 0.2) + 0.2 * (-1) ** np.arange(40)
smooth = np.convolve(signal, taps, mode="same")
crossings = np.where(np.diff(smooth > 0))[0]
w, window = np.zeros(3), np.zeros(3)
for sample in signal[:15]:
    w += 0.5 * (sample - w @ window) * window / (0.1 + window @ window)
    window[1:] = window[:-1]
    window[0] = sample
state = smooth, crossings, w, np.gradient(smooth, 0.01), np.percentile(signal, [5, 95])
""",
    "clusters": """
points = np.column_stack((np.cos(np.arange(12.0)), np.arange(12) % 3 * 2))
points = (points - points.mean(axis=0)) / points.std(axis=0)
centres = points[:3].copy()
for _ in range(2):
    labels = np.argmin([np.sum((points - c) ** 2, axis=1) for c in centres], axis=0)
    for k, centre in enumerate(centres):
        centre[:] = points[labels == k].mean(axis=0)
values, vectors = np.linalg.eigh(np.cov(points, rowvar=False))
state = labels, centres, np.cumsum(values[np.argsort(values)[::-1]]) / np.sum(values)
""",
}


def assert_agrees(board, code, share):
    expected = {"np": np}
    exec(code, expected)
    board.exec("from linalg32 import numpy as np\n" + for_board(board, code))
    for got, wanted in zip(board.get("state"), expected["state"], strict=True):
        assert np.shape(got) == np.shape(wanted)
        np.testing.assert_allclose(got, wanted, rtol=0, atol=share * np.abs(wanted).max())


@pytest.mark.parametrize("name", ["tracker", "navigation", "ranging", "arm", "plane"])
def test_the_benchmarks_programs(quick_board, name):
    # The plane's roughness is 0.02, from heights of 40 that float32 rounds by 2e-6.
    share = 2e-4 if name == "plane" else 1e-5
    assert_agrees(quick_board, (BENCH / f"{name}.py").read_text() + STEPS, share)


@pytest.mark.parametrize("name", TYPICAL)
def test_typical_programs(quick_board, name):
    assert_agrees(quick_board, TYPICAL[name], 1e-5)
