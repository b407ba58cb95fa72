"""Matrix and its arithmetic do what numpy's arrays do."""

import array

import numpy as np
import pytest
from checks import assert_close, raises
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import basic_indices

import matrices
from linalg32_host.install.library import X64

SHAPES = {"a": (4, 5), "b": (4, 5), "c": (5, 3), "s": (4, 4), "column": (4, 1), "row": (1, 5)}
SHAPES |= {"v": (5,), "w": (5,), "u": (4,), "p": (3,), "q": (3,)}
VALUES = {name: matrices.uniform(matrices.seeded(name), *shape) for name, shape in SHAPES.items()}


class Numpy:
    """numpy and numpy.linalg under one name, as linalg32 has them."""

    def __getattr__(self, name):
        return getattr(np if hasattr(np, name) else np.linalg, name)


def compare(board, statements, result):
    """Run each on the board and on numpy, from the same values."""
    board.put("values", VALUES)
    for statement in statements:
        scope = {"la": Numpy(), **{name: value.copy() for name, value in VALUES.items()}}
        board.exec("for name in values: globals()[name] = values[name].copy()\n" + statement)
        exec(statement, scope)
        expected = eval(result, scope)
        for got, wanted in zip(board.get(result), expected, strict=True):
            try:
                assert_close(got, wanted, 1e-6)
            except AssertionError as error:
                error.add_note(statement)
                raise


EXPRESSIONS = {
    "operators": "a + b; a - b; a * b; a / b; -a; a @ c; a @ v; u @ a; v @ w; a.T; v.T; row.T",
    "numbers": "a + 2; 2 + a; a - 2.5; 2.5 - a; a * 3; 0.5 * a; a / 4; 4 / a; a * True; v * 0",
    "broadcasting": "a + v; v - a; a * column; column / a; column + row; column * v; row + v",
    "lists": "a + v.tolist(); a @ c.tolist(); u.tolist() @ a; a.tolist() - b; tuple(v) / w",
    "functions": "la.add(a, b); la.subtract(a, 1); la.multiply(2, a); la.divide(a, v);"
    "la.matmul(a, c); la.transpose(a); la.dot(v, w); la.dot(a, c); la.dot(2, v); la.outer(u, v);"
    "la.cross(p, q); la.trace(s); la.trace(a)",
    "constructors": "la.zeros(3); la.zeros((2, 3)); la.zeros([2, 3]); la.ones((2, 3)); la.eye(3);"
    "la.eye(2, 4); la.eye(4, 2); la.diag(v); la.diag(a); la.diag(c); la.diag([1, 2])",
    "norms": "la.norm(a); la.norm(v); la.norm(a, 'fro'); la.norm(a, 1); la.norm(a, 2);"
    "la.norm(a, -2); la.norm(a, 'nuc'); la.norm(a, float('inf')); la.norm(v, 1); la.norm(v, 2);"
    "la.norm(v, float('inf')); la.norm(a, axis=0); la.norm(a, 1, -1); la.norm(a * 1e30);"
    "la.norm(v * 1e-30)",
    "sequence": "len(a); len(v); a.shape; a.ndim; a.size; list(v); [x[1] for x in a]; a.tolist();"
    "v.tolist(); a.copy(); a.reshape(2, 10); a.reshape((-1, 4)); a.reshape(-1); sum(v); max(v)",
    "indexing": "a[1, 2]; a[-1, -2]; a[2]; a[2][3]; v[-1]; a[1:3]; a[:, 1]; a[1, ::2]; v[::-1];"
    "a[::-2, 3:0:-1]; a[2:99, -99:2]; a[3:1]; a[:, 5:]; a[3:1].T; a[1:2, 1:2]",
}
STATEMENTS = {
    "in place": "a += b; a -= v; a *= column; a /= 2; a += a; a *= a; a += [1, 2, 3, 4, 5]",
    "out": "la.add(a, b, a); la.subtract(b, a, out=a); la.multiply(column, v, out=a);"
    "la.matmul(s, b, out=a); la.matmul(u, b, out=v); la.outer(u, v, out=a); la.dot(s, b, out=a)",
    "assignment": "a[1, 2] = 7; a[-1] = v; a[:, 0] = u; a[:] = 0; a[1:3] = v; a[:, ::2] = column;"
    "a[0] = [1, 2, 3, 4, 5]; a[::-1] = a; v[1:] = v[:-1]; a[2, 3] += 1;"
    "a[:2, :2] = [[1, 2], [3, 4]]; a[3:1] = 1; a.reshape(-1)[7] = 9",
}


def listed(text):
    return [part.strip() for part in text.split(";")]


@pytest.mark.parametrize("group", EXPRESSIONS)
def test_expressions_give_numpys_result_and_change_nothing(board, group):
    compare(board, [f"result = {text}" for text in listed(EXPRESSIONS[group])], "result, a, v")


@pytest.mark.parametrize("group", STATEMENTS)
def test_statements_change_what_numpy_changes(board, group):
    # MicroPython for x64 is built without __imul__ and __itruediv__ for classes in Python.
    rebinds = board.backend == "python" and board.firmware.architecture == X64
    statements = [
        f"{text}\nalias = a" if rebinds and text[2:4] in ("*=", "/=") else f"alias = a\n{text}"
        for text in listed(STATEMENTS[group])
    ]
    compare(board, statements, "alias, a, b, v")


@settings(max_examples=80)
@given(key=basic_indices((4, 5), allow_ellipsis=False), value=st.integers(-9, 9))
def test_drawn_indices(board, key, value):
    if key == ():
        return
    parts = key if isinstance(key, tuple) else (key,)
    text = ",".join(
        f"{part.start}:{part.stop}:{part.step}" if isinstance(part, slice) else str(part)
        for part in parts
    )
    a = VALUES["a"].copy()
    board.put("a", a)
    assert_close(board.get(f"a[{text}]"), a[key], 0)
    board.exec(f"a[{text}] = {value}")
    a[key] = value
    assert_close(board.get("a"), a, 0)


def test_copies_are_apart_and_views_share(board):
    board.exec(
        "from array import array\n"
        "buffer = array('f', [1, 2, 3, 4]); a = la.view(buffer, (2, 2))\n"
        "for other in a[0].copy(), a.copy(), la.matrix(a), la.matrix(buffer): other[:] = 9\n"
        "buffer[0] = 5; a[1, 1] = 6"
    )
    assert board.get("a.data is buffer, a.tolist()") == (True, [[5, 2], [3, 6]])
    board.exec("a[0][0] = 7; a[:][1, 1] = 8; a.T[0, 1] = 9")
    assert board.get("list(buffer)") == [7, 2, 9, 8]


@pytest.mark.parametrize("code", "bBhHiIlLqQfd")
def test_arrays_are_copied_by_value(board, code):
    ends = [-1.5, 2.0**100] if code in "fd" else [-100, 100] if code.islower() else [0, 200]
    if code in "hHiIqQ":
        ends = [int(np.iinfo(code).min), int(np.iinfo(code).max)]
    values = array.array(code, [*ends, 1, 7])
    expected = np.array(values.tolist(), np.float32)
    board.put("values", values)
    assert_close(board.get("la.matrix(values)"), expected, 0)
    assert_close(board.get("la.matrix(values, (2, 2))"), expected.reshape(2, 2), 0)
    assert_close(board.get("la.matrix([values, values])"), [expected, expected], 0)
    assert_close(board.get("la.zeros(4).load(values)"), expected, 0)
    assert_close(board.get("la.matrix(memoryview(values)[1:3])"), expected[1:3], 0)


def test_other_sources(board):
    board.exec("class Foreign:\n def tolist(self): return [[1, 2], [3, 4]]")
    sources = ["((1, 2), [3.0, 4])", "[[True, 2], (3, 4)]", "[la.matrix([1, 2]), [3, 4]]"]
    sources += ["Foreign()", "[range(1, 3), range(3, 5)]"]
    for source in sources:
        for use in ("la.matrix(%s)", "la.Matrix(%s)", "la.zeros((2, 2)).load(%s)"):
            assert_close(board.get(use % source), [[1, 2], [3, 4]], 0)
    assert_close(board.get("la.matrix([1 << 40, -(1 << 100)])"), [2.0**40, -(2.0**100)], 0)
    assert_close(board.get("la.matrix(range(6), (-1, 2))"), np.arange(6).reshape(3, 2), 0)


def test_a_refused_load_changes_nothing(board):
    board.exec("a = la.ones((2, 2))")
    for values, kind in [("[[5, 6], [7]]", "ValueError"), ("[[5, 6], [7, '8']]", "TypeError")]:
        with raises(kind):
            board.exec(f"a.load({values})")
        assert_close(board.get("a"), np.ones((2, 2)), 0)


@pytest.mark.parametrize("flip_a", [False, True])
@pytest.mark.parametrize("flip_b", [False, True])
def test_matmul_transposes_either_side(board, flip_a, flip_b):
    for m, k, n in [(1, 1, 1), (3, 3, 3), (2, 7, 5), (9, 4, 1), (1, 6, 11), (13, 17, 10)]:
        a, b = matrices.general("random", m, k), matrices.general("random", k, n, 1)
        operands = (a.T if flip_a else a, b.T if flip_b else b, np.full((m, n), np.nan))
        got = board.call("la.matmul", *operands, transpose_a=flip_a, transpose_b=flip_b)
        assert_close(got, a @ b, 1e-6)


def test_add_scaled_and_copy_block(board):
    a, b = VALUES["a"], VALUES["b"]
    assert_close(board.call("la.add_scaled", a, -2.5, b), a - 2.5 * b, 1e-6)
    expected = a.copy()
    expected[1:3, 2:5] = b[:2, :3]
    assert_close(board.call("la.copy_block", b[:2, :3], a, row=1, col=2), expected, 0)


def test_allclose(board):
    cases = [([1, 2], [1, 2.00001]), ([1, 2], [1, 2.0001]), ([0], [1e-9]), ([0], [1e-7])]
    cases += [([3e38], [-3e38]), ([[1, 1]], 1), ([1.0], [1.05], 0.1), ([0], [0.05], 0, 0.1)]
    assert [board.call("la.allclose", *case) for case in cases] == [np.allclose(*c) for c in cases]


def test_repr_aligns_and_elides(board):
    assert board.get("repr(la.matrix([1, -2.5]))") == "Matrix([1, -2.5])"
    assert board.exec("print(la.matrix([[1, -20.5], [300, 4]]))").splitlines() == [
        "Matrix([[  1, -20.5],",
        "        [300,     4]])",
    ]
    lines = board.get("repr(la.matrix(range(1200), (40, 30)))").splitlines()
    assert len(lines) == 7 and len({len(line) for line in lines[:-1]}) == 1
    assert lines[-1].endswith("1172, ..., 1197, 1198, 1199]], shape=(40, 30))")
