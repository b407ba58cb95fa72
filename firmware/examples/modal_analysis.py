"""The natural frequencies and mode shapes of a five-storey building: K v = w M v."""

from math import pi, sqrt

import linalg32 as la

MASSES = [60e3, 60e3, 55e3, 55e3, 40e3]  # kg, from the first floor up
STIFFNESSES = [90e6, 80e6, 70e6, 60e6, 50e6]  # N/m, of the storey below each floor

# Each storey is stretched by its floor's displacement less that of the floor below.
n = len(MASSES)
stretch = la.eye(n) - la.eye(n, k=-1)
K = stretch.T @ la.diag(STIFFNESSES) @ stretch
M = la.diag(MASSES)

w, shapes = la.eigh(K, M)
frequencies = [sqrt(value) / (2 * pi) for value in w]

# The share of the building's mass that moves with each mode when the ground shakes.
participation = la.matmul(MASSES, shapes)
shares = participation * participation / sum(MASSES)

for mode in range(n):
    print(
        "mode %d: %5.2f Hz, %4.1f%% of the mass" % (mode + 1, frequencies[mode], 100 * shares[mode])
    )
