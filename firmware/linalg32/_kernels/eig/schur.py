"""Householder's reduction to Hessenberg form, then Francis's double-shift QR steps (1961)."""

from math import copysign, ldexp, sqrt

from ..lines import EPS, columns, hypot, length, rotate, rows
from ..steps.householder import make_reflector, reflect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The largest entry is brought near TOP, and anything under BOTTOM is then as good as zero. So no
# product of two entries that matter leaves float32's range.
TOP, BOTTOM = ldexp(1, 32), ldexp(1, -50)
# In steps since the last eigenvalue was found.
_EXCEPTIONAL_EVERY, _PATIENCE, _MOST_STEPS = 10, 30, 300


def reduce_to_hessenberg(h: "Any", z: "Any", n: int) -> None:
    """Make h zero below its subdiagonal. The basis z, unless it is None, turns with it."""
    down = columns(n, n)
    for k in range(n - 2):
        v = down[k][k + 1 :]
        head, tau = make_reflector(h, v)
        tails = [line[k + 1 :] for line in rows(n, n)]
        reflect(h, v, tau, h, [line[k + 1 :] for line in down[k + 1 :]] + tails)
        if z is not None:
            reflect(h, v, tau, z, tails)
        for i in v:
            h[i] = head if i == v[0] else 0


def reduce_to_schur(h: "Any", z: "Any", n: int, real: "Any", imag: "Any") -> bool:
    """Fill real and imag. With z, h becomes triangular but for a 2 by 2 block for each pair."""
    last, steps = n - 1, 0
    while last >= 0:
        # A slow run settles for errors that are small beside the whole matrix.
        first = _block_start(h, n, last, BOTTOM if steps < _PATIENCE else TOP * EPS / 2)
        if first < last - 1:
            steps += 1
            if steps > _MOST_STEPS:
                return False
            _chase(h, z, n, first, last, _shifts(h, n, last, steps % _EXCEPTIONAL_EVERY == 0))
            continue
        if first == last:
            real[last], imag[last] = h[last * (n + 1)], 0
        else:
            _finish_block(h, z, n, first, real, imag)
        last, steps = first - 1, 0
    return True


def _block_start(h: "Any", n: int, last: int, rounding: float) -> int:
    """The first line of the unbroken block that ends at `last`."""
    for k in range(last, 0, -1):
        upper, above, link, lower = _block(h, n, k - 1)
        link = abs(link)
        # The second test (Ahues and Tisseur 1997) keeps the digits of small eigenvalues.
        if link <= max(rounding, EPS * EPS * abs(lower)) or (
            link <= EPS * (abs(upper) + abs(lower))
            and link * abs(above) <= EPS * abs(lower * (upper - lower))
        ):
            h[k * (n + 1) - 1] = 0
            return k
    return 0


def _block(h: "Any", n: int, k: int) -> "tuple[float, float, float, float]":
    at = k * (n + 1)
    return h[at], h[at + 1], h[at + n], h[at + n + 1]


def _block_values(h: "Any", n: int, k: int) -> "tuple[float, float, float]":
    """A pair as (real, imag squared, 0); else (the value nearer d, 0, the other less d)."""
    a, b, c, d = _block(h, n, k)
    half_gap = (a - d) / 2
    square = half_gap * half_gap + b * c
    if square < 0:
        return d + half_gap, -square, 0.0
    far = half_gap + copysign(sqrt(square), half_gap)
    return d - b * c / far if far else d, 0.0, far


def _shifts(h: "Any", n: int, last: int, is_exceptional: bool) -> "tuple[float, float]":
    if not is_exceptional:
        return _block_values(h, n, last - 1)[:2]
    # The usual shifts can be equally far from every eigenvalue, as for a cyclic shift.
    at = last * (n + 1)
    size = abs(h[at - 1]) + abs(h[at - n - 2])
    return h[at] + 0.75 * size, 0.4375 * size * size


def _chase(h: "Any", z: "Any", n: int, first: int, last: int, shifts: "Any") -> None:
    """One step on lines first..last, with the shifts real ± i sqrt(imag_squared)."""
    real, imag_squared = shifts
    a, b, c, d = _block(h, n, first)
    gap = a - real
    below = h[(first + 2) * n + first + 1]
    bulge = [gap * gap + imag_squared + b * c, c * (gap + (d - real)), c * below]
    # Without vectors, nothing outside the block matters.
    top, end = (first, last + 1) if z is None else (0, n)
    for k in range(first, last - 1):
        corner = k * (n + 1)
        norm = copysign(length(bulge, range(3)), bulge[0])
        if norm:
            t = 1 + bulge[0] / norm, bulge[1] / norm, bulge[2] / norm
            if k > first:
                h[corner - 1], h[corner + n - 1], h[corner + 2 * n - 1] = -norm, 0, 0
            _reflect_triples(h, range(corner, k * n + end), n, t)
            _reflect_triples(h, range(top * n + k, min(k + 3, last) * n + n, n), 1, t)
            if z is not None:
                _reflect_triples(z, range(k, n * n, n), 1, t)
        bulge = [h[i * n + k] for i in range(k + 1, min(k + 3, last) + 1)]
    at = last * (n + 1) - 2
    h[at - n], h[at] = _turn(h, z, n, first, last - 1, bulge[0], bulge[1]), 0


def _reflect_triples(x: "Any", line: range, between: int, t: "Any") -> None:
    """Apply I - t tᵀ / t[0] to a line and the next two."""
    t0, t1, t2 = t
    v1, v2 = t1 / t0, t2 / t0
    for i in line:
        j = i + between
        k = j + between
        total = x[i] + v1 * x[j] + v2 * x[k]
        x[i] -= t0 * total
        x[j] -= t1 * total
        x[k] -= t2 * total


def _turn(h: "Any", z: "Any", n: int, first: int, k: int, x: float, y: float) -> float:
    """Turn lines k and k + 1 so that (x, y) lies along line k. Returns its length."""
    size = hypot(x, y)
    if size:
        c, s = x / size, y / size
        top, end = (first, k + 2) if z is None else (0, n)
        rotate(h, range(k * n + k, k * n + end), range(k * n + n + k, k * n + n + end), c, s)
        for matrix, start, stop in (h, top * n, k * n + 2 * n), (z, 0, n * n):
            if matrix is not None:
                rotate(matrix, range(start + k, stop, n), range(start + k + 1, stop, n), c, s)
    return size


def _finish_block(h: "Any", z: "Any", n: int, k: int, real: "Any", imag: "Any") -> None:
    value, imag_squared, far = _block_values(h, n, k)
    real[k] = real[k + 1] = value
    imag[k] = sqrt(imag_squared)
    imag[k + 1] = 0 - imag[k]
    if not imag_squared:
        at = k * (n + 1)
        real[k] = h[at + n + 1] + far
        _turn(h, z, n, k, k, far, h[at + n])
        h[at], h[at + n], h[at + n + 1] = real[k], 0, value
