"""A plan has the effects and the results of its function, and of the same text on numpy."""

import re

import numpy as np
import pytest
from random_programs import SHAPES, program

# How the arguments lie: the first is how the plan is made, and each is then used for calls.
LAYOUTS = {
    "apart": "A, B, u, v",
    "strided": "A.T, B[::-1], u[::-1], v",
    "in each other": "A, A[1:4, 2:], A[0], u[:3]",
    "in what is named": "A, B, G[:, 1], g[1:]",
}
RUNNER = """
def arguments(layout):
    return eval(layout)

def outcome(function, values, given, t):
    for name in values:
        globals()[name][...] = values[name]
    results = [x if np.isscalar(x) else x.copy() for x in function(*(given + (t,)))]
    return results + [globals()[name].copy() for name in sorted(values)]
"""
SET_UP = "".join(f"{name} = np.zeros({shape})\n" for name, shape in SHAPES.items()) + RUNNER


@pytest.mark.parametrize("group", range(4))
def test_plan_function_and_numpy_agree(boards, port, group):
    backend = "python" if group == 3 else "native"
    board = boards.get("unix" if group and port == "virtual" else port, backend)
    for seed in range(100 * group, 100 * group + (60 if group in (1, 2) else 12)):
        text, random = program(seed), np.random.default_rng(seed)
        scope = {"np": np}
        # numpy itself reads too late when a row is assigned to a column that crosses it.
        exec(SET_UP + re.sub(r"(?m)\] = (.*)$", r"] = np.array(\1)", text), scope)
        made_with, other = (list(LAYOUTS.values())[(seed + i * seed // 4) % 4] for i in range(2))
        board.exec(f"fast = None\nfrom linalg32 import numpy as np\n{SET_UP}{text}")
        board.exec(f"given = arguments({made_with!r})\nfast = la.plan(step, *(given + (0.0,)))")
        for layout in made_with, made_with, other:
            values = {name: random.uniform(-1, 1, SHAPES[name]).astype("f") for name in SHAPES}
            t = float(np.float32(random.uniform(-1, 1)))
            wanted = scope["outcome"](scope["step"], values, scope["arguments"](layout), t)
            given = "given" if layout == made_with else f"arguments({layout!r})"
            board.put("values", values)
            plan, function = board.get(f"[outcome(f, values, {given}, {t}) for f in (fast, step)]")
            for got, own, true in zip(plan, function, wanted, strict=True):
                scale = max(1, np.abs(true).max())
                message = f"seed {seed}, {layout}\n{text}"
                np.testing.assert_allclose(got, own, rtol=0, atol=2e-5 * scale, err_msg=message)
                np.testing.assert_allclose(got, true, rtol=0, atol=1e-4 * scale, err_msg=message)
