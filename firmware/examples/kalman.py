"""Track position, velocity and acceleration in three axes. The filter's loop allocates nothing."""

import random
from array import array
from math import cos, sin

import micropython

import linalg32 as la
from linalg32 import add, copy_block, matmul, subtract

DT, STEPS = 0.1, 60  # seconds between fixes
NOISE, JERK = 60.0, 60.0  # standard deviations, in cm and cm/s^3

F, G = la.eye(9), la.zeros((9, 3))
F[:6, 3:] += DT * la.eye(6)
F[:3, 6:] = DT**2 / 2 * la.eye(3)
G[:3], G[3:6], G[6:] = DT**3 / 6 * la.eye(3), DT**2 / 2 * la.eye(3), DT * la.eye(3)
Q, H, R, IDENTITY = JERK**2 * G @ G.T, la.eye(3, 9), NOISE**2 * la.eye(3), la.eye(9)

x, P = la.zeros(9), 1e6 * la.eye(9)

# Everything that a step needs is made once, here.
z, innovation, x_next = la.zeros(3), la.zeros(3), la.zeros(9)
A, B, S = la.zeros((9, 9)), la.zeros((9, 9)), la.zeros((3, 3))
HP, Kt, factor = la.zeros((3, 9)), la.zeros((3, 9)), la.Cholesky(3)
# A transpose is a view that follows its matrix. Making one allocates, so that is done here too.
Ft, Ht, At, K = F.T, H.T, A.T, Kt.T


def step(fix: "array[int]") -> None:
    matmul(F, x, x_next)
    add(matmul(matmul(F, P, A), Ft, P), Q, P)  # P = F P F' + Q

    matmul(H, P, HP)
    factor.run(add(matmul(HP, Ht, S), R, S))  # S = H P H' + R
    factor.solve(HP, Kt)  # the gain K, transposed
    subtract(z.load(fix), matmul(H, x_next, innovation), innovation)
    add(x_next, matmul(K, innovation, x), x)

    # Joseph's form, P = (I - K H) P (I - K H)' + K R K', stays positive definite in float32.
    subtract(IDENTITY, matmul(K, H, A), A)
    matmul(matmul(A, P, B), At, P)
    add(P, matmul(K, matmul(R, Kt, HP), B), P)


# These stand in for your receiver: a climbing turn, and noisy fixes of it in whole centimetres.
random.seed(4)
truth, track, fixes = la.zeros((STEPS, 3)), la.zeros((STEPS, 9)), []
for i in range(STEPS):
    truth[i] = [800 * cos(i / 30), 800 * sin(i / 30), 5 * i]
    fixes.append(array("h", [round(p + random.uniform(-1.73, 1.73) * NOISE) for p in truth[i]]))

if la.backend == "native":
    micropython.heap_lock()  # any allocation would now raise MemoryError
try:
    for i in range(STEPS):
        step(fixes[i])
        copy_block(x, track, i)
finally:
    if la.backend == "native":
        micropython.heap_unlock()

for name, positions in (("fixes", la.array(fixes)), ("filter", track[:, :3])):
    print("rms error of the %s: %.0f cm" % (name, la.norm(positions - truth) / STEPS**0.5))
