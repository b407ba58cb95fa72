"""The C elementary functions, compiled for the host under UBSan, against numpy in float64."""

import ctypes

import numpy as np
import pytest

from linalg32_host.build.mpy import C_FLAGS
from linalg32_host.build.native import SOURCES, write_headers
from linalg32_host.build.system import run_tool

UNARY = {
    "exponential": np.exp,
    "hyperbolic_tangent": np.tanh,
    "logarithm": np.log,
    "logarithm_2": np.log2,
    "logarithm_10": np.log10,
    "sine": np.sin,
    "cosine": np.cos,
    "tangent": np.tan,
    "arc_sine": np.arcsin,
    "arc_cosine": np.arccos,
    "arc_tangent": np.arctan,
}
BINARY = {
    "arc_tangent_2": np.arctan2,
    "hypotenuse": np.hypot,
    "power": np.power,
    "floor_remainder": np.remainder,
    "floor_quotient": np.floor_divide,
}
LOOP = """void each_{name}(int n, float *out, const float *x, const float *y) {{
    for (int i = 0; i < n; i++) out[i] = {name}({arguments});
}}
"""
SAMPLES = 200_000
LARGEST = float(np.finfo(np.float32).max)
EDGES = [0, 2.0**-149, 2.0**-126, 0.5, 0.5**0.5, 1, 1.5, 2, 3, 10, 16, 128, 2**17, 2**23, 2**24]
EDGES += [np.log(LARGEST), 126 * np.log(2), 150 * np.log(2), 2.0**31, 2.0**127, LARGEST]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.fixture(scope="module")
def evaluate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elementary")
    loops = [LOOP.format(name=name, arguments="x[i]") for name in UNARY]
    loops += [LOOP.format(name=name, arguments="x[i], y[i]") for name in BINARY]
    (folder / "loops.c").write_text('#include "functions.h"\n' + "".join(loops))
    scalar, elementary = SOURCES / "loops" / "scalar.c", SOURCES / "elementary"
    flags = ["-mfma", "-shared", "-fpic", "-Wl,-Bsymbolic"]
    flags += ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
    flags += [*write_headers(folder), f"-I{elementary}"]
    names = "exponential.c", "circular.c", "inverse_circular.c", "division.c"
    sources = [folder / "loops.c", scalar, *(elementary / name for name in names)]
    run_tool("gcc", *C_FLAGS, *flags, *sources, "-o", folder / "elementary.so")
    library = ctypes.CDLL(str(folder / "elementary.so"))

    def call(name, *arguments):
        arrays = [np.array(a, np.float32).ravel() for a in np.broadcast_arrays(*arguments)]
        out = np.empty_like(arrays[0])
        library[f"each_{name}"](out.size, out.ctypes, arrays[0].ctypes, arrays[-1].ctypes)
        return out

    return call


def any_floats(rng, count=SAMPLES):
    """Evenly over the binades, subnormal numbers included."""
    return np.float32(rng.choice([-1, 1], count) * np.exp2(rng.uniform(-150, 127.999, count)))


def around(values):
    """The values, two neighbours on each side, and their negatives."""
    bits = np.float32(values).view(np.int32)[:, None] + np.arange(-2, 3, dtype=np.int32)
    near = bits.ravel().view(np.float32)
    near = near[np.isfinite(near)]
    return np.concatenate([near, -near])


def nearest_to_right_angles():
    """In each binade, the floats closest to multiples of pi / 2, by continued fractions."""
    one, pi = 1 << 400, 0
    for k in range(100):  # Machin's formula
        pi += (
            (-1) ** k
            * (16 * one // 5 ** (2 * k + 1) - 4 * one // 239 ** (2 * k + 1))
            // (2 * k + 1)
        )
    for exponent in range(-23, 105):
        a, b = pi, (one << 24 + exponent >> 23) % pi
        before, significand = 0, 1
        while significand < 2**24:
            yield significand * 2.0**exponent
            a, b, before, significand = b, a % b, significand, a // b * significand + before


def ulps(evaluate, name, *arguments):
    """The errors. NaNs and signs must agree, and infinity counts as the float after the largest."""
    arguments = [np.float32(a) for a in arguments]
    got = evaluate(name, *arguments).astype(float)
    want = (UNARY | BINARY)[name](*(a.astype(float) for a in arguments))
    assert np.array_equal(np.isnan(got), np.isnan(want))
    got, want = (np.clip(a[~np.isnan(a)], -(2.0**128), 2.0**128) for a in (got, want))
    assert np.array_equal(np.signbit(got), np.signbit(want))
    assert not got[want == 0].any()
    assert np.array_equal(got[abs(want) == 2.0**128], want[abs(want) == 2.0**128])
    exponents = np.frexp(np.clip(abs(want), 2.0**-126, LARGEST))[1]
    return abs(got - want) / np.exp2(exponents - 24)


def pairs(rng, count=SAMPLES):
    x = any_floats(rng, count)
    yield x, any_floats(rng, count)
    yield x, np.clip(x * rng.uniform(-3, 3, count), -LARGEST, LARGEST)
    yield rng.uniform(-10, 10, (2, count))
    yield rng.uniform(-10, 10, count), rng.integers(-40, 40, count)
    yield [grid.ravel() for grid in np.meshgrid(around(EDGES), around(EDGES))]
    # Powers that span the whole range of results, which magnifies the logarithm's error.
    for base in abs(x), rng.uniform(0.5, 2, count), rng.uniform(0.9999, 1.0001, count):
        base = np.float32(base[(np.float32(base) != 1) & (base != 0)])
        yield base, rng.uniform(-152, 130, base.size) / np.log2(base)


@pytest.mark.parametrize("name", UNARY)
def test_functions_of_one_number(evaluate, name):
    rng = np.random.default_rng(1)
    samples = [any_floats(rng), around(EDGES), around(np.exp2(np.arange(-149, 128)))]
    samples += [rng.uniform(-limit, limit, SAMPLES) for limit in (1, 4, 110, 2**18)]
    assert ulps(evaluate, name, np.concatenate(samples)).max() <= 4


@pytest.mark.parametrize("name", ["sine", "cosine", "tangent"])
def test_angles_near_multiples_of_a_right_angle(evaluate, name):
    angles = [*nearest_to_right_angles(), *np.arange(100_000) * np.pi / 2]
    assert abs(np.cos(angles[:-100_000])).min() < 2e-9
    assert ulps(evaluate, name, around(angles)).max() <= 4


@pytest.mark.parametrize("name", BINARY)
def test_functions_of_two_numbers(evaluate, name):
    for x, y in pairs(np.random.default_rng(2)):
        assert ulps(evaluate, name, x, y).max() <= 4


def test_exact_logarithms(evaluate):
    twos, tens = np.arange(-149, 128), np.arange(-37, 39)
    assert np.array_equal(evaluate("logarithm_2", 2.0**twos), twos)
    assert np.array_equal(evaluate("logarithm_10", 10.0**tens), tens)


def test_powers_that_a_float_can_hold_are_exact(evaluate):
    x, y = (a.ravel() for a in np.meshgrid(np.arange(-4096, 4097) / 8, np.arange(-24, 25)))
    held = np.float32(x**y) == x**y
    assert np.array_equal(evaluate("power", x[held], y[held]), (x**y)[held])
    twos, roots = np.arange(-149, 128), np.arange(4097)
    assert np.array_equal(evaluate("power", 2, twos), 2.0**twos)
    assert np.array_equal(evaluate("power", roots**2, 0.5), roots)
    x = np.concatenate([any_floats(np.random.default_rng(3)), around(EDGES)])
    assert np.array_equal(evaluate("power", x, 1), x)
    assert (evaluate("power", x, 0) == 1).all()


def test_remainders_and_small_quotients_are_exact(evaluate):
    for pair in pairs(np.random.default_rng(4), SAMPLES // 10):
        x, y = np.float32(pair)
        assert np.array_equal(evaluate("floor_remainder", x, y), x % y, equal_nan=True)
        quotient = x.astype(float) // y
        small = abs(quotient) <= 2**24
        assert np.array_equal(evaluate("floor_quotient", x, y)[small], quotient[small])
