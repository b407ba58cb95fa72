"""No Python call can crash the native module or make it write outside its arrays."""

from sanitized import SIGNATURES

HOSTILE = """
import gc, random
from array import array
from linalg32._backend import binding

random.seed(seed)
REFUSALS = (TypeError, ValueError, IndexError, AttributeError, MemoryError, OverflowError)
fences = []

def fenced(shape):
    # Neighbours on the heap, which a write past either end would reach.
    fences.append(bytearray(b"U" * 32))
    a = la.ones(shape)
    a.data[0] = random.choice([1, 4, 0, -1e30, float("nan")])
    fences.append(bytearray(b"U" * 32))
    return a

def resized():
    a = fenced((3, 3))
    a.data[random.choice([2, 9]):] = array("f", [1] * random.choice([0, 40]))
    return a

SHAPES = [(3, 3)] * 6 + [(3,)] * 3 + [(1,), (1, 1), (2, 3), (8, 3), (11, 3), (9, 4), (2,), (4, 4)]
MATRICES = [fenced(shape) for shape in SHAPES]
MATRICES += [la.view(MATRICES[0].data, shape) for shape in ((9,), (3, 3), (1, 9))]
INTEGERS = [None, 0, 0, 1, 1, 2, 3, -1, True, False, 2**30 - 1, -(2**30), 2**40]
STATES = [None, array("i", [1] * 6), array("i", [-7] * 6), array("i", [1] * 5), array("I", [1] * 6)]
ODD = [resized(), resized(), resized(), la.zeros((0, 3)), la.zeros(0), 0.5, float("inf"), 1j, "f"]
ODD += [[1, 2, 3], [[1, 2, 3]] * 3, [[1], 2, None], (3, 3), (2**21, 2**21), (-1,), (), [], {}]
ODD += [b"abcd", bytearray(12), memoryview(b"abc"), la.Matrix, print]
ODD += [array(code, [1, 2, 3]) for code in "bHiqfd"]
ANYTHING = MATRICES + INTEGERS + STATES + ODD

def operand(kind):
    if random.random() < 0.06:
        return random.choice(ANYTHING)
    return random.choice({"i": INTEGERS, "f": [0, 0.5, 3], "s": STATES}.get(kind, MATRICES))

def attempt(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except REFUSALS:
        return None

def assign(a, key, value):
    a[key] = value

statuses = set()
for name, signature in signatures:
    kernel = binding.kernel(name)
    for _ in range(rounds):
        operands = tuple(operand(kind) for kind in signature)
        statuses.add(attempt(kernel, *operands))
        names = ("a", "b", "c")[: random.randrange(4)]
        defaults = (None,) * random.randrange(3) + operands
        extra = [[], [tuple(operand("r") for _ in names)], [operand("r")]][random.randrange(3)]
        bound = attempt(kernel.bind, names, defaults[-len(operands) :], slice, operand("i"), *extra)
        attempt(bound, *operands[: random.randrange(4)], **{random.choice("abz"): operand("i")})
        attempt(bound, *operands[: random.randrange(3)])
    attempt(kernel), attempt(kernel.bind, *(random.choice(ANYTHING) for _ in range(4)))

plans = [la.SVD(3, 3), la.Eigh(3), la.LU(3), la.Cholesky(3), la.QR(3, 3)]
for _ in range(8 * rounds):
    x, y, z = (random.choice(ANYTHING) for _ in range(3))
    a, plan = random.choice(MATRICES + ODD[:5]), random.choice(plans)
    for function in (binding.allocate, binding.kernel, a.load, a.__getitem__, lambda key: a[key]):
        attempt(function, x)
    attempt(binding.wrap, x, y), attempt(binding.fill, x, y), attempt(binding.fill, a, y)
    attempt(assign, a, x, z), attempt(assign, a, (x, y), z), attempt(lambda: (x * a, a @ x, a // x))
    attempt(plan.run, operand("r")), attempt(plan.run, a, sweeps=random.choice([x is y, -1, 0.5]))
    attempt(lambda: plan.solve(operand("r"), random.choice([plan.solve, y, operand("w")])))
plans[0].U.data.extend(array("f", range(200)))
outgrown = attempt(lambda: plans[0].run(la.eye(3)) or "ran")
gc.collect()
"""


def test_wrong_types_lengths_and_overlaps_are_refused(native_board):
    for seed in (1, 2):
        native_board.reset()
        native_board.put("seed", seed)
        native_board.put("rounds", 40)
        native_board.put("signatures", list(SIGNATURES.items()))
        native_board.exec(HOSTILE, timeout=300)
        assert native_board.get("all(fence == b'U' * 32 for fence in fences)")
        assert native_board.get("outgrown") is None
        assert {0, 1, 2, 3, 4, 11, 13} <= set(native_board.get("list(statuses)"))
        assert native_board.get("la.selftest()") is True
