"""Householder reflections of a complex matrix, held as its real rows above its imaginary rows.

On vectors held that way, the real and imaginary parts of u^H x are the real products of x with u
and with i u. So a complex reflection is a few real matrix products.
"""

from math import ldexp, sqrt

from ._arithmetic import matmul, multiply, subtract
from ._backend import binding
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, matrix

_wrap = binding.wrap
_CONJUGATE = matrix(((1,), (-1,)))
_ONE_AND_I = matrix(((1, 0), (0, 1), (0, -1), (1, 0)))
_NEGLIGIBLE = ldexp(1, -80)  # for a squared length, where the largest entry is near 1


class Reflection:
    """H = I - t u u^H, such that H^H takes a column, from `row` down, to the real `value` alone."""

    def __init__(self, x: Matrix, row: int, column: int) -> None:
        height, n = x.shape
        m = height // 2
        self.u = allocate((2, m))
        copy_strided(2, m - row, x, row * n + column, m * n, n, self.u, row, m, 1)
        u = _wrap(self.u.data, (height,))
        self.value, self.t = 0.0, (0.0, 0.0)
        square = matmul(u, u)
        if square > _NEGLIGIBLE:
            self.value = sqrt(square) if u.data[row] < 0 else -sqrt(square)
            u.data[row] -= self.value
            # Taking 1 / t from u as it was rounded keeps H unitary.
            half = 0.5 * matmul(u, u)
            slope = self.value * u.data[m + row] / half
            re = 1 / (half * (1 + slope * slope))
            self.t = (re, -slope * re)


class Stacked:
    """An m by n complex matrix in `parts`, of shape (2 m, n), that changes in place."""

    def __init__(self, m: int, n: int) -> None:
        self.parts, self._spare = allocate((2 * m, n)), allocate((2 * m, n))

    def reflect(self, h: Reflection, inverse: bool = False) -> None:
        """Multiply by H on the left, or by H^H."""
        x = self.parts
        re, im = h.t
        im = -im if inverse else im
        pair = _wrap(matmul(_ONE_AND_I, h.u).data, (2, len(x)))
        weights = matmul(allocate((2, 2)).load((re, -im, im, re)), matmul(pair, x))
        subtract(x, matmul(pair, weights, self._spare, True), x)

    def eliminate(self, row: int, column: int) -> Reflection:
        """Clear a column below `row`, make that entry real, and take the conjugate transpose."""
        h = Reflection(self.parts, row, column)
        self.reflect(h, True)
        self.adjoint()
        return h

    def adjoint(self) -> None:
        """Become the conjugate transpose."""
        x, spare = self.parts, self._spare
        m, n = len(x) // 2, x.shape[1]
        for start in (0, m * n):
            copy_strided(m, n, x, start, n, 1, spare, start, 1, m)
        multiply(_wrap(spare.data, (2, m * n)), _CONJUGATE, _wrap(x.data, (2, m * n)))
        self.parts, self._spare = _wrap(x.data, (2 * n, m)), _wrap(spare.data, (2 * n, m))

    def split(self) -> "tuple[Matrix, Matrix]":
        """The real and the imaginary part. This ends the object's use, to free its memory."""
        x = self.parts
        del self._spare, self.parts
        return x[: len(x) // 2], x[len(x) // 2 :]
