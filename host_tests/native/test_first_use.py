"""A function's first use is safe from a callback, from a thread, and on a thread's small stack."""

import re

import numpy as np
import pytest

import linalg32
from linalg32_host.bench.cases import CASES
from linalg32_host.bench.inputs import Problem, inputs
from linalg32_host.bench.runner import input_names
from linalg32_host.link import BoardError

A = [[4.0, 1.0], [1.0, 3.0]]
CALLS = {
    "la.svd(A)[1]": np.linalg.svdvals(A),
    "la.solve(A, [1, 2])": np.linalg.solve(A, [1, 2]),
    "la.sin(la.array(A).T.sum(0))": np.sin(np.sum(A, 0)),
}
# A callback that schedules itself runs at each of the interpreter's branches.
INTERRUPTED = """
import micropython, time
import linalg32 as la
{setup}
A, answers, branches, done = {A}, [], 0, False
def use():
    try:
        answers.append(({call}).tolist())
    except Exception as error:
        answers.append(repr(error))
def count(_):
    global branches
    branches += 1
    if branches == {at}:
        {intrusion}
    elif not done:
        micropython.schedule(count, None)
micropython.schedule(count, None)
use()
done = True
for _ in range(500):
    if len(answers) == 2 or {at} < 0: break
    time.sleep_ms(10)
use()
print((branches, answers))
"""
IN_A_THREAD = "__import__('_thread').start_new_thread(use, ()); time.sleep_ms(20)"
# Unlike the chip's, the x64 interpreter has no global lock, and two threads that enlarge one table
# of names at once corrupt it.
ROOM_FOR_NAMES = """
for i in range(100): setattr(la, "spare%d" % i, None)
for i in range(100): delattr(la, "spare%d" % i)
"""


def assert_right_wherever_interrupted(board, call, intrusion, places, setup=""):
    def run(at):
        board.reset(bare=True)
        script = INTERRUPTED.format(A=A, call=call, at=at, intrusion=intrusion, setup=setup)
        return eval(board.exec(script))

    branches = run(-1)[0]
    assert branches > places
    for at in np.linspace(1, branches - 3, places, dtype=int):
        answers = run(at)[1]
        assert [type(answer) for answer in answers] == [list] * 3, (at, answers)
        np.testing.assert_allclose(answers, [CALLS[call]] * 3, rtol=1e-5)


@pytest.mark.parametrize("call", CALLS)
def test_a_callback_may_call_a_function_that_is_loading(board, call):
    assert_right_wherever_interrupted(board, call, "use()", 30)


@pytest.mark.parametrize("call", CALLS)
def test_a_thread_may_call_a_function_that_is_loading(unix_board, call):
    assert_right_wherever_interrupted(unix_board, call, IN_A_THREAD, 20, ROOM_FOR_NAMES)


# The virtual board has 16 kB of stack, and keeps the same margin as a thread does. The inputs are
# made by the core alone, so that nothing else has loaded.
ON_A_SMALL_STACK = """
import micropython
from array import array
import linalg32 as la
from linalg32._backend import binding
{inputs}
m = n = 3
def handler():
    if micropython.stack_use() < 16384 - 4096:
        return handler()
    {body}
handler()
"""


def first_uses(group):
    """The benchmark has a case for each public function; these are enough to name them all."""
    named, chosen = set(), []
    for case in CASES.values():
        own = "modules" if "from linalg32" in case.setup else "functions"
        own = "masks" if case.name == "a[mask]" else own
        own = (
            "equations"
            if re.search(r"la\.(expm|solve_\w+_(are|lyapunov))", case.statement)
            else own
        )
        names = set(re.findall(r"la\.\w+", case.statement)) or {case.name}
        if own == group and not names <= named:
            named |= names
            chosen.append(case)
    return chosen


def assert_each_first_use_works(board, script, cases):
    values, failures = inputs(Problem(3), 0), {}
    for case in cases:
        given = {name: values[name] for name in input_names(case)}
        made = [
            f"{name} = binding.wrap(array('f', {x.ravel().tolist()}), {x.shape})"
            for name, x in given.items()
        ]
        # Import statements stand at the top of a program.
        imports = r"from linalg32\S* import [\w, ]+"
        made += re.findall(imports, case.setup)
        body = f"{re.sub(imports, 'pass', case.setup)}\n{case.statement}".replace("\n", "\n    ")
        board.reset(bare=True)
        try:
            board.exec(script.format(inputs="\n".join(made), body=body))
        except BoardError as error:
            failures[case.name] = str(error)
            if len(failures) == 10:
                break
    assert not failures, "\n".join(map(str, failures.items()))


def test_a_native_functions_first_use_fits_a_threads_stack(fresh_board):
    # This board has no threads, so all of the loading is on that stack.
    cases = first_uses("functions")
    assert len(cases) >= len(linalg32.__all__) - 10
    assert_each_first_use_works(fresh_board("native"), ON_A_SMALL_STACK, cases)


# A thread's usual stack holds 11 of the virtual board's frames, and one of 8 kB holds 22.
FRAMES = {"native": 11, "python": 22}
WITH_FEW_FRAMES = """
from array import array
import linalg32 as la
from linalg32._backend import binding
{inputs}
m = n = 3
def use():
    {body}
def descend(left):
    try:
        return descend(left - 1) if left else use()
    except RuntimeError:
        if left >= 0:
            raise
        return left
descend(-descend(-1) - 1 - FRAMES)
"""


@pytest.mark.parametrize("group", ["functions", "masks", "equations", "modules"])
def test_each_first_use_fits_a_short_stack_where_there_are_threads(unix_board, group):
    script = WITH_FEW_FRAMES.replace("FRAMES", str(FRAMES[unix_board.backend]))
    assert_each_first_use_works(unix_board, script, first_uses(group))


AT_EVERY_DEPTH = """
a, plan = la.matrix({A}), la.SVD(2, 2)
inv, run = la.inv, plan.run
{call}
outcomes = []
def descend():
    try:
        {call}
        outcomes.append("ran")
    except RuntimeError as error:
        outcomes.append(error.args[0])
    descend()
try:
    descend()
except RuntimeError:
    pass
"""


@pytest.mark.parametrize("call", ["a @ a", "inv(a)", "run(a)"])
def test_a_native_call_near_the_stack_limit_raises(native_board, call):
    # These calls have no Python frame, so only the binding's check can refuse them.
    native_board.exec(AT_EVERY_DEPTH.format(A=A, call=call))
    outcomes = native_board.get("outcomes")
    assert outcomes[0] == "ran" and "recursion" in outcomes[-1]
    native_board.exec(call)
