"""A plan has the effects and the results of its function, and of the same text on numpy.

RANDOM_PROGRAMS in the environment multiplies the number of programs.
"""

import os
import re

import numpy as np
import pytest
from random_programs import SHAPES, program

TIMES = int(os.environ.get("RANDOM_PROGRAMS", "1"))
# How the arguments lie: the first is how the plan is made, and each is then used for calls.
LAYOUTS = {
    "apart": "A, B, u, v, P",
    "strided": "A.T, B[::-1], u[::-1], v, P[:, ::-1]",
    "in each other": "A, P[1:4, 2:6], A[0], u[:3], P",
    "in what is named": "A, B, G[:6, 1], g[1:], P",
}
RUNNER = """
def arguments(layout):
    return eval(layout)

def outcome(function, values, given, t):
    for name in values:
        globals()[name][...] = values[name]
    try:
        results = [x if np.isscalar(x) else x.copy() for x in function(*(given + (t,)))]
    except (ValueError, ZeroDivisionError) as fault:
        results = [type(fault).__name__]
    return results + [globals()[name].copy() for name in sorted(values)]
"""
SET_UP = "".join(f"{name} = np.zeros({shape})\n" for name, shape in SHAPES.items()) + RUNNER


def board_and_seeds(boards, port, group):
    """Most of the programs run on x64, which is far quicker than the virtual board."""
    backend = "python" if group == 3 else "native"
    board = boards.get("unix" if group and port == "virtual" else port, backend)
    count = (40 if group in (1, 2) else 8) * TIMES
    return board, range(100_000 * group, 100_000 * group + count)


def make_plan(board, text, layout):
    board.exec(f"fast = None\nfrom linalg32 import numpy as np\n{SET_UP}{text}")
    board.exec(f"given = arguments({layout!r})\nfast = la.plan(step, *(given + (0.0,)))")


def outcomes(board, values, given, t):
    """Those of the plan and of the function."""
    board.put("values", values)
    board.put("t", t)
    return board.get(f"[outcome(f, values, {given}, t) for f in (fast, step)]")


def random_values(random):
    values = {name: random.uniform(-1, 1, SHAPES[name]).astype("f") for name in SHAPES}
    return values, float(np.float32(random.uniform(-1, 1)))


def assert_alike(got, wanted, share, message):
    assert len(got) == len(wanted), message
    for mine, true in zip(got, wanted, strict=True):
        if isinstance(true, str):
            assert mine == true, message
        else:
            scale = np.abs(true).max(initial=1, where=np.isfinite(true))
            np.testing.assert_allclose(mine, true, rtol=0, atol=share * scale, err_msg=message)


@pytest.mark.parametrize("group", range(4))
def test_plan_function_and_numpy_agree(boards, port, group):
    board, seeds = board_and_seeds(boards, port, group)
    for seed in seeds:
        text, random = program(seed), np.random.default_rng(seed)
        scope = {"np": np}
        # numpy itself reads too late when a row is assigned to a column that crosses it.
        exec(SET_UP + re.sub(r"(?m)\] = (.*)$", r"] = np.array(\1)", text), scope)
        made_with, other = (list(LAYOUTS.values())[(seed + i * seed // 4) % 4] for i in range(2))
        make_plan(board, text, made_with)
        for layout in made_with, made_with, other:
            values, t = random_values(random)
            wanted = scope["outcome"](scope["step"], values, scope["arguments"](layout), t)
            given = "given" if layout == made_with else f"arguments({layout!r})"
            plan, function = outcomes(board, values, given, t)
            assert_alike(plan, function, 2e-5, f"seed {seed}, {layout}\n{text}")
            assert_alike(plan, wanted, 1e-4, f"seed {seed}, {layout}\n{text}")


@pytest.mark.parametrize("group", range(4))
def test_nan_and_infinity_have_the_same_effects(boards, port, group):
    """They must also be noticed where they meet only zeros that the plan has left out."""
    board, seeds = board_and_seeds(boards, port, group)
    faults = 0
    for seed in seeds:
        text, random = program(seed + 50_000), np.random.default_rng(seed)
        make_plan(board, text, LAYOUTS["strided" if seed % 3 else "apart"])
        for name in SHAPES:
            values, t = random_values(random)
            entries = values[name].reshape(-1)
            entries[random.integers(len(entries))] = random.choice([np.nan, np.inf, -np.inf])
            plan, function = outcomes(board, values, "given", t)
            assert_alike(plan, function, 2e-5, f"seed {seed}, in {name}\n{text}")
            faults += isinstance(function[0], str)
    assert faults > len(seeds)
