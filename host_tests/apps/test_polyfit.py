import numpy as np
import pytest
from app_helpers import raises, relative_error, rounded, using
from numpy.polynomial import Chebyshev

from linalg32.fit import polyfit


def check_fit(board, x, y, degree, w=None, values="p(x)"):
    using(board, "fit")
    for name, value in dict(x=x, y=y, w=w).items():
        board.put(name, value)
    board.exec(f"p = polyfit(x, y, {degree}, w=w)")
    expected = Chebyshev.fit(x, y, degree, w=w)(x)
    assert np.abs(board.get(values) - expected).max() <= 1e-5 * np.abs(y).max()


@pytest.mark.parametrize(
    "name, degree", [("Norris", 1), ("Pontius", 2), ("Wampler1", 5), ("Filip", 10)]
)
def test_nist(small_board, shared_data, name, degree):
    y, x = np.loadtxt(shared_data(f"nist/{name}.dat"), skiprows=60).T
    check_fit(small_board, x, y, degree)


def test_adc_counts(small_board):
    counts = np.arange(1800.0, 2301)
    thermistor = 1 / (1 / 298.15 + np.log(counts / (4095 - counts)) / 3950) - 273.15
    check_fit(small_board, counts, thermistor + 0.05 * np.sin(counts), 5)
    from_raw = small_board.get("polyfit(array('h', range(1800, 2301)), y, 5).chebyshev")
    np.testing.assert_array_equal(from_raw, small_board.get("p.chebyshev"))


@pytest.mark.parametrize(
    "count, degree, scale", [(1, 0, 1), (4, 3, 1), (64, 2, 1e-30), (65, 2, 1e30), (80, 20, 1)]
)
def test_sizes_and_scales(board, count, degree, scale):
    x, y = np.linspace(1, 3, count), np.random.default_rng(0).normal(size=count)
    check_fit(board, rounded(x * scale), y * scale, degree)


def test_weights_are_numpys(board):
    rng = np.random.default_rng(1)
    check_fit(board, rng.normal(size=70), rng.normal(size=70), 3, rng.uniform(0, 5, 70))


def test_many_points_need_little_memory(fresh_board):
    x = np.linspace(-3, 8, 3000)
    # In place: whether a third 12 kB block is free depends on where x and y happened to land.
    check_fit(
        fresh_board("native", heap_kb=100),
        x,
        np.sin(x),
        12,
        values="p(x, out=la.multiply(y, 0, y))",
    )


def test_the_polynomial(board):
    x = np.linspace(-1, 4, 9)
    y = np.polyval([0.5, -2, 3, 7], x)
    check_fit(board, x, y, 3)
    assert relative_error(board.get("p.coef"), [0.5, -2, 3, 7]) < 1e-5
    assert board.get("p(2), p(6.5)") == pytest.approx((9, 79.3125), rel=1e-5)
    np.testing.assert_allclose(board.get("p([[0, 1], [2, 3]])"), [[7, 8.5], [9, 11.5]], rtol=1e-5)
    board.exec("out = la.zeros(2); assert p(array('h', [0, 2]), out=out) is out")
    np.testing.assert_allclose(board.get("out"), [7, 9], rtol=1e-5)
    np.testing.assert_allclose(Chebyshev(*board.get("p.chebyshev, p.domain"))(x), y, rtol=1e-5)
    assert board.get("eval(repr(p))(2)") == pytest.approx(9, rel=1e-5)


def test_bad_input(board):
    using(board, "fit")
    for call, kind, text in [
        ("polyfit([1, 2, 3], [1, 2], 1)", "ValueError", "(3,) and (2,)"),
        ("polyfit([1, 2], [1, 2], 1, [1])", "ValueError", "(1,)"),
        ("polyfit([[1, 2]], [[1, 2]], 1)", "ValueError", "vectors"),
        ("polyfit([], [], 1)", "ValueError", "empty"),
        ("polyfit([nan, 2, 3], [1, 2, 3], 1)", "ValueError", "NaN"),
        ("polyfit([1, 2, inf], [1, 2, 3], 1)", "ValueError", "NaN"),
        ("polyfit([1, 2, 3], [1, nan, 3], 1)", "ValueError", "NaN"),
        ("polyfit([1, 2, 3], [1, 2, 3], -1)", "ValueError", "negative"),
        ("polyfit([1, 2, 3], [1, 2, 3], 1.0)", "TypeError", "integer"),
        ("polyfit([1, 2, 3], [1, 2, 3], 10**6)", "LinAlgError", "different values"),
        ("polyfit([1, 1, 2, 2], [1, 2, 3, 4], 2)", "LinAlgError", "3 clearly different values"),
        ("polyfit([10**i for i in range(7)], [1] * 7, 4)", "LinAlgError", "crowd"),
        ("polyfit([5, 5], [1, 2], 1)", "LinAlgError", "different values"),
        ("Polynomial([1, nan])", "ValueError", "NaN"),
        ("Polynomial([1, 2])(nan)", "ValueError", "NaN"),
        ("Polynomial([1, 2])('x')", "TypeError", "str"),
        ("Polynomial([1, 2, 3])(1e30)", "LinAlgError", "range"),
    ]:
        with raises(kind, text):
            board.exec(call)


@pytest.mark.parametrize(
    "start, step, kinds",
    [
        (
            1_700_000_000,
            10,
            ["list(t)", "tuple(t)", "range(t[0], t[-1] + 1, 10)", "array('i', t)", "Foreign(t)"],
        ),
        (4_000_000_001, 1, ["memoryview(array('I', t))"]),
        (-20_000_001, 3, ["list(t)"]),
        (1_700_000_000_123, 7, ["list(t)", "array('q', t)"]),
        (1_700_000_000_123_456_789, 1000, ["list(t)"]),
    ],
)
def test_integer_timestamps_are_exact(board, start, step, kinds):
    i = np.arange(70)
    y = 20 + 0.1 * i - 0.002 * i * i
    using(board, "fit").put("y", y)
    board.exec(f"""
class Foreign:
    def __init__(self, values): self.tolist = lambda: list(values)
t = [{start} + {step} * i for i in range(70)]
""")
    for kind in kinds:
        board.exec(f"x = {kind}\np = polyfit(x, y, 2)")
        for values in board.get(
            "p(x), [p(v) for v in t], Polynomial(p.chebyshev, p.domain)(x), eval(repr(p))(x), "
            "p([list(t)])[0].copy()"
        ):
            np.testing.assert_allclose(values, y, rtol=1e-5)
        assert board.get(f"p.domain == ({start}, {start + 69 * step})")
        assert board.get("polyfit(range(70), x, 1).coef[0]") == pytest.approx(step, rel=1e-5)
    slope, level = np.polyfit(i * step, y, 1)
    expected = slope, level - slope * start
    np.testing.assert_allclose(board.get("polyfit(x, y, 1).coef"), expected, rtol=1e-4)


def test_floats_beside_integer_timestamps(board):
    using(board, "fit").exec("p = polyfit([2**30 - 7 + i for i in range(300)], range(300), 1)")
    found = board.get("p(float(2**30)), p(la.matrix([2**30 + 128]))[0], p([float(2**30)])[0]")
    np.testing.assert_allclose(found, [7, 135, 7], atol=1e-3)
    with raises("ValueError", "NaN"):
        board.exec("p(inf)")


@pytest.mark.parametrize("start, dtype", [(17e8, "u4"), (17e11, "i8"), (17e8, "f8"), (9e4, "f8")])
def test_numpy_arrays_and_doubles(start, dtype):
    i = np.arange(50)
    x = (start + i * (0.01 if dtype == "f8" else 3)).astype(dtype)
    for given in x, list(x):
        p = polyfit(given, i, 1)
        np.testing.assert_allclose([p(given).tolist(), [p(v) for v in x]], [i, i], atol=1e-4)
