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
    "windowed sinc": """
n = np.arange(15) - 7
taps = np.sinc(0.4 * n) * np.hamming(len(n))
taps = taps / np.sum(taps)
t = np.linspace(0, 1, 32, endpoint=False)
x = np.sin(2 * np.pi * 2 * t) + 0.5 * np.cos(2 * np.pi * 12 * t)
y = np.convolve(np.pad(x, 7, mode="reflect"), taps, "valid")
angles = 2 * np.pi * np.outer(np.arange(16), t)
spectrum = np.hypot(np.cos(angles) @ (x * np.hanning(32)), np.sin(angles) @ (x * np.hanning(32)))
state = y, spectrum, 20 * np.log10(spectrum.max()), np.argmax(spectrum)
""",
    "linear prediction": """
k = np.arange(40)
x = np.sin(0.7 * k) * 0.95**k + 0.3 * np.cos(k * k % 7)
r = np.correlate(x, x, "full")[len(x) - 1 :][:5]
R = r[np.abs(np.arange(4)[:, None] - np.arange(4))]
a = np.insert(-np.linalg.solve(R, r[1:]), 0, 1)
delay = np.argmax(np.correlate(np.roll(x, 3), x, mode="same")) - len(x) // 2
state = a, np.sort(abs(np.roots(a))), delay
""",
    "Levenberg-Marquardt": """
t = np.linspace(0, 4, 15)
y = 2.5 * np.exp(-1.3 * t) + 0.5 + 0.02 * np.sin(9 * t)
model = lambda p: p[0] * np.exp(-p[1] * t) + p[2]
p, damping = np.array([1.0, 1.0, 0.0]), 0.01
for _ in range(6):
    e = np.exp(-p[1] * t)
    J = np.stack([e, -p[0] * t * e, np.ones_like(t)], axis=1)
    H = J.T.dot(J)
    H[np.diag_indices(3)] *= 1 + damping
    p = p + np.linalg.solve(H, J.T @ (y - model(p)))
    damping = max(damping / 10, np.finfo(np.float32).eps)
state = p, np.sqrt(np.diag(np.linalg.inv(J.T @ J)))
""",
    "unscented filter": """
x, P = np.array([1.0, 0.5]), np.diag([0.1, 0.2])
weights = np.concatenate(([1 / 3], np.full(4, 1 / 6)))
for z in 1.2, 1.3:
    L = np.linalg.cholesky(3 * P)
    points = np.vstack((x, x + L.T, x - L.T))
    Z = np.array([np.sqrt(np.sum(np.square(point))) for point in points])
    mean = np.average(Z, weights=weights)
    S = np.dot(weights, (Z - mean) ** 2) + 0.05
    K = (weights * (Z - mean)) @ (points - x) / S
    x, P = x + K * (z - mean), P - S * np.outer(K, K)
state = x, P
""",
    "particle filter": """
particles = np.linspace(-2, 2, 21)
log_weights = -0.5 * ((particles - 0.63) / 0.5) ** 2
weights = np.exp(log_weights - np.max(log_weights))
weights = weights / weights.sum()
chosen = np.searchsorted(np.cumsum(weights), (np.arange(21) + 0.37) / 21)
state = particles[chosen], np.bincount(chosen, minlength=21), 1 / np.sum(weights**2)
""",
    "predictive control": """
A, B = np.array([[1, 0.1], [0, 1]]), np.array([[0.005], [0.1]])
free = np.vstack([np.linalg.matrix_power(A, i + 1) for i in range(4)])
blocks = [np.linalg.matrix_power(A, i) @ B for i in range(4)]
forced = np.block([[blocks[i - j] if j <= i else 0 * B for j in range(4)] for i in range(4)])
Q = np.kron(np.eye(4), np.diag([10, 1]))
gain = np.linalg.solve(forced.T @ Q @ forced + 0.1 * np.identity(4), forced.T @ Q @ free)
x, path = np.array([1.0, 0]), []
for _ in range(5):
    x = A @ x + B @ np.clip(-gain[:1] @ x, -1, 1)
    path.append(x)
state = np.array(path), np.linalg.matrix_rank(np.hstack((B, A @ B)))
""",
    "quaternions": """
def product(p, q):
    axis = p[0] * q[1:] + q[0] * p[1:] + np.cross(p[1:], q[1:])
    return np.append(p[0] * q[0] - p[1:] @ q[1:], axis)
q = np.array([1, 0, 0, 0])
for rate in np.deg2rad([[10, -20, 30], [40, 5, -60], [0, 80, 10]]):
    q = q + 0.25 * product(q, np.insert(rate, 0, 0))
    q = q / np.linalg.norm(q)
w, x, y, z = np.copysign(1, q[0]) * q
state = q, np.rad2deg(np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)))
""",
    "whitening": """
k = np.arange(24.0)
X = np.column_stack((np.sin(k), np.sin(k) + 0.5 * np.cos(3 * k), np.cos(k / 2))) + [5, 2, -1]
centred = X - X.mean(0)
U, S, Vh = np.linalg.svd(centred, full_matrices=False)
kept = np.searchsorted(np.cumsum(S**2) / np.sum(S**2), 0.9) + 1
white = centred @ Vh.T @ np.diag(1 / S) @ Vh
distances = np.sum(centred @ np.linalg.pinv(np.cov(X.T)) * centred, axis=1)
state = kept, white, distances, np.corrcoef(X.T)[np.triu_indices(3, 1)]
""",
    "a log with gaps": """
log = (20 + 3 * np.sin(np.arange(24) * 1.1)).reshape(8, 3)
log[[1, 4, 6], [0, 2, 0]] = np.nan
filled = np.where(np.isnan(log), np.nanmean(log, axis=0), log)
good = ~np.isnan(log[:, 0])
bridged = np.interp(np.arange(8), np.flatnonzero(good), log[good, 0])
counts, edges = np.histogram(filled, bins=4)
state = bridged, np.nanstd(log, axis=0), counts, edges, [x.mean() for x in np.split(filled, 4)]
""",
    "nearest neighbours": """
train = np.column_stack((np.cos(np.arange(12) * 2.0), np.sin(np.arange(12) * 0.9)))
labels = np.digitize(train[:, 0], [-0.4, 0.4]).astype(np.int32)
tests = np.array([[0.9, 0.1], [-0.7, 0.5], [0.1, -0.9]])
squares = (tests**2).sum(1)[:, None] - 2 * tests @ train.T + (train**2).sum(1)
votes = [np.bincount(labels[row]).argmax() for row in np.argsort(squares, axis=1)[:, :3]]
state = np.array(votes), np.unique(labels, return_counts=True)[1], np.isin(labels, votes).sum()
""",
    "logistic regression": """
X = np.insert(np.sin(np.outer(np.arange(16), [1.0, 2.3])), 0, 1, axis=1)
y = X[:, 1] + 0.8 * np.cos(np.arange(16) * 5) > 0
w = np.zeros(3)
for _ in range(4):
    p = 1 / (1 + np.exp(-X @ w))
    w -= np.linalg.solve(X.T * (p * (1 - p)) @ X + 0.1 * np.eye(3), X.T @ (p - y) + 0.1 * w)
state = w, np.mean(np.log1p(np.exp(X @ w)) - y * (X @ w)), np.mean((X @ w > 0) == y)
""",
    "uneven samples": """
t = np.logspace(-1, 0.25, 9)
height = 2 + 9 * t - 4.9 * t**2
p = np.polyfit(t, height, 2)
area = np.polyval(np.polyint(p), t[-1]) - np.polyval(np.polyint(p), t[0])
state = np.gradient(height, t), np.polyval(np.polyder(p), t), np.trapezoid(height, t), area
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
