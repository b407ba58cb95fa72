"""Complex test matrices, and the error ratios of linalg32_host.accuracy for their factors."""

import numpy as np

from linalg32_host import accuracy

VALUES = {
    "distinct": lambda k: np.linspace(1, 0.1, k),
    "all equal": lambda k: np.ones(k),
    "repeated": lambda k: 1.0 + np.arange(k) // 3,
    "clustered": lambda k: 1 + 3e-7 * np.arange(k),
    "close": lambda k: 1 + 1e-4 * np.arange(k),
    "graded": lambda k: np.logspace(0, -12, k),
    "rank one": lambda k: 1.0 * (np.arange(k) == 0),
    "half rank": lambda k: 1.0 * (np.arange(k) % 2),
    "zero": lambda k: np.zeros(k),
}
ENTRIES = {
    "random": lambda a: a,
    "real": lambda a: a.real + 0j,
    "imaginary": lambda a: 1j * a.imag,
    "diagonal": lambda a: a * np.eye(*a.shape),
    "all the same": lambda a: np.full_like(a, 1 + 1j),
    "zero lines": lambda a: a * np.outer(np.arange(len(a)) % 2, np.arange(a.shape[1]) % 2),
    "fading": lambda a: a * np.outer(*(np.logspace(0, -20, size) for size in a.shape)),
    "tiny": lambda a: a * 1e-30,
    "huge": lambda a: a * 1e30,
}
KINDS = [*VALUES, *ENTRIES]


def _gaussian(rng, m, n):
    return rng.normal(size=(m, n)) + 1j * rng.normal(size=(m, n))


def general(rng, kind, m, n):
    if kind in ENTRIES:
        return ENTRIES[kind](_gaussian(rng, m, n)).astype(np.complex64)
    k = min(m, n)
    u, v = (np.linalg.qr(_gaussian(rng, size, k))[0] for size in (m, n))
    return ((u * VALUES[kind](k)) @ v.conj().T).astype(np.complex64)


def hermitian(rng, kind, n):
    if kind in ENTRIES:
        a = general(rng, kind, n, n)
    else:
        v = np.linalg.qr(_gaussian(rng, n, n))[0]
        a = (v * VALUES[kind](n)) @ v.conj().T
    return ((a + a.conj().T) / 2).astype(np.complex64)


def joined(pair):
    re, im = pair
    assert np.isfinite(re).all() and np.isfinite(im).all()
    return re.astype(float) + 1j * im.astype(float)


def _unitarity(q, size):
    return accuracy.ratio(accuracy.norm(q.conj().T @ q - np.eye(q.shape[1])), 1, size)


def value_ratio(a, got, expected):
    assert got.shape == expected.shape and np.isfinite(got).all()
    return accuracy.ratio(abs(got - expected).max(), accuracy.norm(a), max(a.shape))


def eigh_ratios(a, w, v):
    a, v, n = a.astype(complex), joined(v), len(a)
    assert v.shape == a.shape and (np.diff(w) >= 0).all()
    return {
        "values": value_ratio(a, w, np.linalg.eigvalsh(a)),
        "residual": accuracy.ratio(accuracy.norm((v * w) @ v.conj().T - a), accuracy.norm(a), n),
        "V unitarity": _unitarity(v, n),
    }


def svd_ratios(a, u, s, vh):
    a, u, vh, size, k = a.astype(complex), joined(u), joined(vh), max(a.shape), min(a.shape)
    assert (np.diff(s) <= 0).all() and (s >= 0).all()
    error = accuracy.norm((u[:, :k] * s) @ vh[:k] - a)
    return {
        "values": value_ratio(a, s, np.linalg.svd(a, compute_uv=False)),
        "residual": accuracy.ratio(error, accuracy.norm(a), size),
        "U unitarity": _unitarity(u, size),
        "Vh unitarity": _unitarity(vh.conj().T, size),
    }
