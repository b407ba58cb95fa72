"""Random starting values that depend on a seed alone: not on the board, nor on `random`."""

from array import array
from hashlib import sha256
from math import ldexp

import linalg32 as la

from .._functions import Matrix, allocate

_ROUNDER = ldexp(3, 22)  # adding it leaves no bits for a fraction


def fill_with_noise(out: Matrix, seed: int) -> Matrix:
    """Uniform over the 16-bit integers, from a hash of a counter."""
    size = 2 * out.size
    noise = bytearray()
    for start in range(0, size, 32):
        noise.extend(sha256(b"%d %d" % (seed, start)).digest()[: size - start])
    return out.load(array("h", noise))


def fill_table_with_noise(out: Matrix, spare: Matrix, seed: int) -> Matrix:
    """Uniform in -0.5 to 0.5, with independent rows and all but uncorrelated columns.

    Hashing is slow, so each entry is the fraction of a product of two hashed numbers.
    """
    m, n = out.shape
    rows = fill_with_noise(allocate((m, 1)), 2 * seed)
    columns = fill_with_noise(allocate((n,)), 2 * seed + 1)
    la.multiply(rows, columns * ldexp(1, -19), out)
    whole = la.subtract(la.add(out, _ROUNDER, spare), _ROUNDER, spare)
    return la.subtract(out, whole, out)
