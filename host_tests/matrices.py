"""Seeded test matrices of many kinds, rounded to float32 and held in float64."""

import zlib

import numpy as np


def seeded(*labels):
    return np.random.default_rng(zlib.crc32(repr(labels).encode()))


def rounded(a):
    return np.asarray(a, dtype=np.float32).astype(np.float64)


def uniform(random, *shape):
    return rounded(random.uniform(-1, 1, shape))


def orthonormal(random, m, k):
    return np.linalg.qr(random.normal(size=(m, k)))[0]


def with_singular_values(random, m, n, values):
    k = len(values)
    return rounded(orthonormal(random, m, k) * values @ orthonormal(random, n, k).T)


def with_eigenvalues(random, values):
    q = orthonormal(random, len(values), len(values))
    a = q * values @ q.T
    return rounded((a + a.T) / 2)


def hilbert(n):
    return rounded(1 / (np.arange(n) + np.arange(n)[:, None] + 1))


def chain(n):
    """The stiffness of n nodes in a row, joined by unit springs, with free ends."""
    links = np.diff(np.eye(n), axis=0)
    return links.T @ links


def _scales(random, n, decades):
    return random.permutation(np.logspace(0, -decades, n))


_SPECTRA = {
    "rank deficient": lambda k: np.linspace(1, 0.5, k) * (np.arange(k) < max(1, k // 2)),
    "repeated": lambda k: 3.0 - np.arange(k) * 3 // k,
    "clustered": lambda k: 1 + 3e-7 * np.arange(k),
    "graded": lambda k: np.logspace(0, -4, k),
    "steep": lambda k: np.logspace(0, -12, k),
}
_SCALED = {"1e-30": 1e-30, "1e30": 1e30}
_PATTERNS = ("random", "zero", "identity", "diagonal", "ones", "zero lines", "offset", "banded")
KINDS = (*_PATTERNS, *_SPECTRA, *_SCALED, "graded columns", "graded rows")
SINGULAR_KINDS = ("zero", "ones", "zero lines", "rank deficient", "steep")
REGULAR_KINDS = tuple(kind for kind in KINDS if kind not in SINGULAR_KINDS)


def _pattern(kind, a):
    m, n = a.shape
    i, j = np.indices((m, n))
    if kind in _SCALED:
        return a * _SCALED[kind]
    return {
        "random": a,
        "zero": 0 * a,
        "identity": np.eye(m, n),
        "diagonal": a * (i == j),
        "ones": np.ones((m, n)),
        "zero lines": a * (i % 3 != 1) * (j % 3 != 1),
        "offset": a + 10,
        "banded": np.select([i == j, abs(i - j) == 1], [2, -1]),
    }[kind]


def general(kind, m, n, seed=0):
    random = seeded(kind, m, n, seed)
    if kind in _SPECTRA:
        return with_singular_values(random, m, n, _SPECTRA[kind](min(m, n)))
    a = uniform(random, m, n)
    if kind == "graded columns":
        return rounded(a * _scales(random, n, 10))
    if kind == "graded rows":
        return rounded(a * _scales(random, m, 10)[:, None])
    return rounded(_pattern(kind, a))


def symmetric(kind, n, seed=0, definite=False):
    """Indefinite where the kind allows; with `definite`, regular kinds are positive definite."""
    random = seeded(kind, n, seed)
    if kind in _SPECTRA:
        signs = 1 if definite or kind == "clustered" else random.choice([-1, 1], n)
        return with_eigenvalues(random, _SPECTRA[kind](n) * signs)
    a = uniform(random, n, n)
    a = a @ a.T / n + np.eye(n) / 8 if definite else (a + a.T) / 2
    if kind.startswith("graded"):
        scales = _scales(random, n, 6) if kind == "graded rows" else np.logspace(-6, 0, n)
        return rounded(a * np.outer(scales, scales))
    return rounded(_pattern(kind, a))
