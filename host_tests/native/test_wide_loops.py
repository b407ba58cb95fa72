"""The vector loops give the scalar loops' results, and run only where they can."""

import numpy as np
import pytest

import matrices
from linalg32_host.emulators.virtual_board import CLASSIC_ESP32

EPS = np.finfo(np.float32).eps


@pytest.fixture
def on_both(boards, port):
    """Calls a function with and without the vector unit, and returns what both agree on."""
    if port != "virtual":
        pytest.skip("needs two kinds of chip")
    names = ("Generic ESP32S3 module with ESP32S3", CLASSIC_ESP32)
    wide, scalar = (boards.get(port, "native", machine=name, heap_kb=400) for name in names)

    def call(function, *arguments):
        result = wide.call(function, *arguments)
        np.testing.assert_equal(result, scalar.call(function, *arguments))
        return result

    return call


def uniform(*shape):
    return np.random.default_rng(shape).uniform(-1, 1, shape).astype(np.float32)


PRODUCTS = """lambda a, b: (a @ b, a @ b.T.copy().T, a.T.copy().T @ b, (a[::-1] @ b)[::-1],
    (a @ b[:, ::-1])[:, ::-1], la.matmul(a, b, la.zeros((b.shape[1], len(a))).T))"""


@pytest.mark.parametrize(
    ("m", "n", "p"),
    [(8, 8, 8), (9, 12, 8), (15, 15, 15), (16, 16, 16), (17, 33, 18), (14, 68, 20), (16, 65, 17)],
)
def test_products(on_both, m, n, p):
    a, b = uniform(m, n), uniform(n, p)
    for product in on_both(PRODUCTS, a, b):
        assert np.all(abs(product - a.astype(float) @ b) <= n * EPS * (abs(a) @ abs(b)))


@pytest.mark.parametrize("skip", range(5))
@pytest.mark.parametrize(("n", "p"), [(16, 16), (15, 16), (16, 15), (14, 14)])
def test_a_product_of_views_writes_only_its_own_entries(on_both, skip, n, p):
    function = """lambda a, out, i, n, p: (
        la.matmul(a[:17, i : i + n], a[:n, i : i + p], out[1:18, i : i + p]), out)[1]"""
    a, expected = np.round(8 * uniform(20, 20)), np.full((20, 20), 7, np.float32)
    got = on_both(function, a, expected, skip, n, p)
    expected[1:18, skip : skip + p] = a[:17, skip : skip + n] @ a[:n, skip : skip + p]
    np.testing.assert_equal(got, expected)


@pytest.mark.parametrize(("m", "n"), [(16, 12), (18, 14), (21, 20), (5, 64)])
@pytest.mark.parametrize("skip", range(3))
def test_a_matrix_times_a_vector(on_both, m, n, skip):
    function = "lambda a, x, y, i: (a[:, i:] @ x[i:], y @ a[:, i:], a[::-1, i:] @ x[::-1][i:])"
    a, x, y = (np.round(8 * uniform(*shape)) for shape in [(m, n), (n,), (m,)])
    expected = a[:, skip:] @ x[skip:], y @ a[:, skip:], a[::-1, skip:] @ x[::-1][skip:]
    np.testing.assert_equal(on_both(function, a, x, y, skip), expected)


@pytest.mark.parametrize("n", [96, 103, 200])
@pytest.mark.parametrize(("i", "j"), [(0, 0), (4, 0), (1, 0), (0, 2)])
def test_entry_by_entry(on_both, n, i, j):
    function = """lambda a, b, i, j, n: [(x + y, x - y, x * y, x * 3, 3 * y, x + 3, 3 - x,
        la.add_scaled(x.copy(), 2, y), la.add_scaled(x.copy(), 2, 1), la.multiply(x, y, x))
        for x, y in [(a[i : i + n], b[j : j + n])]][0]"""
    a, b = uniform(2, 204)
    x, y = a[i : i + n], b[j : j + n]
    expected = [x + y, x - y, x * y, x * 3, 3 * y, x + 3, 3 - x, x + 2 * y, x + 2, x * y]
    np.testing.assert_equal(list(on_both(function, a, b, i, j, n)), expected)


@pytest.mark.parametrize("n", [96, 103, 200])
def test_a_long_dot_product(on_both, n):
    x, y = np.round(8 * uniform(2, 204))  # whole numbers, since the two sum in different orders
    function = "lambda x, y, n: [x[i : i + n] @ y[:n] for i in range(5)]"
    assert on_both(function, x, y, n) == [x[i : i + n] @ y[:n] for i in range(5)]


@pytest.mark.parametrize("shape", [(100, 3), (3, 100), (20, 20)])
def test_rows_columns_and_numbers_broadcast(on_both, shape):
    function = """lambda a: (a - a[0], a * a[:, :1], -a, -a.T, la.square(a), a / 3, a.T / -7e-3,
        la.add_scaled(a.copy(), 2, a[0]))"""
    a = uniform(*shape)
    a[0, :3] = 0, -0.0, 1e-36
    expected = a - a[0], a * a[:, :1], -a, -a.T, a * a, a / 3, a.T / np.float32(-7e-3), a + 2 * a[0]
    for got, right in zip(on_both(function, a), expected, strict=True):
        np.testing.assert_equal(got, right)
        assert np.array_equal(np.signbit(got), np.signbit(right))


def test_a_nan_is_found_at_every_place_of_a_long_vector(native_board):
    native_board.exec("""
def refusals(n):
    count = 0
    for i in range(n):
        x = la.ones(n)
        x.data[i] = float("nan")
        try:
            x + x
        except ValueError:
            count += 1
    return count""")
    assert native_board.call("refusals", 107) == 107


@pytest.mark.parametrize(
    ("m", "n"),
    [(n, n) for n in (5, 7, 8, 12, 13, 16, 18)] + [(21, 20), (16, 28), (16, 27), (41, 8)],
)
@pytest.mark.parametrize("kind", ["random", "graded columns"])
def test_rotations_and_reflections(on_both, kind, m, n):
    function = """lambda a, s: (la.svd(a), la.svd(a, method="qr"), la.qr(a), la.eigh(s),
        la.eigh(s, method="jacobi"))"""
    a = matrices.general(kind, m, n)
    (U, S, Vh), *_ = on_both(function, a, matrices.symmetric(kind, n))
    k = len(S)
    assert np.linalg.norm(U[:, :k] * S @ Vh[:k] - a) <= max(m, n) * EPS * np.linalg.norm(a)


@pytest.mark.parametrize("n", [13, 14, 15, 16, 17, 18, 19, 20, 27])
def test_elimination(on_both, n):
    function = """lambda a, s, b: (la.inv(a[::-1]), la.solve(a[::-1], b), la.solve(a, b[:, 1:]),
        la.solve_triangular(a, b, lower=True), la.cholesky(s))"""
    a, b = uniform(n, n) + 8 * np.eye(n), uniform(n, 8)
    s = a @ a.T
    inv, solve = np.linalg.inv, np.linalg.solve
    expected = inv(a[::-1]), solve(a[::-1], b), solve(a, b[:, 1:]), solve(np.tril(a), b)
    for got, right in zip(
        on_both(function, a, s, b), [*expected, np.linalg.cholesky(s)], strict=True
    ):
        assert abs(got - right).max() <= 8 * EPS * abs(right).max()
