"""Every routine stays within the error ratio, on every kind of matrix and on drawn ones."""

import itertools

import numpy as np
import pytest
from checks import assert_accurate
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from linalg32_host import accuracy
from routines import ROUTINES, measured

SIZES = st.floats(2.0**-40, 2.0**40, width=32)
ENTRIES = st.one_of(st.integers(-3, 3), st.floats(-1, 1, width=32), SIZES, SIZES.map(lambda x: -x))
DRAWN = arrays(np.float32, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=ENTRIES)


@pytest.mark.parametrize("name", ROUTINES)
def test_every_kind_and_size(board, name):
    failures = {
        (kind, shape): ratios
        for kind in ROUTINES[name][1]
        for shape, ratios in measured(board, name, kind).items()
        if not all(ratio <= accuracy.LIMIT for ratio in ratios.values())
    }
    assert not failures, "\n".join(f"{case}: {ratios}" for case, ratios in failures.items())


@pytest.mark.parametrize("name", ["svd", "svd, qr", "eigh, jacobi", "eigh, qr"])
def test_many_seeds(boards, name):
    """An iteration can stop wrongly on one matrix in hundreds; x64 is fast enough to find it."""
    board, (make, _, run) = boards.get("unix", "native"), ROUTINES[name]
    kinds = ("rank deficient", "steep", "repeated", "clustered", "graded rows")
    shapes = [(2, 2), (3, 3), (4, 4), (6, 3), (9, 9), (13, 13)]
    for kind, (m, n), seed in itertools.product(kinds, shapes, range(1, 41)):
        if (a := make(kind, m, n, seed)) is not None:
            assert_accurate(run(board, a), (kind, m, n, seed))


@pytest.mark.parametrize("name", ["svd", "svd, qr", "svdvals", "lu", "qr"])
@settings(max_examples=60)
@given(a=DRAWN)
def test_drawn_matrices(board, name, a):
    assert_accurate(ROUTINES[name][2](board, a))


@pytest.mark.parametrize("name", ["eigh, jacobi", "eigh, qr", "eigvalsh"])
@settings(max_examples=60)
@given(a=DRAWN)
def test_drawn_symmetric_matrices(board, name, a):
    lower = np.tril(a[: min(a.shape), : min(a.shape)])
    assert_accurate(ROUTINES[name][2](board, lower + np.tril(lower, -1).T))


@pytest.mark.parametrize("name", ["lstsq", "pinv"])
@settings(max_examples=60)
@given(
    a=arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(-3, 3)),
    powers=arrays(float, 7, elements=st.integers(-20, 20)),
)
def test_drawn_systems_in_any_units(board, name, a, powers):
    assert_accurate(ROUTINES[name][2](board, a * 2 ** powers[: a.shape[1]]))
