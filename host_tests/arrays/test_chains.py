"""Random chains of views, assignments and functions leave every matrix as numpy does."""

import numpy as np
from against_numpy import for_board
from hypothesis import given, settings
from hypothesis import strategies as st

# Entries stay small multiples of 1/64, so float32 is exact and each comparison can be too.
START = """
x0 = np.arange(-10.0, 10).reshape(4, 5).copy()
x1 = (np.arange(16.0) * 7 % 16 - 5).reshape(4, 4).copy()
x2 = np.arange(6.0) - 2
"""
VIEWS = ["{}.T", "np.flip({})", "{}.transpose()", "{}[...]"]
FUNCTIONS = """-{} abs({}) np.sign({}) np.floor({}/2) np.sort({}) np.cumsum({},0) np.roll({},1,-1)
    {}.flatten() {}.copy() np.clip({},-3,4) np.sum({},0,keepdims=True) np.max({},-1,keepdims=True)
    np.tril({}) {0}[{0}>0] np.vstack(({0},{0})) np.diff({}) {}[[0,-1]]""".split()  # noqa: SIM905
PAIRS = """{}+{} {}-{} {}*{} np.maximum({},{}) np.where({0}>{1},{0},-{1}) ({}<={})*2.0
    {}@{}""".split()  # noqa: SIM905
UPDATES = """{0}[...] = {1};{0} += {1};{0} -= {1};{0} *= {1};np.add({1}, {0}, out={0});\
np.minimum({1}, 2, out={0});np.negative({1}, out={0});{0}[{0} > {1}] = 3;{0} /= 2""".split(";")  # noqa: SIM905


def index_for(draw, size):
    if size and draw(st.integers(0, 4)) == 0:
        return str(draw(st.integers(-size, size - 1)))
    start, stop = (draw(st.sampled_from(["", "", "", *range(-size - 1, size + 2)])) for _ in "ab")
    return f"{start}:{stop}:{draw(st.sampled_from(['', '', -1, 2, -2, 3]))}"


def view_of(draw, name, value):
    if draw(st.integers(0, 3)) == 0:
        return draw(st.sampled_from(VIEWS + [f"{{}}.reshape({n}, -1)" for n in (1, 2)])).format(
            name
        )
    keys = [index_for(draw, size) for size in value.shape]
    if value.ndim == 1 and draw(st.booleans()):
        keys.insert(draw(st.integers(0, 1)), "None")
    return f"{name}[{', '.join(keys)}]"


def lines_for(draw, scope, new):
    names = [name for name in scope if name[0] == "x"]
    name = draw(st.sampled_from(names))
    kind = draw(st.sampled_from(["view", "view", "function", "pair", "update", "update", "shift"]))
    if kind == "view":
        return f"{new} = {view_of(draw, name, scope[name])}"
    if kind == "function":
        return f"{new} = {draw(st.sampled_from(FUNCTIONS)).format(name)}"
    fitting = [other for other in names if _broadcasts(scope[other], scope[name])]
    other = draw(st.sampled_from([f"np.flip({name})", f"{name}[:1]", f"{name}.T", *fitting]))
    if kind == "pair":
        return f"{new} = {draw(st.sampled_from(PAIRS)).format(name, other)}"
    update = draw(st.sampled_from(UPDATES))
    if kind == "update":
        return update.format(name, other)
    ahead, behind = draw(st.permutations(["1:", ":-1"]))
    return f"{new} = {name}[..., {ahead}]\n" + update.format(new, f"{name}[..., {behind}]")


def _broadcasts(a, to):
    return all(m in (1, n) for m, n in zip(a.shape[::-1], to.shape[::-1], strict=False))


def run(lines):
    scope = {"np": np}
    exec(START, scope)
    for line in lines:
        exec(line, scope)
        for name, value in scope.items():
            # numpy may lay a result out by columns, and a later reshape would then differ.
            if name[0] == "x" and value.base is None and not value.flags.c_contiguous:
                assert line.startswith(name + " = ")
                scope[name] = np.ascontiguousarray(value)
    return scope


def is_sound(value):
    is_exact = np.all(value * 64 % 1 == 0) and np.all(abs(value) < 64)
    return isinstance(value, np.ndarray) and value.ndim in (1, 2) and value.size <= 50 and is_exact


@st.composite
def chains(draw):
    """Lines that numpy takes, and the matrices that they leave."""
    lines, scope = [], run([])
    for step in range(draw(st.integers(6, 14))):
        line = lines_for(draw, scope, f"x{step + 3}")
        try:
            after = run([*lines, line])
        except ValueError, IndexError:
            continue
        values = [value for name, value in after.items() if name[0] == "x"]
        has_empty_product = "@" in line and not all(value.size for value in values)
        if all(map(is_sound, values)) and not has_empty_product:
            lines, scope = [*lines, line], after
    return lines, {name: value for name, value in scope.items() if name[0] == "x"}


def check(board, chain):
    lines, expected = chain
    code = START + for_board(board, "\n".join(lines))
    board.exec("from linalg32 import numpy as np" + code)
    for name, got in zip(expected, board.get(",".join(expected)), strict=True):
        assert got.shape == expected[name].shape, name + code
        np.testing.assert_array_equal(got, expected[name], name + code)


@settings(max_examples=100)
@given(chain=chains())
def test_chains_on_x64(unix_board, chain):
    check(unix_board, chain)


@settings(max_examples=12)
@given(chain=chains())
def test_chains(board, chain):
    check(board, chain)
