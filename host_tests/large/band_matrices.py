"""Symmetric banded test matrices in scipy's upper layout, and the error ratios of their modes."""

import numpy as np
import scipy.linalg

from linalg32_host import accuracy


def to_bands(a, b):
    return np.array([np.pad(np.diag(a, d), (d, 0)) for d in range(b, -1, -1)], dtype=np.float32)


def to_dense(bands):
    b, n = len(bands) - 1, bands.shape[1]
    upper = sum(np.diag(bands[b - d, d:].astype(float), d) for d in range(min(b + 1, n)))
    return upper + np.triu(upper, 1).T


def random(rng, n, b):
    return rng.uniform(-1, 1, (b + 1, n)).astype(np.float32)


def with_values(rng, values, b):
    """A full band with these eigenvalues: each layer of rotations widens it by up to two."""
    n = len(values)
    a = np.diag(rng.permutation(values).astype(float))
    for layer in range((b + 1) // 2):
        for i in range(layer % 2, n - 1, 2):
            turn = np.linalg.qr(rng.normal(size=(2, 2)))[0]
            a[i : i + 2] = turn @ a[i : i + 2]
            a[:, i : i + 2] = a[:, i : i + 2] @ turn.T
    return to_bands(a, b)


def string(rng, n, b):
    return to_bands(2 * np.eye(n) - np.eye(n, k=1), b)


def stiff(rng, n, b):
    """The b-th power of a string, whose lowest values all drown in rounding."""
    return to_bands(np.linalg.matrix_power(to_dense(string(rng, n, 1)), b), b)


def interleaved(rng, n, b):
    """b strings that do not touch, so each value comes b times."""
    return to_bands(2 * np.eye(n) - np.eye(n, k=b), b)


def glued(rng, n, b, glue=1e-6):
    """Copies of one block, barely joined."""
    size = max(2, min(21, n // 3))
    bands = np.tile(random(rng, size, b), n // size + 1)[:, :n]
    for d in range(1, b + 1):
        bands[b - d, np.arange(n) % size < d] *= glue
    return bands


def wilkinson(rng, n, b):
    return to_bands(np.diag(abs(np.arange(n) - (n - 1) / 2)) + np.eye(n, k=1), b)


def near_identity(rng, n, b, spacing=0.5):
    """One chain of values, each a rounding error or so from the next."""
    bands = random(rng, n, b) * np.float32(spacing * n * accuracy.EPS)
    bands[-1] += 1
    return bands


KINDS = {
    "random": random,
    "string": string,
    "stiff": stiff,
    "interleaved": interleaved,
    "glued": glued,
    "repeated blocks": lambda rng, n, b: glued(rng, n, b, 0),
    "wilkinson": wilkinson,
    "near identity": near_identity,
    "two values": lambda rng, n, b: with_values(rng, np.arange(n) % 2, b),
    "graded": lambda rng, n, b: random(rng, n, b) * np.logspace(0, -30, n, dtype=np.float32),
    "diagonal": lambda rng, n, b: to_bands(np.diag(rng.integers(-2, 3, n)), b),
    "identity": lambda rng, n, b: to_bands(np.eye(n), b),
    "zero": lambda rng, n, b: np.zeros((b + 1, n), np.float32),
}


def ratios(bands, w, v=None, select=None):
    a = to_dense(bands)
    n, size = len(a), accuracy.norm(a)
    lo, hi = select or (0, n - 1)
    expected = scipy.linalg.eigvalsh(a)[lo : hi + 1]
    assert w.shape == expected.shape and np.isfinite(w).all() and (np.diff(w) >= 0).all()
    found = {"values": accuracy.ratio(abs(w - expected).max(), size, n)}
    if v is not None:
        assert v.shape == (n, len(w)) and np.isfinite(v).all()
        v = v.astype(float)
        found["residual"] = accuracy.ratio(accuracy.norm(a @ v - v * w), size, n)
        found["orthogonality"] = accuracy.orthogonality(v, n)
    return found
