"""The error ratios pass float32 LAPACK's results, and fail results that are slightly wrong."""

import numpy as np
import pytest
import scipy.linalg as lapack

from linalg32_host import accuracy

RANDOM = np.random.default_rng(0)
TALL, SQUARE, B = (RANDOM.uniform(-1, 1, shape).astype("f") for shape in [(9, 6), (6, 6), (6, 2)])
DEFINITE = SQUARE @ SQUARE.T + np.eye(6, dtype="f")
CASES = {
    "svd": ([TALL], lapack.svd),
    "svdvals": ([TALL], lapack.svdvals),
    "eigh": ([DEFINITE], lambda a: lapack.eigh(a, driver="ev")),
    "eigvalsh": ([DEFINITE], lapack.eigvalsh),
    "lu": ([SQUARE], lapack.lu),
    "cholesky": ([DEFINITE], lambda a: lapack.cholesky(a, lower=True)),
    "qr": ([TALL], lapack.qr),
    "matmul": ([TALL, B], np.matmul),
    "solve": ([SQUARE, B], lapack.solve),
    "inv": ([SQUARE], lapack.inv),
    "lstsq": ([TALL, TALL[:, 0] ** 2], lambda a, b: lapack.lstsq(a, b)[0]),
    "pinv": ([TALL], lapack.pinv),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("scale", [1e-15, 1, 1e15])
def test_right_passes_and_wrong_fails(name, scale):
    inputs, solver = CASES[name]
    inputs = [values * np.float32(scale) for values in inputs]
    results = solver(*inputs)
    results = list(results) if isinstance(results, tuple) else [results]
    measure = getattr(accuracy, name)
    assert accuracy.worst(measure(*inputs, *results)) <= accuracy.LIMIT
    for index, result in enumerate(results):
        for factor in (1.01, np.nan):
            wrong = [*results[:index], result * factor, *results[index + 1 :]]
            assert accuracy.worst(measure(*inputs, *wrong)) > accuracy.LIMIT


def test_the_unit_is_norm_times_size_times_epsilon():
    off = 2 + 6 * 2 * 3 * accuracy.EPS
    assert accuracy.svdvals(2 * np.eye(3), [off, 2, 2])["values"] == pytest.approx(6)


def test_a_zero_matrix_must_come_back_as_zero():
    zero, identity = np.zeros((2, 2)), np.eye(2)
    assert accuracy.worst(accuracy.svd(zero, identity, [0, 0], identity)) == 0
    assert accuracy.worst(accuracy.svd(zero, identity, [1e-30, 0], identity)) > accuracy.LIMIT
