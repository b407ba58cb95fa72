"""Track position, velocity and acceleration in three axes. The filter's loop allocates nothing."""

import random
from array import array
from math import cos, sin

import micropython

import linalg32 as la

DT, STEPS = 0.1, 60  # seconds between fixes
NOISE, JERK = 60.0, 60.0  # standard deviations, in cm and cm/s^3

F, G = la.eye(9), la.zeros((9, 3))
F[:6, 3:] += DT * la.eye(6)
F[:3, 6:] = DT**2 / 2 * la.eye(3)
G[:3], G[3:6], G[6:] = DT**3 / 6 * la.eye(3), DT**2 / 2 * la.eye(3), DT * la.eye(3)
Q, H, R = JERK**2 * G @ G.T, la.eye(3, 9), NOISE**2 * la.eye(3)

x, P = la.zeros(9), 1e6 * la.eye(9)


def step(x: la.Matrix, P: la.Matrix, fix: "array[int]") -> None:
    x[:] = F @ x
    P[:] = F @ P @ F.T + Q
    K = la.solve(H @ P @ H.T + R, H @ P).T
    x += K @ (fix - H @ x)
    # Joseph's form stays positive definite in float32.
    A = la.eye(9) - K @ H
    P[:] = A @ P @ A.T + K @ R @ K.T


fast_step = la.plan(step, x, P, array("h", [0, 0, 0]))

# These stand in for your receiver: a climbing turn, and noisy fixes of it in whole centimetres.
random.seed(4)
truth, track = la.zeros((STEPS, 3)), la.zeros((STEPS, 9))
fixes = [array("h", [0, 0, 0]) for _ in range(STEPS)]
for i in range(STEPS):
    truth[i] = [800 * cos(i / 30), 800 * sin(i / 30), 5 * i]
    for axis in range(3):
        fixes[i][axis] = round(truth[i, axis] + random.uniform(-1.73, 1.73) * NOISE)

copy_block = la.copy_block  # a first use loads code, and so allocates
if la.backend == "native":
    micropython.heap_lock()  # any allocation would now raise MemoryError
try:
    for i in range(STEPS):
        fast_step(x, P, fixes[i])
        copy_block(x, track, i)
finally:
    if la.backend == "native":
        micropython.heap_unlock()

for name, positions in (("fixes", la.array(fixes)), ("filter", track[:, :3])):
    print("rms error of the %s: %.0f cm" % (name, la.norm(positions - truth) / STEPS**0.5))
