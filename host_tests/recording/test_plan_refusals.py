"""What cannot be replayed is refused when the plan is made, and nothing is changed."""

import pytest

SET_UP = """
import math, random
from array import array
from linalg32 import numpy as np
count, history, raw = 0, [], array('h', [1, 2, 3])
G, svd = np.eye(3), la.SVD(3, 3)
G0 = G

class Filter:
    def __init__(self):
        self.P, self.steps = np.eye(3), 0
    def rebind(self, x):
        self.P = self.P + x
    def tally(self, x):
        self.steps += 1

def closure():
    P, calls = np.eye(3), 0
    def rebind(x):
        nonlocal P
        P = P @ P
    def tally(x):
        nonlocal calls
        calls += 1
    return rebind, tally, lambda: (P.tolist(), calls)

f, (closed_rebind, closed_tally, closed) = Filter(), closure()
x = np.array([1.0, 2, 3])

def refusal(function):
    try:
        la.plan(function, x)
    except TypeError as error:
        return str(error)

def state():
    return x.tolist(), G is G0, G.tolist(), count, history, f.P.tolist(), f.steps, closed()
"""
REFUSED = {
    "if x[0] > 0: x[1] = 0": "np.where(a > b, x, y)",
    "x[0] = max(x[1], 0)": "np.maximum",
    "x[0] = 1 if np.any(x) else 2": "np.where",
    "x[0] = 1 if x[:1] else 2": "np.where",
    "try: x[0] = bool(x[1])\n except TypeError: pass": "np.where",
    "x[0] = float(x[1])": "np.sin(x)",
    "x[0] = float(x[1:2])": "np.sin(x)",
    "x[0] = math.sin(x[1])": "np.sin(x)",
    "x[0] = int(x[1])": "np.floor(x)",
    "x[0] = 0.5 < x[1]": "x > 0.5",
    "x[np.argmax(x)] = 0": "np.where(np.arange(n) == i",
    "x.data[0] = 1": "a[i]",
    "G.data[0] = 5": "a[i]",
    "x[x > 1] = 0": "np.where(mask, b, a)",
    "return x[G[0] > 0]": "np.where(mask, b, a)",
    "print(x[0])": "print it outside",
    "x[:] = raw": "as an argument",
    "svd.run(G); x[0] = svd.rank": "outside the function",
    "x[0] = la.matrix_rank(G)": "plan: ",
    "x[0] = la.is_positive_definite(G)": "outside the function",
    "G[0] = x; x[:] = la.lstsq(G, x)[0]": "pinv(a) @ b",
    "global G; G = G + x": "G[:] = ...",
    "f.rebind(x)": "P[:] = ...",
    "closed_rebind(x)": "P[:] = ...",
    "global count; count += 1": "`count`",
    "f.tally(x)": "count[0] += 1",
    "closed_tally(x)": "count[0] += 1",
    "history.append(x[0])": "a list",
    "x[0] += random.random()": "as an argument",
    "x[0] = la.zeros(np.argmax(x))[0]": "fixed integer",
    "for _ in range(np.argmax(x)): pass": "fixed counts",
    "x[0] = np.sum(G, axis=np.argmax(x))[0]": "fixed integer",
    "x[0] = 1 not in x": "np.where",
    "x[:] = la.lstsq(G, x, damp=x[0])[0]": "np.where",
    "la.plan(abs, x)": "make this one before it",
    "return [x]": "return a, b",
}


def test_each_refusal_says_what_to_write(quick_board):
    quick_board.exec(SET_UP)
    before, wrong = quick_board.get("state()"), {}
    for body, advice in REFUSED.items():
        quick_board.exec(f"def step(x):\n x[2] += 1\n {body}")
        message = quick_board.get("refusal(step)")
        if advice not in (message or "") or quick_board.get("state()") != before:
            wrong[body] = message
    assert not wrong


@pytest.mark.parametrize("name", ["f.rebind", "f.tally", "closed_rebind", "closed_tally"])
def test_a_method_or_closure_alone_is_seen_into(quick_board, name):
    quick_board.exec(SET_UP)
    before = quick_board.get("state()")
    quick_board.exec(f"""
def alone():
    global f, closed_rebind, closed_tally
    kept, function = f, {name}
    f = closed_rebind = closed_tally = None
    said = refusal(function)
    f = kept
    return said
""")
    assert "write" in quick_board.get("alone()")
    assert quick_board.get("state()") == before


def test_raw_samples_are_not_written(quick_board):
    quick_board.exec(SET_UP + "def step(x):\n x[0] = 5\nx = [1, 2]")
    assert "plan: " in quick_board.get("refusal(step)")
    assert quick_board.get("x") == [1, 2]


def test_an_argument_that_is_no_matrix_or_number(quick_board):
    quick_board.exec(SET_UP + "x = f")
    assert "write la.plan(lambda" in quick_board.get("refusal(Filter.tally)")


def test_too_many_numbers(unix_board):
    unix_board.exec(SET_UP + "x = np.zeros((100, 100))")
    assert "by name" in unix_board.get("refusal(lambda x: x + 1)")
