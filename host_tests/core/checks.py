"""Assertions that the core tests share."""

import re
from contextlib import contextmanager

import numpy as np
import pytest

from linalg32_host import accuracy
from linalg32_host.link import BoardError


def assert_accurate(ratios, label=None):
    assert all(ratio <= accuracy.LIMIT for ratio in ratios.values()), (label, ratios)


def assert_close(got, expected, share=1e-5):
    """The same shape, and no entry off by more than `share` of the largest."""
    expected = np.asarray(expected, dtype=float)
    assert np.shape(got) == expected.shape
    np.testing.assert_allclose(got, expected, rtol=0, atol=share * np.abs(expected).max(initial=0))


@contextmanager
def raises(kind, pattern=""):
    with pytest.raises(BoardError) as caught:
        yield
    assert caught.value.kind == kind, caught.value.traceback
    assert re.search(pattern, caught.value.message), caught.value.traceback


def oriented(rows):
    """Each row with the library's sign: its first entry near the largest magnitude is positive."""
    sizes = np.abs(rows)
    first = (sizes >= 0.999 * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    return rows * np.sign(rows[np.arange(len(rows)), first])[:, None]
