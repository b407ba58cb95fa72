"""Householder reflections of a complex matrix, held as its real rows above its imaginary rows.

On vectors held that way, the real and imaginary parts of u^H x are the real products of x with u
and with i u. So a complex reflection is a few real matrix products.
"""

from math import ldexp, sqrt

from ._arithmetic import add_scaled, copy_block, matmul, multiply, subtract
from ._backend import binding
from ._build import eye
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, fill, lazy, matrix

_wrap = binding.wrap
_CONJUGATE = matrix(((1,), (-1,)))
_I = matrix(((0, -1), (1, 0)))
_ONE_AND_I = matrix(((1, 0), (0, 1), (0, -1), (1, 0)))
_NEGLIGIBLE = ldexp(1, -80)  # for a squared length, where the largest entry is near 1


class Stacked:
    """An m by n complex matrix in `parts`, of shape (2 m, n), that changes in place."""

    def __init__(self, m: int, n: int) -> None:
        parts, spare = allocate((2 * m, n)), allocate((2 * m, n))
        self.parts = parts
        # Scratch for a reflection, in the present shape and in that of the transpose.
        self.scratch = spare, allocate((2, n)), allocate((2, n))
        turned = _wrap(spare.data, (2 * n, m)), allocate((2, m)), allocate((2, m))
        self._turned = _wrap(parts.data, (2 * n, m)), turned
        self._halves = _wrap(parts.data, (2, m * n)), _wrap(spare.data, (2, m * n))

    def adjoint(self) -> None:
        """Become the conjugate transpose."""
        parts, scratch = self.parts, self.scratch
        height, n = parts.shape
        m = height // 2
        for start in (0, m * n):
            copy_strided(m, n, parts, start, n, 1, scratch[0], start, 1, m)
        multiply(self._halves[1], _CONJUGATE, self._halves[0])
        (self.parts, self.scratch), self._turned = self._turned, (parts, scratch)

    def polish(self) -> None:
        """Take the reflections' rounding out of unitary columns, by one Newton-Schulz step."""
        x, i_x = self.parts, self.scratch[0]
        matmul(_I, self._halves[0], self._halves[1])
        excess = matmul(i_x, x, None, True)  # x^H x - I: the imaginary part, then the real
        change = matmul(i_x, excess)
        subtract(matmul(x, x, excess, True), eye(len(excess)), excess)
        change += matmul(x, excess, i_x)
        add_scaled(x, -0.5, change)

    def split(self) -> "tuple[Matrix, Matrix]":
        """The real and the imaginary part. This ends the object's use, to free its memory."""
        x = self.parts
        del self.parts, self.scratch, self._turned, self._halves
        return x[: len(x) // 2], x[len(x) // 2 :]


def independent_columns(z: Matrix) -> "tuple[Matrix, Matrix]":
    """n orthonormal complex columns, in their order, from the 2 n real ones of z, which it uses up.

    z holds each complex vector twice: as itself and as i times itself, or mixtures of the two.
    """
    n, measures, found = len(z) // 2, lazy("_measures"), {}
    for _ in range(n):
        lengths = list(measures.norms(z, measures.LENGTH, 0).data)
        j = lengths.index(max(lengths))
        u = found[j] = z[:, j] / lengths[j]
        pair = matmul(_ONE_AND_I, u.reshape(2, n)).reshape(2, 2 * n)
        z -= matmul(pair, matmul(pair, z), None, True)
    result = Stacked(n, n)
    for column, j in enumerate(sorted(found)):
        result.parts[:, column] = found.pop(j)
    result.polish()
    return result.split()


class Reflections:
    """Up to `limit` reflections H = I - t u u^H of vectors with m entries.

    They share one matrix: an object for each would lie scattered over the heap and break it up.
    """

    def __init__(self, limit: int, m: int) -> None:
        self._m, self._count = m, 0
        self._all_u, self._all_t = allocate((limit, 2 * m)), allocate((limit, 4))
        self._u, self._t, self._u_and_iu = allocate((2, m)), allocate((2, 2)), allocate((4, m))
        self._flat_u, self._square = _wrap(self._u.data, (2 * m,)), allocate((1,))
        self._pair = _wrap(self._u_and_iu.data, (2, 2 * m))

    def eliminate(self, a: Stacked, row: int, column: int) -> float:
        """Add the H whose H^H clears a column below `row` and makes that entry real.

        `a` becomes (H^H a)^H, and the entry is returned.
        """
        m, n, u = self._m, a.parts.shape[1], self._flat_u
        multiply(u, 0, u)
        copy_strided(2, m - row, a.parts, row * n + column, m * n, n, u, row, m, 1)
        value = re = im = 0.0
        square = matmul(u, u, self._square).data[0]
        if square > _NEGLIGIBLE:
            value = sqrt(square) if u.data[row] < 0 else -sqrt(square)
            u.data[row] -= value
            # Taking 1 / t from u as it was rounded keeps H unitary.
            half = 0.5 * matmul(u, u, self._square).data[0]
            slope = value * u.data[m + row] / half
            re = 1 / (half * (1 + slope * slope))
            im = -slope * re
        fill(self._t, (re, -im, im, re))
        copy_block(u, self._all_u, self._count)
        copy_strided(1, 4, self._t, 0, 0, 1, self._all_t, 4 * self._count, 0, 1)
        self._count += 1
        self.apply_latest(a, True)
        a.adjoint()
        return value

    def apply_latest(self, a: Stacked, inverse: bool) -> None:
        """`a` becomes H a, or H^H a."""
        matmul(_ONE_AND_I, self._u, self._u_and_iu)
        change, along, weights = a.scratch
        matmul(self._t, matmul(self._pair, a.parts, along), weights, inverse)
        subtract(a.parts, matmul(self._pair, weights, change, True), a.parts)

    def apply_all(self, a: Stacked) -> None:
        """`a` becomes H1 H2 ... a. This ends the object's use, to free its memory."""
        size = 2 * self._m
        for i in range(self._count - 1, -1, -1):
            copy_strided(1, size, self._all_u, i * size, 0, 1, self._u, 0, 0, 1)
            copy_strided(1, 4, self._all_t, 4 * i, 0, 1, self._t, 0, 0, 1)
            self.apply_latest(a, False)
        del self._all_u
