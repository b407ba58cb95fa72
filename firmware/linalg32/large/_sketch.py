"""The leading singular triples by subspace iteration (Halko, Martinsson and Tropp 2011)."""

from math import sqrt

import linalg32 as la

from .._functions import Matrix, allocate
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def randomized_svd(
    a: "Any", k: int, seed: int = 0, n_oversamples: int = 10, n_iter: int = 2
) -> "tuple[Matrix, Matrix, Matrix]":
    """U, S and Vh for about the k largest singular values, from random samples of a's range."""
    a = lazy("_dense.plan").two_dimensional(a, "randomized_svd")
    if any(type(count) is not int for count in (k, seed, n_oversamples, n_iter)):
        raise TypeError("randomized_svd: k, seed, n_oversamples and n_iter are integers")
    lazy("_dense.scaling").largest(a, "randomized_svd")
    if not 1 <= k <= min(a.shape):
        raise ValueError("randomized_svd: k = %d is out of range for shape %s" % (k, a.shape))
    if n_oversamples < 0 or n_iter < 0:
        raise ValueError("randomized_svd: n_oversamples and n_iter are at least 0")
    if k + n_oversamples >= min(a.shape):
        return la.svd_truncated(a, k)
    basis = _range_of(a, k + n_oversamples, seed, n_iter)
    U, S, Vh = la.svd(basis.T @ a)
    return basis @ U[:, :k], S[:k].copy(), Vh[:k].copy()


def _range_of(a: Matrix, width: int, seed: int, n_iter: int) -> Matrix:
    """Orthonormal columns that span most of the columns of `a`."""
    m, n = a.shape
    left, right = la.QR(m, width), la.QR(n, width)
    image, back = allocate((m, width)), allocate((n, width))
    # With columns no longer than 1, a product overflows only if the answer would.
    lazy("large._noise").fill_table_with_noise(back, right.Q, seed)
    la.multiply(back, 1 / sqrt(n), back)
    left.run(la.matmul(a, back, image))
    # Without a QR after every product, float32 would lose all but the strongest directions.
    for _ in range(n_iter):
        right.run(la.matmul(a.T, left.Q, back))
        left.run(la.matmul(a, right.Q, image))
    return left.Q
