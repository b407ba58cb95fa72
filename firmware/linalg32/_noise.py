"""Random starting values that depend on a seed alone: not on the board, nor on `random`."""

from array import array
from hashlib import sha256

from ._arithmetic import add
from ._matrix import Matrix

NOISE_LIMIT = 128


def fill_with_noise(out: Matrix, seed: int) -> Matrix:
    """Uniform within NOISE_LIMIT of zero, and never zero.

    A hash of a counter gives 32 entries a call; a generator in Python would give one.
    """
    count = len(out.data)
    noise = bytearray()
    for start in range(0, count, 32):
        noise.extend(sha256(b"%d %d" % (seed, start)).digest()[: count - start])
    return add(out.load(array("b", noise)), 0.5, out)
