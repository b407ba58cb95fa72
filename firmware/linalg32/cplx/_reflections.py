"""Householder reflections of a complex matrix, held as its real rows above its imaginary rows.

On vectors held that way, the real and imaginary parts of u^H x are the real products of x with u
and with i u. So a complex reflection is a few real matrix products.
"""

from math import ldexp, sqrt

import linalg32 as la

from .._functions import Matrix, allocate

_NEGLIGIBLE = ldexp(1, -80)  # for a squared length, where the largest entry is near 1
_negative = la.negative  # its use lies too deep in a thread's stack to load it there


def _times_i(x: Matrix, out: Matrix) -> Matrix:
    m = len(x) // 2
    _negative(x[m:], out[:m])
    out[m:] = x[:m]
    return out


def _with_i_times(u: Matrix) -> Matrix:
    """The rows u and i u."""
    pair = allocate((2, len(u)))
    pair[0] = u
    _times_i(u, pair[1])
    return pair


class Stacked:
    """An m by n complex matrix that changes in place.

    `parts` has shape (2 m, n), `re` and `im` are its halves, and `spare` is scratch of its shape.
    """

    def __init__(self, m: int, n: int) -> None:
        self._hold(allocate((2 * m, n)), allocate((2 * m, n)))

    def _hold(self, parts: Matrix, spare: Matrix) -> None:
        m = len(parts) // 2
        self.parts, self.spare, self.re, self.im = parts, spare, parts[:m], parts[m:]

    def adjoint(self) -> None:
        """Become the conjugate transpose."""
        (m, n), re, im = self.re.shape, self.re, self.im
        self._hold(self.spare.reshape(2 * n, m), self.parts.reshape(2 * n, m))
        self.re[:] = re.T
        _negative(im.T, self.im)

    def polish(self) -> None:
        """Take the reflections' rounding out of unitary columns, by one Newton-Schulz step."""
        x, i_x = self.parts, _times_i(self.parts, self.spare)
        excess = i_x.T @ x  # x^H x - I: the imaginary part, then the real
        change = i_x @ excess
        diagonal = la.diagonal(la.matmul(x.T, x, excess))
        diagonal -= 1
        change += la.matmul(x, excess, self.spare)
        la.add_scaled(x, -0.5, change)

    def split(self) -> "tuple[Matrix, Matrix]":
        """The real and the imaginary part. This ends the object's use, to free its memory."""
        re, im = self.re, self.im
        del self.parts, self.spare, self.re, self.im
        return re.copy(), im.copy()


def independent_columns(z: Matrix) -> "tuple[Matrix, Matrix]":
    """n orthonormal complex columns, in their order, from the 2 n real ones of z, which it uses up.

    z holds each complex vector twice: as itself and as i times itself, or mixtures of the two.
    """
    n, found = len(z) // 2, {}
    for _ in range(n):
        lengths = la.norm(z, axis=0)
        j = la.argmax(lengths)
        found[j] = z[:, j] / lengths[j]
        pair = _with_i_times(found[j])
        z -= pair.T @ (pair @ z)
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
        self._count = 0
        self._all_u = allocate((limit, 2 * m))
        self._all_t = allocate((limit, 4))  # each as the real 2 by 2 that multiplies by t

    def eliminate(self, a: Stacked, row: int, column: int) -> float:
        """Add the H whose H^H clears a column below `row` and makes that entry real.

        `a` becomes (H^H a)^H, and the entry is returned.
        """
        m, u = len(a.re), self._all_u[self._count]
        u[row:m], u[m + row :] = a.re[row:, column], a.im[row:, column]
        value, square = 0.0, u @ u
        if square > _NEGLIGIBLE:
            value = sqrt(square) if u[row] < 0 else -sqrt(square)
            u[row] -= value
            # Taking 1 / t from u as it was rounded keeps H unitary.
            half = 0.5 * (u @ u)
            slope = value * u[m + row] / half
            re = 1 / (half * (1 + slope * slope))
            im = -slope * re
            self._all_t[self._count].load((re, -im, im, re))
        self._count += 1
        self.undo_latest(a)
        a.adjoint()
        return value

    def undo_latest(self, a: Stacked) -> None:
        """`a` becomes H^H a."""
        i = self._count - 1
        _reflect(a, self._all_u[i], self._all_t[i].reshape(2, 2).T)

    def apply_all(self, a: Stacked) -> None:
        """`a` becomes H1 H2 ... a. This ends the object's use, to free its memory."""
        for i in range(self._count - 1, -1, -1):
            _reflect(a, self._all_u[i], self._all_t[i].reshape(2, 2))
        del self._all_u


def _reflect(a: Stacked, u: Matrix, t: Matrix) -> None:
    pair = _with_i_times(u)
    a.parts -= la.matmul(pair.T, t @ (pair @ a.parts), a.spare)
