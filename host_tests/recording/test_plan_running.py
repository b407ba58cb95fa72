"""A recorded plan at run time: arguments, faults, other plans, callbacks and memory."""

from pathlib import Path

import numpy as np
import pytest

import linalg32_host
from linalg32_host.bench.loops import load_program
from linalg32_host.bench.programs import on_numpy
from linalg32_host.errors import BoardError

PROGRAMS = Path(linalg32_host.__file__).parent / "bench" / "programs"
IMPORTS = """
import gc, micropython, sys
from array import array
from linalg32 import numpy as np

def raised(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        return type(error).__name__
"""


@pytest.fixture
def board(quick_board):
    quick_board.exec(IMPORTS)
    return quick_board


@pytest.fixture
def native(native_board):
    native_board.exec(IMPORTS)
    return native_board


@pytest.mark.parametrize("name", ["tracker", "navigation", "ranging", "arm", "plane", "tone"])
def test_the_programs_agree_with_numpy_under_a_locked_heap(native, name):
    text, scope = (PROGRAMS / f"{name}.py").read_text(), {}
    exec(text, scope)
    step, state = scope["make"](np)
    for _ in range(3):
        step(*state)
    names = ", ".join(f"a{i}" for i in range(len(state)))
    native.exec(f"""{text}
step, state = make(np)
def run(fast, {names}):
    micropython.heap_lock()
    for _ in range(3):
        fast({names})
    micropython.heap_unlock()
run(la.plan(step, *state), *state)
""")
    for got, wanted in zip(native.get("state"), state, strict=True):
        np.testing.assert_allclose(got, wanted, rtol=0, atol=2e-4 * np.abs(wanted).max())
    assert not native.get("[name for name in sys.modules if '_recording' in name]")


def test_navigation_is_planned_in_a_small_heap_and_keeps_little(fresh_board):
    board = fresh_board("native", heap_kb=100)
    load_program(board, "navigation")
    board.exec("import gc\nfast = la.plan(step, *arguments)\nfast(*arguments)")
    assert board.get("type(fast).__name__") == "plan"
    step, wanted = on_numpy("navigation")
    step(*wanted)
    np.testing.assert_allclose(board.get("arguments[0]"), wanted[0], atol=1e-6)
    used = [
        int(board.exec(f"{code}\ngc.collect()\nprint(gc.mem_alloc())")) for code in ("", "del fast")
    ]
    assert 8 * 1024 < used[0] - used[1] < 12 * 1024


def test_a_pack_that_finds_no_room_beside_the_recorder_still_loads(fresh_board):
    board = fresh_board("native", heap_kb=100)
    board.exec("""
import gc
A = la.eye(3)
def step(A):
    gc.collect()
    ballast = None
    while gc.mem_free() > 12_000:  # less than the pack's file
        ballast = ballast, bytearray(200)
    return la.svdvals(A)
""")
    assert not board.exec("fast = la.plan(step, A)")  # no word of slower Python
    assert board.get("type(fast).__name__, fast(A * 2).tolist()") == ("plan", [2, 2, 2])


def test_matrices_count_by_reference_and_numbers_are_fixed(board):
    board.exec("""
G, gain = np.eye(2), 2
fast = la.plan(lambda x, t: gain * (G @ x) + t, np.zeros(2), 0)
G[0, 1], gain = 1, 100
first, second = fast([1, 2], 0.5), fast(array('h', [3, 4]), 1)
""")
    assert board.get("first.tolist(), second.tolist()") == ([6.5, 4.5], [15, 9])


def test_raw_samples_and_kinds_of_result(board):
    board.exec("""
def step(raw, on):
    x = np.array(raw) * 0.5
    return raw[0] - raw[2], x > 1, np.argmax(x), (x[0] > 1) | on, np.where(on, x[1], 7), 3
fast = la.plan(step, array('h', [0, 0, 0]), True)
def shown(f, on):
    _, mask, index, *rest = f(array('h', [1, 9, 4]), on)
    return repr(mask.tolist()), repr(index), rest
""")
    for on in True, False:
        assert board.get(f"shown(fast, {on})") == board.get(f"shown(step, {on})")
    assert board.get("fast([1, 9, 4], True)[0]") == -3


def test_large_integers_keep_their_digits(board):
    board.exec("fast = la.plan(lambda now, then: now - then, 0, 0)")
    assert board.get("fast(100_000_001, 100_000_000), fast(5, 3)") == (1, 2)


def test_arguments_of_another_shape_are_refused(board):
    board.exec("def step(x, t):\n x += t\nx = np.zeros(2)\nfast = la.plan(step, x, 1)")
    with pytest.raises(BoardError, match=r"a Matrix of shape \(2,\), a number; not \(3,\), int"):
        board.exec("fast(np.zeros(3), 1)")
    assert (
        board.get("raised(fast, [1, 2], 1), raised(fast, x), raised(fast, x, x)")
        == ("TypeError",) * 3
    )


FAULTS = """
def step(x, A, z, t):
    x[0] += 1
    x[1:] += (z - x[1:]) * [1, 0]
    x[1:] += np.linalg.solve(A, z * z)
    x[0] += 1 / t
nan, good = float('nan'), np.eye(2)
fast = la.plan(step, np.zeros(3), np.zeros((2, 2)), np.zeros(2), 0)
cases = [(good, [1, nan], 1), (np.ones((2, 2)), [1, 2], 1), (good, [1, 1e30], 1), (good, [1, 2], 0)]
cases = [(A, np.array(z), t) for A, z, t in cases + [(good * nan if 0 else good, [1, 2], 2)]]
def outcomes(function):
    x = np.zeros(3)
    return [(raised(function, x, *case), x.tolist()) for case in cases]
""".replace("good * nan if 0 else ", "")
RAISED = ["ValueError", "LinAlgError", "LinAlgError", "ZeroDivisionError", None]


def test_a_fault_raises_as_the_function_does_after_the_same_effects(board):
    board.exec(FAULTS)
    got = board.get("outcomes(fast)")
    assert got == board.get("outcomes(step)")
    assert [name for name, _ in got] == RAISED


def test_faults_under_a_locked_heap(native):
    native.exec(f"""{FAULTS}
def locked(x, A, z, t):
    micropython.heap_lock()
    try:
        fast(x, A, z, t)
    finally:
        micropython.heap_unlock()
""")
    assert native.get("outcomes(locked)") == native.get("outcomes(step)")


def test_nan_passes_where_the_function_lets_it(board):
    board.exec("""
def step(z):
    s = 0 * z[0]
    return np.where(np.isnan(z), 0, z).tolist()[0], s != s, s > 1, abs(z[1]) / z[2]
fast, z = la.plan(step, np.ones(3)), np.array([float('nan'), -2, float('inf')])
""")
    assert board.get("fast(z)") == board.get("step(z)") == (0, True, False, 0)


OVERFLOWS = {
    "in a store": "x[:2] = z * z",
    "in a result that nothing reads": "z * z",
    "before a division by it": "x[:2] = 1 / (z * z)",
    "before a root": "x[:2] = np.sqrt(z * z)",
    "in a sum of squares": "x[1] = np.sum(z * z)",
    "before Python's arithmetic": "x[:2] = z * ((z * z)[1] + 1)",
    "in a quotient": "x[:2] = z / 1e-30",
    "by a zero divisor": "x[:2] = z / (z - z)",
    "in the second of two quotients": "x[:2] = z / 1e-5 / 1e-5",
    "by a negative root": "x[:2] = np.sqrt(-z)",
    "in a sparse product": "x[1] = ((np.eye(9) * z[1]) @ (np.ones((9, 9)) * z[1]))[0, 0]",
    "in a long sum": "np.full((5, 5), z[1] * 3e8) + np.full((5, 5), z[1] * 3e8)",
    "in the residuals": "np.linalg.lstsq(np.eye(2, 1), z)",
}


def test_a_result_out_of_range_raises_as_the_function_does(board):
    for name, line in OVERFLOWS.items():
        board.exec(f"""
def step(x, z):
    x[2] += 1
    {line}
    x[2] += 1
fast, z = la.plan(step, np.zeros(3), np.ones(2)), np.array([1, 1e30])
def outcome(function):
    x = np.zeros(3)
    return raised(function, x, z), x.tolist()
""")
        assert board.get("[outcome(fast), outcome(step)]") == [("LinAlgError", [0, 0, 1])] * 2, name


def test_quotients_and_roots_over_the_whole_range(board):
    board.exec("fast = la.plan(lambda a, b: (a / b, np.sqrt(abs(a))), np.ones(12), np.ones(12))")
    a = np.float32([6, 9, 0, -1e-42, 1e38, 1e-30, 3e38, 1, 49, -7, 1e-20, 2])
    b = np.float32([3, 3, 3, 1e-40, 1e37, 1e-30, 2, 1e-38, 7, 7, 1e20, -1e-16])
    quotients, roots = board.call("fast", a, b)
    np.testing.assert_allclose(quotients, a / b, rtol=2e-7, atol=2e-45)
    np.testing.assert_allclose(roots, np.sqrt(abs(a)), rtol=2e-7)
    assert (quotients[[0, 1, 8, 9]].tolist(), roots[[1, 8]].tolist()) == ([2, 3, 7, -1], [3, 7])


def test_a_sparse_product_with_long_rows(board):
    board.exec("""
def step(A, row):
    F = np.eye(20)
    F[3], F[:, 5] = row, 0
    return F @ A, A @ F.T
""")
    random = np.random.default_rng(1)
    A, row, F = random.normal(size=(20, 20)), random.normal(size=20), np.eye(20)
    F[3], F[:, 5] = row, 0
    board.exec("fast = la.plan(step, np.zeros((20, 20)), np.zeros(20))")
    np.testing.assert_allclose(board.call("fast", A, row), [F @ A, A @ F.T], atol=1e-5)
    A[5, 5] = np.nan  # which meets only zeros
    with pytest.raises(BoardError, match="ValueError: plan: the input holds NaN"):
        board.call("fast", A, row)


def test_lstsq_leaves_a_deficient_matrix_to_the_function(board):
    board.exec("""
total = np.zeros(2)
def step(calls, A, b):
    calls += 1
    x, residuals, rank, S = la.lstsq(A, b)
    total[:] += x
    return x, residuals, rank, S
fast = la.plan(step, np.zeros(1), np.zeros((3, 2)), np.zeros(3))
outer = la.plan(lambda *given: fast(*given), np.zeros(1), np.zeros((3, 2)), np.zeros(3))
def outcome(function, A):
    calls, total[:] = np.zeros(1), 0
    x, residuals, rank, S = function(calls, np.array(A), np.array([1.0, 2, 4]))
    return [rank] + [a.tolist() for a in (x, residuals, S, calls, total)]
""")
    for A, rank in ([[1, 0], [1, 1], [1, 2]], 2), ([[1, 2], [1, 2], [1, 2]], 1):
        plan, nested, function = board.get(f"[outcome(f, {A}) for f in (fast, outer, step)]")
        assert plan == nested == function
        assert (plan[0], plan[4]) == (rank, [1])


def test_a_view_of_an_array_is_not_taken_for_a_temporary(board):
    board.exec("""
buffer = array('f', [1] * 70)
def step(x):
    for _ in range(20):
        np.zeros(70)
    gc.collect()
    return sum([x * la.view(buffer, 70)[0] for _ in range(20)])
fast = la.plan(step, 1.0)
buffer[0] = 3
""")
    assert board.get("fast(2.0)") == 120


def test_plans_and_applications_record(board):
    board.exec("""
from linalg32 import align, fit, pca
def make():
    lu, chol, qr, svd, eigh = la.LU(3), la.Cholesky(3), la.QR(3, 3), la.SVD(3, 3), la.Eigh(3)
    line, wahba, model, shape = fit.LeastSquares(3), align.Wahba(3), pca.PCA(3, 1), fit.Ellipsoid()
    def step(A, b):
        S = A @ A.T
        for plan in lu, chol, qr, svd, eigh:
            plan.run(S)
        line.add(b, A[0, 0]); model.add(b); shape.add([b[0], b[1], 1]); wahba.run(A, A.T)
        solved = tuple([plan.solve(b) for plan in (lu, chol, qr, svd)])
        return solved + (eigh.w, wahba.R, la.solve_triangular(chol.L, b, True))
    return step, lambda: [line.solve(), model.fit().transform([0, 0, 0]), shape.count], model
def outcomes(records):
    step, summary, model = make()
    A = np.array([[2, 1, 0], [0.5, 3, 1], [1, 0, 4]])
    call = la.plan(step, A, A[0]) if records else step
    found = [x.copy() for i in range(4) for x in call(A + i, np.sin(A[0] * i + 1) + i)][-7:]
    found += summary()
    apply = lambda b: model.transform(b)
    return found + [(la.plan(apply, A[1]) if records else apply)(A[0])]
""")
    for got, wanted in zip(board.get("outcomes(True)"), board.get("outcomes(False)"), strict=True):
        np.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-6)


def test_a_plan_inside_a_plan(board):
    board.exec("""
total, gain = np.zeros(2), 2
def inner(x, t):
    x[:] = x[::-1] * gain + t
    total[:] += x
    return x[0] * x[1]
small, gain = la.plan(inner, np.zeros(2), 0), 100
def outer(A):
    before = total[0]
    return small(A[0], A[1, 1]) + small(A[:, 1], 1) + total[0] - before
A, B = np.array([[1.0, 2], [3, 4]]), np.array([[1.0, 2], [3, 4]])
fast = la.plan(outer, A)
""")
    assert board.get("fast(A), A.tolist()") == board.get("outer(B), B.tolist()")


def test_a_resized_array_is_noticed(board):
    board.exec("G = np.ones(30)\nfast = la.plan(lambda x: G + x, 1)\nG.data.extend(G.data[:])")
    assert board.get("raised(fast, 1)") == "ValueError"


SLOW = """
A = np.sin(np.arange(1600.0) ** 2).reshape(40, 40)
fast, half = la.plan(lambda A: la.svdvals(A)[0] + A[0, 0], A), A * 0.5
wanted = {1: fast(A), 0.5: fast(half)}
"""


def test_use_from_a_callback_is_right_or_raises(native):
    native.exec(f"""{SLOW}
seen, going = [], True
def attempt(scale, a):
    try:
        seen.append(fast(a) == wanted[scale])
    except ValueError:
        seen.append(None)
def callback(waits):
    micropython.schedule(callback, waits - 1) if waits else attempt(0.5, half)
for waits in range(6):
    micropython.schedule(callback, waits)
    attempt(1, A)
    while len(seen) % 2:
        pass
""")
    seen = native.get("seen")
    assert False not in seen
    assert True in seen


def test_a_callback_is_not_recorded(board):
    board.exec("""
ticks, going = np.zeros(1), True
def callback(_):
    ticks[0] += 1
    if going:
        micropython.schedule(callback, None)
micropython.schedule(callback, None)
fast = la.plan(lambda x: x + 1, np.zeros(2))
going = False
""")
    before = board.get("ticks[0]")
    assert board.get("fast([1, 2]).tolist(), ticks[0]") == ([2, 3], before)


@pytest.mark.usefixtures("safe_ctrl_c")
def test_ctrl_c_gets_through(native):
    native.exec(SLOW)
    native.start("print('go')\nwhile True:\n fast(A)", until="go")
    native.interrupt()
    with pytest.raises(BoardError, match="KeyboardInterrupt"):
        native.wait()
    assert native.get("fast(A) == wanted[1]")
