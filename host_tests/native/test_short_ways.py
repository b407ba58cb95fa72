"""The binding's short ways give what the generic path gives, and its callback harms nothing."""

import numpy as np
import pytest

from linalg32_host.link import BoardError

FITTED = """
from linalg32 import fit, pca
model = pca.PCA(3, 3)
model.add([[1, 2, 0], [0, 1, 5], [4, 0, 1], [2, 2, 2], [-3, 1, 0]])
model.fit()
x, out = la.array([1, -2, 3]), la.zeros(3)
for _ in range(3):
    model.transform(x, out)
"""


@pytest.mark.parametrize(
    ("x", "out"),
    [
        ("la.array([4, 5, 6])", "out"),
        ("(4, 5, 6)", "out"),
        ("la.array([4, 0, 5, 0, 6])[::2]", "out"),
        ("la.array([4, 5, 6])", "la.zeros((3, 2))[:, 1]"),
        ("la.array([4, 5, 6])", "x"),
        ("la.array([4, 5, 6])", "x[::-1]"),
        ("la.array([4, 5, 6])", "None"),
    ],
)
def test_a_transform_notices_each_change_of_its_arguments(native_board, x, out):
    native_board.exec(FITTED)
    mean, components = native_board.get("model.mean_, model.components_")
    native_board.exec(f"x = {x}")
    got = native_board.get(f"model.transform(x, {out})")
    np.testing.assert_allclose(got, components @ ([4, 5, 6] - mean), atol=1e-5)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("model.transform(la.zeros(4), out)", "shapes"),
        ("model.transform(x, la.zeros(2))", "shapes"),
        ("model.transform(la.array([1, la.nan, 1]), out)", "NaN"),
    ],
)
def test_a_transform_refuses_and_then_works(native_board, call, complaint):
    native_board.exec(FITTED)
    before = native_board.get("out")
    with pytest.raises(BoardError, match=complaint):
        native_board.exec(call)
    np.testing.assert_equal(native_board.get("model.transform(x, out)"), before)


WEIGHTS = """
from linalg32 import fit
mean, one = fit.LeastSquares(1), la.ones(1)
mean.add(one, 1)
mean.add(one, 2)
mean.add(one, 3, 5)
mean.add(one, 4)
mean.add(one, 5, weight=7)
mean.add(one, 6)
try:
    mean.add(la.ones(2), 7, 100)
except ValueError:
    mean.add(one, 8)
"""


def test_a_weight_counts_for_its_own_row_alone(board):
    board.exec(WEIGHTS)
    expected = np.average([1, 2, 3, 4, 5, 6, 8], weights=[1, 1, 5, 1, 7, 1, 1])
    np.testing.assert_allclose(board.get("mean.solve()"), [expected], rtol=1e-6)


# The frame of `step` is too large for the stack, and nothing is allocated between its calls.
STEPS = """
import gc, micropython
def step(x, a=1, b=2, c=3, d=4, e=5, f=6, g=7, h=8, i=9):
    x[:] = x * 1 + 1
def run(x, count):
    for _ in range(count):
        step(x)
x = la.zeros(2)
"""
WITH_A_FULL_QUEUE = """
ran = []
def crowd(_):
    try:
        while True:
            micropython.schedule(ran.append, 1)
    except RuntimeError:
        run(x, 500)
micropython.schedule(crowd, None)
for _ in range(100):
    pass
"""


def test_matrices_are_made_while_the_scheduler_is_full(native_board):
    native_board.exec(STEPS + WITH_A_FULL_QUEUE)
    assert native_board.get("x.tolist(), len(ran) >= 4") == ([500, 500], True)


AFTER_EACH_COUNT = """
def allocated_after(count):
    for _ in range(count):
        step(x)
    y = x + x
    before = gc.mem_alloc()
    for _ in range(60):
        y += 1
    return gc.mem_alloc() - before
"""


def test_a_loop_that_allocates_nothing_does_so_after_any_other(native_board):
    native_board.exec(STEPS + AFTER_EACH_COUNT)
    assert native_board.get("max(allocated_after(n % 5) for n in range(300))") == 0
