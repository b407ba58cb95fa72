"""What the tests of fit, pca and align share."""

from contextlib import contextmanager

import numpy as np
import pytest

from linalg32_host.link import BoardError

IMPORTS = """
from array import array
from linalg32.{} import *
nan, inf = float('nan'), float('inf')
"""


def using(board, module):
    board.exec(IMPORTS.format(module))
    return board


@contextmanager
def raises(kind, text=""):
    with pytest.raises(BoardError) as caught:
        yield
    assert caught.value.kind == kind, caught.value
    assert text in caught.value.message


def rounded(a):
    """As the board will hold it, but in float64 for the reference."""
    return np.asarray(a, np.float32).astype(float)


def relative_error(found, expected):
    return np.abs(found - expected).max() / np.abs(expected).max()


def directions(rng, count, lowest=-1, highest=1):
    """Unit vectors, spread evenly over the sphere between two heights."""
    z, angle = rng.uniform(lowest, highest, count), rng.uniform(0, 2 * np.pi, count)
    return np.column_stack([np.sqrt(1 - z * z) * f(angle) for f in (np.cos, np.sin)] + [z])


def assert_allocates_nothing(board, statement, repeats=1):
    """Under a locked heap, where any allocation raises, and then by the heap's own count."""
    board.exec(f"""
import gc, micropython
def repeat():
    for _ in range({repeats}):
        {statement}
def growth():
    micropython.heap_lock()
    try:
        repeat()
    finally:
        micropython.heap_unlock()
    gc.collect()
    before = gc.mem_alloc()
    repeat()
    return gc.mem_alloc() - before
""")
    assert board.get("growth()") == 0
