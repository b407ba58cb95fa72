"""The leading singular triples by subspace iteration (Halko, Martinsson and Tropp 2011)."""

from math import sqrt

from ._arithmetic import matmul, multiply
from ._matrix import Matrix, allocate, lazy
from ._noise import fill_table_with_noise
from ._plan import two_dimensional
from ._scaling import largest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def randomized_svd(
    a: "Any", k: int, seed: int = 0, n_oversamples: int = 10, n_iter: int = 2
) -> "tuple[Matrix, Matrix, Matrix]":
    a = two_dimensional(a, "randomized_svd")
    if any(type(count) is not int for count in (k, seed, n_oversamples, n_iter)):
        raise TypeError("randomized_svd: k, seed, n_oversamples and n_iter are integers")
    largest(a, "randomized_svd")
    if not 1 <= k <= min(a.shape):
        raise ValueError("randomized_svd: k = %d is out of range for shape %s" % (k, a.shape))
    if n_oversamples < 0 or n_iter < 0:
        raise ValueError("randomized_svd: n_oversamples and n_iter are at least 0")
    svd = lazy("_svd").svd
    if k + n_oversamples >= min(a.shape):
        U, S, Vh = svd(a)
        return U[:, :k], S[:k], Vh[:k]
    basis = _range_of(a, k + n_oversamples, seed, n_iter)
    U, S, Vh = svd(matmul(basis, a, None, True))
    return matmul(basis, U[:, :k]), S[:k], Vh[:k]


def _range_of(a: Matrix, width: int, seed: int, n_iter: int) -> Matrix:
    """Orthonormal columns that span most of the columns of `a`."""
    m, n = a.shape
    QR = lazy("_qr").QR
    left, right = QR(m, width), QR(n, width)
    image, back = allocate((m, width)), allocate((n, width))
    # With columns no longer than 1, a product overflows only if the answer would.
    multiply(fill_table_with_noise(back, right.Q, seed), 1 / sqrt(n), back)
    left.run(matmul(a, back, image))
    # Without a QR after every product, float32 would lose all but the strongest directions.
    for _ in range(n_iter):
        right.run(matmul(a, left.Q, back, True))
        left.run(matmul(a, right.Q, image))
    return left.Q
