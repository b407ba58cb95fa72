"""Elementary functions within 4 units in the last place, and sums to a few epsilon."""

import numpy as np
import pytest

EPS = 2.0**-23


def spread(random, low, high, signed=True):
    """Magnitudes from 10**low to 10**high, evenly in the exponent."""
    signs = random.choice([-1, 1], 120) if signed else 1
    return signs * 10.0 ** random.uniform(low, high, 120)


def arguments():
    random = np.random.default_rng(4)
    turns = np.pi / 2 * random.integers(1, 1 << 20, 60)
    angles = np.concatenate([spread(random, -6, 38), random.uniform(-7, 7, 60), turns])
    positive = np.concatenate([spread(random, -37, 38, False), 1 + spread(random, -7, -0.5)])
    unit = np.concatenate([spread(random, -9, 0), 1 - spread(random, -7, 0, False), [-1, 1]])
    found = dict.fromkeys(["sin", "cos", "tan"], (angles,))
    found |= dict.fromkeys(["log", "log2", "log10", "sqrt"], (positive,))
    found |= dict.fromkeys(["arcsin", "arccos"], (unit,))
    found |= dict.fromkeys(["arctan", "tanh", "degrees", "radians"], (spread(random, -6, 6),))
    found |= dict.fromkeys(["arctan2", "remainder"], (spread(random, -9, 9), spread(random, -9, 9)))
    found["exp"] = (random.uniform(-87, 88, 120),)
    found["hypot"] = spread(random, -30, 37), spread(random, -30, 37)
    found["power"] = spread(random, -3, 3, False), random.uniform(-12, 12, 120)
    return found


def test_elementary_functions(board):
    worst = {}
    for name, given in arguments().items():
        given = [x.astype(np.float32).astype(float) for x in given]
        exact = getattr(np, name)(*given)
        ulps = abs(board.call("la." + name, *given) - exact) / np.spacing(np.float32(abs(exact)))
        worst[name] = ulps.max()
    assert max(worst.values()) <= 4, worst


@pytest.mark.parametrize("offset", [0, 2048, 1e6])
def test_long_and_offset_data(board, offset):
    repeats = 80 if board.backend == "native" else 10
    piece = (offset + np.random.default_rng(5).uniform(0, 1, 100)).astype(np.float32)
    board.put("piece", piece)
    board.exec(f"x = la.full(({repeats}, 100), piece).reshape(-1); pairs = x.reshape(-1, 2)")
    x = np.tile(piece.astype(float), repeats)
    scope = {"la": np, "x": x, "pairs": x.reshape(-1, 2)}
    for text in "x.sum() x.mean() x.var() pairs.std(0) la.cumsum(x)[-1] la.cov(x)".split():  # noqa: SIM905
        np.testing.assert_allclose(board.get(text), eval(text, scope), rtol=3 * EPS, err_msg=text)
