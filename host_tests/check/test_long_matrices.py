"""The host's measures take memory in proportion to the matrix, not to its longer side squared."""

import tracemalloc

import numpy as np
import pytest

from linalg32_host import accuracy
from linalg32_host.check.operations import OPERATIONS

RESULTS = {
    "svd": lambda a: np.linalg.svd(a, full_matrices=False),
    "svdvals": lambda a: [np.linalg.svd(a, compute_uv=False)],
    "qr": np.linalg.qr,
    "pinv": lambda a: [np.linalg.pinv(a)],
    "lstsq": lambda a, b: np.linalg.lstsq(a, b)[:1],
}


@pytest.mark.parametrize("shape", [(6000, 2), (2, 6000)])
@pytest.mark.parametrize("name", RESULTS)
def test_no_square_of_the_long_side(name, shape):
    a = np.random.default_rng(0).normal(size=shape)
    inputs = [a, a[:, 0] + 1] if OPERATIONS[name].has_right_side else [a]
    results = RESULTS[name](*inputs)
    tracemalloc.start()
    try:
        OPERATIONS[name].reference(*inputs)
        ratios = getattr(accuracy, name)(*inputs, *results)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert accuracy.worst(ratios) <= accuracy.LIMIT
    assert peak < 20e6
