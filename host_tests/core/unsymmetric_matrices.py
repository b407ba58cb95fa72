"""Families of matrices that are hard for eig, and plants for the Riccati equations."""

import numpy as np
import scipy.linalg
import scipy.optimize


def rounded(a):
    """As the board sees it."""
    return np.asarray(a, dtype=np.float32).astype(float)


def random(rng, n):
    return rng.standard_normal((n, n))


def orthogonal(rng, n):
    return np.linalg.qr(random(rng, n))[0]


def companion(rng, n):
    a = np.eye(n, k=-1)
    a[0] = -np.poly(rng.uniform(-2, 2, n))[1:]
    return a


def jordan(rng, n):
    return np.eye(n) * rng.integers(3) + np.eye(n, k=1)


def defective(rng, n):
    q = orthogonal(rng, n)
    return q @ jordan(rng, n) @ q.T


def badly_balanced(rng, n):
    units = 10 ** rng.uniform(-6, 6, n)
    return random(rng, n) * units / units[:, None]


def nearly_triangular(rng, n):
    """Balancing such a matrix spoils its eigenvectors."""
    return np.triu(random(rng, n)) * 10 ** rng.uniform(-4, 0, (n, 1)) + 1e-12 * random(rng, n)


def weakly_coupled_swaps(rng, n):
    """Francis's own shifts stall on these."""
    a = np.kron(np.eye(n), [[0, 1], [1, 0]])[:n, :n]
    return a + np.roll(np.diag(np.arange(n) % 2), 1, axis=0) * 10 ** rng.uniform(-6, -1)


FAMILIES = {
    "random": random,
    "upper": lambda rng, n: np.triu(random(rng, n)),
    "lower": lambda rng, n: np.tril(random(rng, n)),
    "orthogonal": orthogonal,
    "cyclic shift": lambda rng, n: np.roll(np.eye(n), 1, axis=0),
    "companion": companion,
    "jordan": jordan,
    "defective": defective,
    "badly balanced": badly_balanced,
    "nearly triangular": nearly_triangular,
    "swaps": weakly_coupled_swaps,
    "symmetric": lambda rng, n: (lambda a: a + a.T)(random(rng, n)),
    "skew": lambda rng, n: (lambda a: a - a.T)(random(rng, n)),
    "sparse": lambda rng, n: rng.integers(-1, 2, (n, n)) * (rng.random((n, n)) < 2.5 / n),
    "ones": lambda rng, n: np.ones((n, n)),
    "zero": lambda rng, n: np.zeros((n, n)),
    "near identity": lambda rng, n: np.eye(n) + 1e-3 * random(rng, n),
    "huge": lambda rng, n: 1e30 * random(rng, n),
    "tiny": lambda rng, n: 1e-30 * random(rng, n),
}


def worst_match(got, expected):
    """The largest distance when each value is paired with its own expected one."""
    distances = np.abs(np.asarray(got)[:, None] - np.asarray(expected))
    return distances[scipy.optimize.linear_sum_assignment(distances)].max()


def pendulum():
    """a and b of a pole on a cart: position, speed, angle and its rate, driven by a force."""
    cart, bob, length, gravity = 0.5, 0.2, 0.3, 9.81
    a = np.zeros((4, 4))
    a[0, 1] = a[2, 3] = 1
    a[1, 2], a[3, 2] = -bob * gravity / cart, (cart + bob) * gravity / (cart * length)
    return a, np.array([[0], [1 / cart], [0], [-1 / (cart * length)]])


def sampled(a, b, period):
    n, m = b.shape
    both = scipy.linalg.expm(np.block([[a, b], [np.zeros((m, n + m))]]) * period)
    return rounded(both[:n, :n]), rounded(both[:n, n:])
