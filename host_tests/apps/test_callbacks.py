"""A model or a plan that a callback uses during a call is right for both, or raises."""

import numpy as np
import pytest
from app_helpers import using

# The callback lets `delay` chances pass, so each one in turn is tried.
INTERRUPTED = """
import micropython
from linalg32.align import *
from linalg32.large import IncrementalSVD
from linalg32.pca import PCA

def attempt(call):
    try:
        return call()
    except ValueError as error:
        assert "already" in str(error), error
        return "refused"

def interrupted(main, other, delay):
    seen, left = [], [delay]
    def tick(_):
        left[0] -= 1
        if left[0] > 0:
            micropython.schedule(tick, 0)
        elif left[0] == 0:
            seen.append(attempt(other))
    micropython.schedule(tick, 0)
    result = attempt(main)
    left[0] = 0
    return result, seen

def same(a, b):
    return a == "refused" if isinstance(a, str) else la.allclose(a, b, 1e-4, 1e-4)

def delays():
    delay = 1
    while True:
        yield delay
        delay += 1 + delay // 12

def copied(a):
    return list(a.data)

ROWS = [[i * 7 % 11, i * i % 13, i % 3] for i in range(12)]
A, B = la.matrix([[4, 1], [1, 3]]), la.matrix([[9, -2], [-2, 1]])
p, pca = polyfit([0, 1, 2], [0, 1, 4], 2), PCA(3, 2).fit(ROWS)
c, wahba = Calibration((1, 2, 3), la.eye(3) * 2), Wahba(2)
svd, lu, eigh = la.SVD(2, 2), la.LU(2), la.Eigh(2)
"""

CALLS = {
    "polynomial": ("p({})", "1.0", "10.0"),
    "transform": ("pca.transform({})", "[1, 2, 3]", "[50, 0, 9]"),
    "transform into": ("pca.transform({}, la.zeros(2))", "[1, 2, 3]", "[50, 0, 9]"),
    "residual": ("pca.residual({})", "[1, 2, 3]", "[50, 0, 9]"),
    "residuals": ("pca.residual({})", "ROWS[:2]", "[50, 0, 9]"),
    "inverse": ("pca.inverse_transform({})", "[1, 2]", "[50, 9]"),
    "apply": ("c.apply({})", "(1, 2, 4)", "(7, 7, 7)"),
    "Wahba": ("copied(wahba.run([1, 0, 0, 0, 1, 0], {}))", "ROWS[1:3]", "ROWS[4:6]"),
    "Wahba converts": ("copied(wahba.run({}, [range(3), (1, 0, 0)]))", "ROWS[1:3]", "ROWS[4:6]"),
    "SVD": ("(svd.run({}), copied(svd.S))[1]", "A", "B"),
    "Eigh": ("(eigh.run({}), copied(eigh.w))[1]", "A", "B"),
}


@pytest.fixture
def board(board):
    using(board, "fit").exec(INTERRUPTED)
    return board


@pytest.mark.parametrize("name", CALLS)
def test_both_get_their_own_answer(board, name):
    call, first, second = CALLS[name]
    board.exec(f"""
main, other = lambda: {call.format(first)}, lambda: {call.format(second)}
expected = main(), other()
for delay in delays():
    result, seen = interrupted(main, other, delay)
    if not seen:
        break
    assert same(result, expected[0]) and same(seen[0], expected[1]), (delay, result, seen)
""")


def test_a_solve_sees_the_old_factors_or_the_new(board):
    board.exec("""
lu.run(A)
old, new = lu.solve([1, 2]), la.solve(B, [1, 2])
for delay in delays():
    lu.run(A)
    _, seen = interrupted(lambda: lu.run(B), lambda: lu.solve([1, 2]), delay)
    if not seen:
        break
    assert same(seen[0], old) or same(seen[0], new), delay
""")


@pytest.mark.parametrize(
    "use", ["transform([5, 1, 2])", "residual([5, 1, 2])", "inverse_transform([5, 1])"]
)
@pytest.mark.parametrize("fit_is_callback", [False, True])
def test_a_refit_is_seen_whole_or_not_at_all(board, use, fit_is_callback):
    board.exec(f"""
use, new_rows = lambda: pca.{use}, [row[::-1] for row in ROWS[:5]]
old, before = use(), [part.copy() for part in pca._model]
after = [part.copy() for part in pca.fit(new_rows)._model]
new = use()
calls = [use, lambda: pca._adopt(after)]
for delay in delays():
    pca._adopt(before)
    result, seen = interrupted(*(calls if {fit_is_callback} else calls[::-1]), delay=delay)
    if not seen:
        break
    found = result if {fit_is_callback} else seen[0]
    assert same(found, old) or same(found, new), delay
""")


STREAMS = {
    "PCA": ("PCA(3, 1)", "m.add({})", "m.get_covariance()"),
    "LeastSquares": ("LeastSquares(3)", "m.add({}, 2)", "m.solve()"),
    "IncrementalSVD": ("IncrementalSVD(3, 2)", "m.add({})", "m.S"),
    "Ellipsoid": ("Ellipsoid()", "m.add({})", "sorted(m._store.data[48:144])"),
}


@pytest.mark.parametrize("name", STREAMS)
@pytest.mark.parametrize("rows", ["ROWS[4]", "ROWS[4:6]"])
def test_no_sample_is_lost_or_doubled(board, name, rows):
    make, add, read = STREAMS[name]
    board.exec(f"""
def start():
    global m
    m = {make}
    {add.format("ROWS[1:4]")}
main, other = lambda: {add.format(rows)}, lambda: {add.format("[3, -9, 4]")}
start(), main()
alone = {read}
other()
both = {read}
for delay in delays():
    start()
    result, seen = interrupted(main, other, delay * 3 - 2)
    if not seen:
        break
    assert result is None and same({read}, alone if seen[0] else both), delay
""")


def test_a_model_is_saved_whole_while_it_learns(board):
    board.exec("""
def learn(_):
    if running:
        attempt(lambda: pca.add([1, 2, 3]))
        micropython.schedule(learn, 0)
pca.save('model')
running = True
learn(0)
pca.save('model')
running = False
""")
    np.testing.assert_array_equal(*board.get("PCA.load('model').mean_, pca.mean_"))
