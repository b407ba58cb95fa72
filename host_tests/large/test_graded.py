"""Definite banded and Hermitian matrices in mixed units keep their small eigenvalues."""

import numpy as np
import pytest

from linalg32_host.link import BoardError


def graded(rng, n, decades, width, is_complex):
    noise = rng.uniform(-1, 1, (n, n)) + (1j * rng.uniform(-1, 1, (n, n)) if is_complex else 0)
    below = np.tril(np.triu(noise, -width), -1)
    core = below + below.conj().T
    core = np.eye(n) + 0.8 * core / np.linalg.norm(core, 2)
    units = 10 ** rng.permutation(np.linspace(0, decades, n)) * 10 ** rng.uniform(-6, 2)
    return (core * np.outer(units, units)).astype(np.complex64).astype(complex)


def assert_eigenpairs(a, w, V, chosen=slice(None)):
    """float64 gives the large values from `a`, and the small ones from its inverse."""
    direct, inverse = np.linalg.eigvalsh(a), 1 / np.linalg.eigvalsh(np.linalg.inv(a))[::-1]
    expected = np.where(direct > np.sqrt(inverse[0] * direct[-1]), direct, inverse)[chosen]
    np.testing.assert_allclose(w, expected, rtol=1e-4)
    np.testing.assert_allclose(V.conj().T @ V, np.eye(len(w)), atol=1e-5)
    np.testing.assert_allclose(np.diag(V.conj().T @ a @ V).real, expected, rtol=1e-3)


@pytest.mark.parametrize("n, decades", [(2, 5), (5, 2), (6, 5), (9, 4)])
def test_hermitian(board, n, decades):
    a = graded(np.random.default_rng(n), n, decades, n, True)
    board.exec("from linalg32 import cplx")
    w, (re, im) = board.call("cplx.eigh", a.real, a.imag)
    assert_eigenpairs(a, w, re + 1j * im)
    np.testing.assert_allclose(board.call("cplx.eigvalsh", -a.real, -a.imag), -w[::-1], rtol=1e-4)


def test_repeated_values_of_a_graded_matrix(board):
    a = np.kron(np.eye(3), graded(np.random.default_rng(0), 2, 3, 2, True))
    board.exec("from linalg32 import cplx")
    w, (re, im) = board.call("cplx.eigh", a.real, a.imag)
    assert_eigenpairs(a, w, re + 1j * im)


@pytest.mark.parametrize("n, width, decades", [(3, 1, 5), (8, 2, 2), (12, 3, 5)])
def test_banded(board, n, width, decades):
    a = graded(np.random.default_rng(n), n, decades, width, False).real
    bands = np.array([np.r_[np.zeros(d), np.diag(a, d)] for d in range(width, -1, -1)])
    board.exec("from linalg32.large import *")
    assert_eigenpairs(a, *board.call("eig_banded", bands, (0, 1)), slice(2))
    w, V = board.call("eig_banded", bands)
    assert_eigenpairs(a, w, V)
    np.testing.assert_allclose(board.call("eigvals_banded", -bands), -w[::-1], rtol=1e-4)


@pytest.mark.parametrize("part", [0, 1])
def test_asymmetry_in_a_small_block_is_refused(board, part):
    parts = [np.diag([1e6, 2, 3]), np.zeros((3, 3))]
    parts[part][1, 2] = 1
    board.exec("from linalg32 import cplx")
    with pytest.raises(BoardError, match="not Hermitian"):
        board.call("cplx.eigvalsh", *parts)
