"""The modules written for the virtual board agree with CPython's, or with stock MicroPython's."""

import ast
import binascii
import hashlib
import json
import math
import subprocess

import numpy as np
import pytest

SAMPLES = [np.random.default_rng(n).bytes(n) for n in (0, 1, 2, 3, 55, 56, 64, 200)]


def results(bare, code):
    return [ast.literal_eval(line) for line in bare.exec(code).splitlines()]


def test_encodings_and_checksums(bare):
    bare.exec("from binascii import *\nfrom hashlib import sha256")
    for data in SAMPLES:
        code = f"""d = {data!r}
h = sha256(d[:7]); h.update(d[7:])
print((b2a_base64(d), a2b_base64(b2a_base64(d)), unhexlify(hexlify(d)), crc32(d, 5), h.digest()))"""
        digest = hashlib.sha256(data).digest()
        expected = (binascii.b2a_base64(data), data, data, binascii.crc32(data, 5), digest)
        assert results(bare, code) == [expected]


def test_json(bare):
    value = {"a": [1, -2.5, 1e3, None, True, False, [], {}], 'é"\n': {"b": 2**40}}
    text = json.dumps(value, indent=1)
    assert json.loads(bare.exec(f"import json\nprint(json.dumps(json.loads({text!r})))")) == value
    for bad in ("", "[1", '"a', "{1}", "1 2", "nul"):
        assert bare.exec(f"try: json.loads({bad!r})\nexcept ValueError: print('no')") == "no\n"


def test_a_seed_gives_stock_micropythons_integers(bare, unix_micropython):
    code = """from random import *
seed(7)
for _ in range(20):
 print(getrandbits(32), randint(-5, 5), randrange(64), randrange(9, 0, -2), choice('abc'))"""
    assert bare.exec(code) == subprocess.check_output([unix_micropython, "-c", code], text=True)


def test_random_floats_are_uniform(bare):
    code = "from random import *\nprint([uniform(2, 4) for _ in range(1000)])"
    counts, _ = np.histogram(results(bare, code)[0], bins=4, range=(2, 4))
    assert counts.sum() == 1000 and counts.min() > 200


def converted(bare, values, source, target):
    code = f"""from array import array
numbers = list(array({source!r}, bytes.fromhex({values.tobytes().hex()!r})))
print(repr(bytes(array({target!r}, numbers))))"""
    return np.frombuffer(results(bare, code)[0], target)


def test_floats_widen_exactly(bare):
    bits = np.random.default_rng(1).integers(0, 2**32, 300, np.uint32)
    values = np.concatenate([bits, bits[:50] >> 9, [0, 1, 2**31, 255 << 23]]).astype("u4").view("f")
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(converted(bare, values, "f", "d"), values.astype("d"))


def test_doubles_round_to_nearest_even(bare):
    rng = np.random.default_rng(2)
    ties = [1 + 2.0**-24, 1 + 3 * 2.0**-24, 1 + 2.0**-24 + 2.0**-52, 2 - 2.0**-24]
    edges = [2.0**-150, 2.0**-150 * 1.001, 3 * 2.0**-150, 2.0**-151, 2.0**-126 * (1 - 2.0**-25)]
    edges += [2.0**128 * (1 - 2.0**-25), 3.4028235e38, 1e300, -1e-300, -math.inf, math.nan]
    scattered = rng.uniform(-2, 2, 500) * 2.0 ** rng.integers(-155, 130, 500)
    values = np.concatenate([ties, edges, scattered])
    with np.errstate(over="ignore"):
        np.testing.assert_array_equal(converted(bare, values, "d", "f"), values.astype("f"))


def test_math_functions(bare):
    names = "sqrt exp expm1 log log2 log10 sin cos tan atan sinh tanh asinh erf erfc gamma lgamma"
    for name in names.split():
        points = [0.125, 0.75, 3.5]
        code = f"import math\nprint([math.{name}(x) for x in {points}])"
        expected = [getattr(math, name)(x) for x in points]
        assert results(bare, code)[0] == pytest.approx(expected, rel=2e-6), name
    assert results(bare, "print(math.isclose(1, 1.001, rel_tol=0.01))") == [True]
