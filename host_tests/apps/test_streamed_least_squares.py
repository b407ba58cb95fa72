import numpy as np
import pytest
from app_helpers import assert_allocates_nothing, raises, relative_error, rounded, using


def problem(rows, n, seed=0):
    rng = np.random.default_rng(seed)
    a = rounded(rng.normal(size=(rows, n)))
    return a, rounded(a @ rng.uniform(1, 2, n) + 0.1 * rng.normal(size=rows))


def stream(board, a, y, options=""):
    using(board, "fit")
    board.put("a", a)
    board.put("y", y)
    board.exec(f"""
fit = LeastSquares({a.shape[1]}, {options})
for row, value in zip(a, y):
    fit.add(row, value)
""")
    return board.get("fit.solve()")


@pytest.mark.parametrize("rows, n", [(1, 1), (3, 3), (128, 2), (400, 5), (30, 12)])
def test_agrees_with_numpy(small_board, rows, n):
    a, y = problem(rows, n)
    expected = np.linalg.lstsq(a, y)[0]
    assert relative_error(stream(small_board, a, y), expected) < 1e-5
    assert small_board.get("fit.count, fit.rank") == (rows, n)
    squares = np.sum((a @ expected - y) ** 2)
    assert small_board.get("fit.residual") == pytest.approx(squares, rel=1e-4, abs=1e-10)


def check_long_stream(board, count):
    """Rows and noise repeat with different periods, so their rounding does not average out."""
    rng = np.random.default_rng(1)
    rows = np.column_stack([np.full(251, 500), rng.integers(-900, 900, (251, 3))])
    clean, noise = rows @ [3, -2, 5, 1], rng.integers(-500, 500, 509)
    using(board, "fit")
    for name, value in dict(rows=rows, clean=clean, noise=noise).items():
        board.put(name, value.tolist())
    script = f"""
rows = [array('h', row) for row in rows]
fit = LeastSquares(4)
def feed(add, rows, clean, noise):
    for i in range({count}):
        add(rows[i % 251], clean[i % 251] + noise[i % 509])
feed(fit.add, rows, clean, noise)
"""
    board.exec(script, timeout=600)
    i = np.arange(count)
    expected = np.linalg.lstsq(rows[i % 251], clean[i % 251] + noise[i % 509])[0]
    np.testing.assert_allclose(board.get("fit.solve()"), expected, rtol=1e-4)
    assert board.get("fit.count") == count


def test_a_million_rows(native_board):
    check_long_stream(native_board, 1_000_000)


def test_a_long_stream_on_x64(unix_board):
    check_long_stream(unix_board, 3_000_000 if unix_board.backend == "native" else 30_000)


@pytest.mark.parametrize("units", [[1e-6, 1, 1e6], [1e-30] * 3, [1e30] * 3])
def test_units_do_not_matter(board, units):
    a, y = problem(40, 3)
    found = stream(board, a * units, y * units[1])
    np.testing.assert_allclose(found * units / units[1], np.linalg.lstsq(a, y)[0], rtol=1e-5)


def test_longley_keeps_every_column(board, shared_data):
    data = np.loadtxt(shared_data("nist/Longley.dat"), skiprows=60)
    a, y = np.column_stack([np.ones(16), data[:, 1:]]), data[:, 0]
    # With no rows kept there is no refinement: the bound is the scaled condition number times eps.
    bound = np.linalg.cond(a / np.linalg.norm(a, axis=0)) * np.finfo(np.float32).eps
    np.testing.assert_allclose(stream(board, a, y), np.linalg.lstsq(a, y)[0], rtol=bound)
    assert board.get("fit.rank") == 7


def test_dependent_columns_give_the_shortest_solution(board):
    rng = np.random.default_rng(2)
    a = rng.integers(-99, 99, (600, 2)) @ np.array([[1.0, 0, 1, 0], [0, 1, 3, 0]])
    y = rounded(a[:, 0] + rng.normal(size=600))
    assert relative_error(stream(board, a, y), np.linalg.lstsq(a, y)[0]) < 1e-4
    assert board.get("fit.rank") == 2


def test_forgetting_weighs_old_rows_less(board):
    a, y = problem(300, 3)
    y[200:] *= -2
    roots = np.sqrt(0.97 ** np.arange(299, -1, -1))
    expected = np.linalg.lstsq(a * roots[:, None], y * roots)[0]
    assert relative_error(stream(board, a, y, "forgetting=0.97"), expected) < 1e-5
    assert board.get("fit.count") == 300


def test_a_forgotten_column_does_no_harm(board):
    """Its entries fade through the subnormal numbers."""
    using(board, "fit").exec("""
fit = LeastSquares(2, 0.7)
fit.add((1, 1), 5)
fit.add((1, 2), 8)
for i in range(800):
    fit.add((1 + i % 3, 0), 2 + i % 3 * 2)
""")
    np.testing.assert_allclose(board.get("fit.solve()"), [2, 0], atol=1e-5)
    assert board.get("fit.rank") == 1
    board.exec("fit.add((1, 1), 9)")
    np.testing.assert_allclose(board.get("fit.solve()"), [2, 7], rtol=1e-5)


@pytest.mark.parametrize("scale", [1, 1e-9])
def test_a_plant_at_rest_gives_the_same_x_until_it_is_forgotten(board, scale):
    a = np.column_stack([np.ones(7), np.arange(7)])
    y = a @ [2, 3] * scale
    stream(board, a, y, "0.6")
    solved = 0
    with raises("LinAlgError", "forgotten"):
        while solved < 30:
            board.exec("for _ in range(20): fit.add((0, 0), 0)")
            np.testing.assert_allclose(board.get("fit.solve()") / scale, [2, 3], rtol=1e-4)
            solved += 1
    assert solved > 10
    board.exec("for _ in range(200): fit.add((0, 0), 0)")
    with raises("LinAlgError", "forgotten"):
        board.exec("fit.solve()")
    board.exec("fit.add(a, -y)")
    np.testing.assert_allclose(board.get("fit.solve()") / scale, [-2, -3], rtol=1e-4)


@pytest.mark.parametrize("idle", range(3))
def test_an_idle_column_keeps_its_coefficient_until_it_is_forgotten(board, idle):
    a = problem(20, 3)[0]
    stream(board, a, a @ [2, 3, 4], "0.7")
    a[:, idle] = 0
    board.put("a", a)
    board.put("y", a @ [2, 3, 4] + 1e-3 * np.cos(np.arange(20)))
    ranks = []
    for _ in range(32):
        x, rank = board.get("fit.add(a, y) or fit.solve(), fit.rank")
        expected = [0 if j == idle and rank == 2 else j + 2 for j in range(3)]
        np.testing.assert_allclose(x, expected, atol=0.01)
        ranks.append(rank)
    assert ranks == sorted(ranks, reverse=True) and (ranks[8], ranks[-1]) == (3, 2)


def test_weights_batches_and_reset(board):
    a, y = problem(20, 3)
    weights = rounded(np.linspace(0, 3, 20))
    stream(board, a, -y)
    board.exec("fit.reset()")
    board.call("fit.add", a[:10], y[:10], weights[:10])
    board.exec("fit.solve()")
    for row, value, weight in zip(a[10:], y[10:], weights[10:], strict=True):
        board.call("fit.add", tuple(row.tolist()), float(value), weight=float(weight))
    expected = np.linalg.lstsq(a * np.sqrt(weights)[:, None], y * np.sqrt(weights))[0]
    assert relative_error(board.get("fit.solve()"), expected) < 1e-5
    assert board.get("fit.count") == 20


def test_a_bad_row_changes_nothing(board):
    before = stream(board, *problem(10, 2))
    for arguments, kind, text in [
        ("(1, nan), 1", "ValueError", "NaN"),
        ("(1, 2), inf", "ValueError", "NaN"),
        ("(1, 2), 3, nan", "ValueError", "NaN"),
        ("(1, 2), 3, -1", "ValueError", "weight is negative"),
        ("(1, 2, 3), 1", "ValueError", "(3,) and (2,)"),
        ("array('h', [1]), 1", "ValueError", "(1,) and (2,)"),
        ("(1, 3e38), 1", "LinAlgError", "range"),
        ("[(1, 2), (nan, 1)], (1, 2)", "ValueError", "NaN"),
        ("[(1, 2), (3, 1)], (1, 2, 3)", "ValueError", "(3,) and (2,)"),
        ("(), 1", "ValueError", "empty"),
        ("b'ab', 1", "TypeError", "bytes"),
        ("(1, 2), 'y'", "TypeError", "str"),
        ("(1, 2)", "TypeError", ""),
    ]:
        with raises(kind, text):
            board.exec(f"fit.add({arguments})")
    assert board.get("fit.count") == 10
    np.testing.assert_array_equal(board.get("fit.solve()"), before)


def test_bad_settings_and_too_few_rows(board):
    using(board, "fit")
    for call, kind, text in [
        ("LeastSquares(0)", "ValueError", "at least 1"),
        ("LeastSquares(2.0)", "TypeError", "integers"),
        ("LeastSquares(100000)", "ValueError", "limit"),
        ("LeastSquares(2, 0)", "ValueError", "forgetting"),
        ("LeastSquares(2, 1.1)", "ValueError", "forgetting"),
        ("LeastSquares(2, nan)", "ValueError", "forgetting"),
        ("LeastSquares(2).solve()", "LinAlgError", "rows"),
        ("LeastSquares(2).residual", "ValueError", "call solve first"),
    ]:
        with raises(kind, text):
            board.exec(call)


@pytest.mark.usefixtures("safe_ctrl_c")
def test_ctrl_c_leaves_the_sums_whole(board):
    using(board, "fit").exec("fit = LeastSquares(3)")
    for _ in range(4):
        loop = "while True:\n for row in rows: fit.add(row, row[0] + 2 * row[1] + 3 * row[2])"
        board.start("rows = (5, 1, 2), (1, 7, 3), (2, 2, 9)\nprint('go')\n" + loop, until="go")
        board.interrupt()
        with raises("KeyboardInterrupt"):
            board.wait()
    board.exec("fit.add(rows, (13, 24, 33))")
    np.testing.assert_allclose(board.get("fit.solve()"), [1, 2, 3], rtol=1e-4)


@pytest.mark.parametrize("row", ["array('h', [1, 2, 3])", "[1.5, 2, 3]", "la.matrix([1, 2, 3])"])
def test_add_allocates_nothing(native_board, row):
    using(native_board, "fit").exec(f"fit, row = LeastSquares(3), {row}")
    assert_allocates_nothing(native_board, "fit.add(row, 4.5); fit.add(row, 7, weight=2)", 200)
    assert native_board.get("fit.count") == 800


AT_A_SET_POINT = """
def hold(fit, row, y, count):
    for i in range(count):
        fit.add(row, y + (i * 7919 % 201 - 100) * 1e-3)
    return fit.solve(), fit.rank
"""


@pytest.mark.parametrize("n, forgetting", [(2, 0.9), (2, 0.99), (3, 0.95), (5, 0.98), (4, 0.999)])
def test_forgetting_never_wanders_at_a_set_point(board, n, forgetting):
    native = board.backend == "native"
    if forgetting > 0.95 and not native:
        forgetting = 0.92  # the same course, in fewer rows
    for seed in range(6 if native and forgetting < 0.999 else 1):
        rng = np.random.default_rng(seed)
        units = 10 ** rng.uniform(-3, 3, n)
        a, x = rounded(rng.uniform(-9, 9, (200, n)) * units), rng.uniform(2, 5, n) / units
        point = rounded(rng.uniform(-9, 9, n) * units)
        stream(board, a, a @ x, str(forgetting))
        board.exec(AT_A_SET_POINT)
        for _ in range(12):
            rows = int(10 / (1 - forgetting))
            found, rank = board.call("lambda *a: hold(fit, *a)", point, float(point @ x), rows)
            assert point @ found == pytest.approx(point @ x, abs=0.1)
            if rank == n:
                np.testing.assert_allclose(found, x, rtol=0.1)
            else:
                assert np.linalg.norm(found) < 1.1 * np.linalg.norm(x)
        assert rank == 1


def test_forgetting_follows_a_line_in_the_time_since_boot(board):
    ticks = 3600000 + 5 * np.arange(300)
    y = 20 + (ticks - ticks[0]) / 64
    found = stream(board, np.column_stack([ticks, np.ones(300)]), y, "0.95")
    assert found[0] == pytest.approx(1 / 64, rel=0.02)
