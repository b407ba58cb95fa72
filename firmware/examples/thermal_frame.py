"""Compress and denoise a 24 x 32 frame from a thermal camera, by its leading singular values."""

import random
from math import exp, sqrt

import linalg32 as la

ROWS, COLUMNS = 24, 32


def warm_spot(row: float, column: float, width: float) -> la.Matrix:
    down = [exp(-(((i - row) / width) ** 2)) for i in range(ROWS)]
    return la.outer(down, [exp(-(((j - column) / width) ** 2)) for j in range(COLUMNS)])


def rms(a: la.Matrix) -> float:
    return la.norm(a) / sqrt(a.size)


# These stand in for your camera: a room at 21 degrees, two warm things, and noise.
random.seed(5)
scene = 21 + 13 * warm_spot(8, 9, 5) + 8 * warm_spot(16, 23, 4)
frame = scene.copy()
for i in range(ROWS):
    frame[i] += [random.uniform(-1, 1) for _ in range(COLUMNS)]
print("noise in the frame: %.2f degrees" % rms(frame - scene))

# To compress, send U, S and Vh for a chosen rank. The receiver multiplies them.
U, S, Vh = la.svd_truncated(frame, k=3)
received = U * S @ Vh
print("rank 3 takes %d of %d numbers" % (U.size + S.size + Vh.size, frame.size))

# To denoise, let lowrank find where the singular values sink into the noise.
denoised = la.lowrank(frame)
print("noise after lowrank: %.2f degrees" % rms(denoised - scene))
