# The board's half of test_entry_points.py.
import gc
import random
import sys
from array import array

import linalg32 as la
from linalg32 import _backend, _hooks
from linalg32._backend import binding
from linalg32._kernels.binding.roles import INTEGER, NUMBER, STATE

REFUSALS = (
    TypeError,
    ZeroDivisionError,
    ValueError,
    IndexError,
    AttributeError,
    MemoryError,
    OverflowError,
)
REFUSALS += (la.LinAlgError, NotImplementedError)
FENCE, RIM = b"U" * 32, -77.0
INTEGERS = [None, 0, 0, 1, 1, 2, 3, -1, -2, 9, True, False, 2**30 - 1, -(2**30), 2**40]
SHAPES = [(3, 3)] * 4 + [(3,)] * 3 + [(1,), (1, 1), (2, 3), (8, 3), (9, 4), (2,), (4, 4)]
fences, rims, outcomes = [], [], [0, 0]
MATRICES, STATES, ODD, ANYTHING, PLANS = [], [], [], [], []
pick = random.choice


class Keys:
    def __getitem__(self, key):
        return key


class Child(la.Matrix):
    pass


def fenced(shape):
    # Neighbours on the heap, which a write past either end would reach.
    fences.append(bytearray(FENCE))
    a = la.ones(shape)
    fences.append(bytearray(FENCE))
    return a


def rimmed(shape):
    # A view with gaps, either way round, amid entries that are not its own.
    rows, columns = (shape + (1,))[:2]
    flipped = pick([False, True])
    if flipped:
        rows, columns = columns, rows
    base = la.full((rows + 2, 2 * columns + 1), RIM)
    view = base[1:-1, 1::2][:: pick([1, -1]), :: pick([1, -1])]
    view[...] = 1
    rims.extend([base[0], base[-1], base[:, ::2]])
    view = view.T if flipped else view
    return view if len(shape) == 2 else view[:, 0]


def some_matrix(shape):
    a = pick([fenced, fenced, rimmed])(shape)
    if a.size:
        a[(0,) * a.ndim] = pick([1, 1, 4, 4, 0, -1e30, float("nan")])
    return a


def resized():
    a = fenced((3, 3))
    view = pick([a, a.T, a[::-1, 1], a[1:]])
    at, extra = pick([(2, 0), (0, 0), (9, 40), (2, 40)])
    a.data[at:] = array("f", [1] * extra)
    return view


def prepare(seed):
    random.seed(seed)
    MATRICES.extend(map(some_matrix, SHAPES))
    shared = fenced((3, 3))
    MATRICES.extend(la.view(shared.data, shape) for shape in ((9,), (3, 3), (1, 9)))
    MATRICES.extend([shared.T, shared[::-1], shared[:, 1], shared[1], Child(shared)])
    STATES.extend([None, array("i", [1] * 7), array("i", [-7] * 7), array("i", [1] * 5)])
    STATES.append(array("I", [1] * 7))
    ODD.extend([resized() for _ in range(4)] + [la.zeros((0, 3)), la.zeros(0), shared[3:, ::-1]])
    ODD.extend([0.5, float("inf"), 1j, "f", "svd", [1, 2, 3], [[1, 2, 3]] * 3, [[1], 2, None]])
    ODD.extend([(3, 3), (2**21, 2**21), (65536, 65536), (-1,), (), [], {}, ..., Child, int, array])
    ODD.extend([b"abcd", bytearray(12), memoryview(b"abc"), la.Matrix, print])
    ODD.extend(array(code, [1, 2, 3]) for code in "bHiqfd")
    ANYTHING.extend(MATRICES + INTEGERS + STATES + ODD)


def harm():
    found = [bytes(fence) for fence in fences if fence != FENCE]
    return found + [rim.tolist() for rim in rims if any(x != RIM for x in rim.copy().data)]


def forget():
    for held in (fences, rims, MATRICES, ODD, ANYTHING, PLANS):
        held.clear()
    gc.collect()


def attempt(function, *arguments, **keywords):
    try:
        result = function(*arguments, **keywords)
    except REFUSALS:
        outcomes[1] += 1
        return None
    outcomes[0] += 1
    return result


def operand(role, shape):
    if random.random() < 0.08:
        return pick(ANYTHING + ODD[:7] * 3)
    if role == INTEGER:
        return pick([shape, shape, pick(INTEGERS)])
    if role in (NUMBER, STATE):
        return pick([0, 0.5, 1, 3] if role == NUMBER else STATES)
    if random.random() < 0.15:
        return pick(MATRICES)
    return some_matrix(shape) if shape else None if shape is None else 0.5


def some(choices, most):
    return tuple(pick(choices) for _ in range(random.randrange(most + 1)))


def try_bind(kernel, roles, operands):
    count = random.randrange(min(4, len(roles) + 1))
    names, slots = ("a", "b", "c")[:count], pick([tuple(range(count)), some(range(len(roles)), 3)])
    results = pick([(), (1,), some(range(-1, len(roles) + 1), 3)])
    buffers = pick([(), (), some(MATRICES, count), some(ANYTHING, count)])
    parts = [("f", names, slots, None, None), names, slots, operands, results, pick(INTEGERS)]
    parts += [pick([None, lambda *a, **k: None]), buffers]
    if random.random() < 0.2:
        parts[random.randrange(1, 6)] = pick(ANYTHING)
    bound = attempt(kernel.bind, *parts)
    for _ in range(2):  # a plan's second call takes a shorter way
        attempt(bound, *operands[:count])
    attempt(bound, *some(MATRICES, count), **{pick("abz"): pick(INTEGERS)})
    attempt(bound, *some(ANYTHING, 3))


def try_kernel(pack, name, roles, shapes, rounds):
    kernel, statuses = _backend.kernel(pack, name), set()
    kept = len(fences), len(rims)
    for i in range(rounds):
        operands = tuple(operand(*pair) for pair in zip(roles, shapes[i % len(shapes)]))
        statuses.add(attempt(kernel, *operands))
        try_bind(kernel, roles, operands)
        new = rims[kept[1] :]
        assert all(fence == FENCE for fence in fences), name
        assert all(la.min(rim) == RIM == la.max(rim) for rim in new if rim.size), name
        del fences[kept[0] :], rims[kept[1] :]
    attempt(kernel), attempt(kernel.bind, *some(ANYTHING, 9))
    return list(statuses)


def subject():
    return pick(MATRICES + ODD[:7])


def try_functions():
    x, y, a = pick(ANYTHING), pick(ANYTHING), subject()
    for function in (binding.allocate, binding.kernel, binding.copy, binding.diagonal, la.Matrix):
        attempt(function, x)
    for function in (binding.wrap, binding.fill, binding.shares_memory, binding.allocate):
        attempt(function, x, y), attempt(function, a, y)
    attempt(a.load, x), attempt(a.copy), attempt(a.reshape, x), attempt(a.reshape, x, y)
    attempt(assign, attempt(a.reshape, pick(INTEGERS), -1), ..., 2)
    attempt(getattr, a, pick("T shape data ndim size base dtype _layout _plain nothing".split()))


def assign(a, key, value):
    a[key] = value


def key():
    part = Keys()[pick(INTEGERS) : pick(INTEGERS) : pick(INTEGERS)]
    return pick([part, part, part, pick(INTEGERS), ..., pick(ANYTHING)])


def try_indexing():
    a = subject()
    for _ in range(3):
        chosen = pick([key(), (key(), key()), (key(), key()), (key(), key(), key())])
        attempt(assign, a, chosen, pick([2, 2, subject(), pick(ANYTHING)]))
        found = attempt(lambda a, chosen: a[chosen], a, chosen)
        a = found if isinstance(found, la.Matrix) else a
    attempt(list, a), attempt(assign, attempt(binding.diagonal, a), ..., 3)


def try_operators():
    scope = {"a": subject(), "x": pick([subject(), pick(ANYTHING)])}
    sign = pick("+ - * / @ ** % // & | ^ <<".split())
    compare = pick("< <= == != > >= in".split())
    for text in ("a %s x" % sign, "x %s a" % sign, "a %s= x" % sign, "x %s a" % compare):
        attempt(exec, text, scope)
    for function in (abs, len, bool, float, int, repr, hash, lambda a: -a, lambda a: (+a, ~a)):
        attempt(function, scope["a"])


def try_plans():
    if not PLANS:
        PLANS.extend([la.SVD(3, 3), la.Eigh(3), la.LU(3), la.Cholesky(3), la.QR(3, 3)])
    plan = pick(PLANS)
    attempt(plan.run, subject()), attempt(plan.run, pick(ANYTHING))
    attempt(plan.run, subject(), sweeps=pick([True, False, -1, 0.5]))
    attempt(lambda: plan.solve(subject(), pick([plan.solve, pick(ANYTHING), subject()])))


def try_packs():
    for pack, name in (("svd", "svd"), ("arrange", "sort"), ("align", "wahba")):
        _backend.kernel(pack, name)
        find = sys.modules["linalg32._native_" + pack].kernel
        other = pick(ANYTHING + [type(find), type(iter(MATRICES[0])), memoryview, str, bytearray])
        assert attempt(find, other, name) is None or other is la.Matrix
        attempt(find, la.Matrix, pick(ANYTHING + ["", name + " a", name + "\0"]))


class Liar:
    # Hooks that answer with anything at all.
    def __getattr__(self, name):
        return lambda *arguments: pick(ANYTHING)


def try_connect():
    errors = tuple(ValueError() for _ in range(30))
    hooks, methods = pick([Liar(), pick(ANYTHING)]), pick([Liar(), Keys, pick(ODD[7:])])
    attempt(binding.connect, hooks, methods, pick([errors, (), pick(ANYTHING)]))
    try:
        a, x = subject(), pick(ANYTHING)
        for call in (lambda: a + x, lambda: a**x, lambda: a[x], lambda: a.sum, lambda: repr(a)):
            attempt(call)
        attempt(binding.allocate, x), attempt(binding.copy, x), attempt(lambda: a.reshape(x))
    finally:
        binding.connect(_hooks, _hooks.Methods, errors)
