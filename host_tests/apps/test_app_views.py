"""Views work as input and as `out`, no input is changed, and every result owns its storage."""

import numpy as np
import pytest
from app_helpers import assert_allocates_nothing, raises, using

EXTRAS = {
    "cplx": "from linalg32 import cplx\n",
    "large": "from linalg32 import large\n",
    "align": "from linalg32 import align\n",
    "pca": "from linalg32.pca import PCA\n",
}
SETUP = """
def with_gaps(a):
    room = la.full((2 * a.shape[-1], 2 * len(a)), 99)
    view = room[::2, ::-2].T if a.ndim == 2 else room[::-2, 1]
    view[:] = a
    return view

def dense_view(a):
    return a.copy()[:]

def fed(model, *columns):
    model.add(*columns)
    return model

def matrices(result):
    if isinstance(result, tuple):
        return [a for part in result for a in matrices(part)]
    return [result] if isinstance(result, la.Matrix) else []

P = la.array([[i * 7 % 11, i * i % 13, i % 3] for i in range(8)])
Q, x, y = P[:, ::-1] * [1, 1, -1], la.array(range(8)), la.array([3, 1, 4, 1, 5, 9, 2, 60])
half = la.array([(2, 3, 6), (3, -6, 2), (-6, 2, 3), (7, 0, 0), (0, 7, 0), (0, 0, 7)])
sphere = la.vstack([half, -half]) * [5, 4, 5] + 90
S, K = P.T @ P, P[:3] - P[:3].T
bands, graded = la.array([[0, -1, -1, -1], [2, 3, 2, 4]]), la.array([[0, 1, 1], [1e6, 1e3, 1]])
c = Calibration((1, 2, 3), S)
"""


def prepare(board, code):
    """Only what the code uses: the Python backend has no room for every module at once."""
    using(board, "fit").exec("".join(text for name, text in EXTRAS.items() if name in code) + SETUP)
    if "pca." in code:
        board.exec("pca = PCA(3, 2).fit(P)")
    return board


# Each v(...) is run as it is, and as two kinds of view.
CALLS = [
    "fed(LeastSquares(3), v(P), v(y), v(x)).solve()",
    "fed(LeastSquares(3, 0.9), v(P), v(y)).solve()",
    "polyfit(v(x), v(y), 2, v(y))(v(P)), polyfit(v(x + 1000), v(y), 1)(v(x + 1000))",
    "Polynomial(v(y)).chebyshev, Polynomial(v(y)).coef",
    "fed(Ellipsoid(), v(sphere)).solve().offset, Calibration(v(P[0]), v(S)).matrix",
    "c.apply(v(P[0])), c.apply(xyz=v(P))",
    "PCA(3, 2).fit(v(P)).components_, pca.mean_, pca.explained_variance_",
    "pca.transform(v(P)), pca.residual(v(P)), pca.inverse_transform(v(P[:, :2]))",
    "pca.get_covariance(), la.array([pca.residual(v(P[1]))])",
    "align.kabsch(v(P), v(Q)), align.kabsch(v(P), v(Q), v(y))",
    "align.Wahba(8).run(v(P), v(Q), v(y))",
    "align.nearest_rotation(v(S + K)), align.nearest_rotation(v(S[:2, :2]))",
    "fed(large.IncrementalSVD(3, 2), v(P)).S, fed(large.IncrementalSVD(3, 1), v(P[1])).Vh",
    "large.randomized_svd(v(P), 1), large.randomized_svd(v(P), 1, 0, 1)",
    "large.eig_banded(v(bands), (1, 2)), large.eigvals_banded(v(bands), lower=True)",
    "large.eig_banded(v(graded), (0, 1)), large.eigvals_banded(v(graded), (0, 1))",
    "cplx.eigh(v(S), v(K)), cplx.eigvalsh(v(S), v(K))",
    "cplx.eigh(v(la.diag([1e4, 1e2, 1])), v(K)), cplx.eigvalsh(v(la.diag([1e4, 1e2, 1])), v(K))",
    "cplx.svd(v(P[:4]), v(Q[:4]), True), cplx.svd(v(P[:2]), v(Q[:2]))",
    "la.save('a', v(P)), la.load('a.npy'), la.save('b', v(y)), la.load('b.npy')",
]


@pytest.mark.parametrize("call", CALLS)
def test_a_view_gives_what_its_copy_gives(board, call):
    prepare(board, call).exec(f"""
def results(make):
    given = []
    def v(a):
        given.append((a.copy(), make(a)))
        return given[-1][1]
    found = matrices(({call},))
    assert all(la.array_equal(*pair) for pair in given), 'an input was changed'
    assert all(a.base is None for a in found), 'a result is a view'
    return found
""")
    expected = board.get("results(la.copy)")
    for make in "with_gaps", "dense_view":
        for found, wanted in zip(board.get(f"results({make})"), expected, strict=True):
            np.testing.assert_allclose(found, wanted, atol=1e-6 * np.abs(wanted).max())


@pytest.mark.parametrize(
    "call",
    [
        "c.apply(P[1], {})",
        "c.apply(P, out={})",
        "pca.transform(P[1], out={})",
        "pca.transform(P, {})",
        "pca.inverse_transform(P[:, :2], {})",
        "Polynomial([1, 2, 3])(P.T, {})",
    ],
)
def test_out_may_be_a_view(board, call):
    prepare(board, call).exec(f"""
expected = {call.format(None)}
out = with_gaps(la.zeros(expected.shape))
assert {call.format("out")} is out
assert la.allclose(out, expected)
assert la.sum(out.base == 99) == out.base.size - out.size
""")


def test_views_allocate_nothing(native_board):
    prepare(native_board, "align large pca.").exec("""
row, out, scores = with_gaps(P[1]), with_gaps(P[2]), with_gaps(y[:2])
source, target, weights = with_gaps(P), with_gaps(Q), with_gaps(y)
fit, e, plan, stream = LeastSquares(3), Ellipsoid(), align.Wahba(8), large.IncrementalSVD(3, 1)
""")
    adds = "fit.add(row, 2); e.add(row); pca.add(row); stream.add(row)"
    uses = "c.apply(row, out); pca.transform(row, out=scores); plan.run(source, target, weights)"
    assert_allocates_nothing(native_board, f"{adds}; {uses}", 50)


def test_several_rows_take_keywords(board):
    prepare(board, "").exec("fit = LeastSquares(3)\nfit.add(y=y, weight=x, row=P)")
    np.testing.assert_array_equal(*board.get("fit.solve(), fed(LeastSquares(3), P, y, x).solve()"))
    for call in "fit.add(P)", "fit.add(P, y, wait=1)", "fit.add(P, y, 1, 2)", "c.apply(P, to=1)":
        with raises("TypeError"):
            board.exec(call)
    assert board.get("fit.count") == 8


@pytest.mark.parametrize("view", ["a.T", "a[1]", "a[::-1, ::2]", "a[:, 1]", "a[:0]"])
def test_a_long_view_is_saved(board, view):
    a = np.arange(600.0).reshape(2, 300)
    board.put("a", a)
    board.exec(f"la.save('a', {view})")
    np.testing.assert_array_equal(board.get("la.load('a.npy')"), eval(view, {"a": a}))
