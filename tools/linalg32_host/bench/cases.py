"""Every public call, as the statement that the benchmark times.

A statement and its setup see `la`, the dimensions `m` and `n`, and the inputs of inputs.py.
"""

from dataclasses import dataclass, replace
from typing import Any

SCRATCH_FILE = "'bench.npy'"


@dataclass(frozen=True)
class Case:
    name: str
    statement: str
    setup: str = ""
    any_shape: bool = False  # tall and wide too
    kinds: tuple[str, ...] = ("random",)
    only_size: int | None = None
    iterates: bool = False  # whether its work depends on the values
    allocation_free: bool = False
    eigen: str | None = None  # the same work in eigen.cpp

    @property
    def repeatable(self) -> bool:
        """A second warm start from the same matrix would have nothing left to do."""
        return "warm=True" not in self.statement


def _hot(name: str, statement: str, setup: str = "", eigen: str | None = None) -> Case:
    return Case(name, statement, setup, allocation_free=True, eigen=eigen)


def _once(name: str, arguments: str) -> Case:
    return Case(name, f"la.{name.split()[0]}({arguments})")


def _warmed(name: str) -> str:
    """Leaves the plan `p` as a loop of warm runs would, one small change from that input."""
    return f"p.run({name}_near); p.run({name}_near, warm=True)"


def _with(cases: list[Case], **fields: Any) -> list[Case]:
    return [replace(case, **fields) for case in cases]


_ANY_RANK, _FULL_RANK = ("random", "deficient", "graded"), ("random", "graded")
_OUT, _OUT_X = "out = la.zeros((m, n))", "out = la.zeros(n)"

_RECTANGULAR = [
    _hot("SVD.run", "p.run(a)", "p = la.SVD(m, n)", eigen="svd"),
    _hot("SVD.run qr", "p.run(a)", "p = la.SVD(m, n, method='qr')", eigen="svd"),
    _hot("SVD.run values", "p.run(a)", "p = la.SVD(m, n, compute_uv=False)"),
    _hot("SVD.run warm", "p.run(a, warm=True)", f"p = la.SVD(m, n); {_warmed('a')}"),
    _hot("SVD.run+solve", "p.run(a); p.solve(y, out)", f"p = la.SVD(m, n); {_OUT_X}"),
    _hot("QR.run", "p.run(a)", "p = la.QR(m, n)", eigen="qr"),
    _once("svd", "a"),
    _once("svd qr", "a, method='qr'"),
    _once("svdvals", "a"),
    _once("matrix_rank", "a"),
    _once("cond", "a"),
    _once("null_space", "a"),
    _once("svd_compact", "a"),
    _once("svd_truncated", "a, min(m, n) // 2"),
    _once("lowrank", "a, min(m, n) // 2"),
    _once("pinv", "a"),
    _once("lstsq", "a, y"),
    _once("lstsq damped", "a, y, damp=0.1"),
    _once("qr", "a"),
]
_SYMMETRIC = [
    _hot("Eigh.run", "p.run(sym)", "p = la.Eigh(n)", eigen="eigh"),
    _hot("Eigh.run jacobi", "p.run(sym)", "p = la.Eigh(n, method='jacobi')"),
    _hot("Eigh.run qr", "p.run(sym)", "p = la.Eigh(n, method='qr')"),
    _hot("Eigh.run values", "p.run(sym)", "p = la.Eigh(n, vectors=False)"),
    _hot("Eigh.run warm", "p.run(sym, warm=True)", f"p = la.Eigh(n); {_warmed('sym')}"),
    _hot(
        "Eigh.run jacobi warm",
        "p.run(sym, warm=True)",
        f"p = la.Eigh(n, method='jacobi'); {_warmed('sym')}",
    ),
    _once("eigh", "sym"),
    _once("eigvalsh", "sym"),
    Case("eigh generalized", "la.eigh(sym, spd)"),
]
_PLANT = "z = a * (0.5 / n**0.5); u = b[:, :2]; Q = la.eye(n); R = la.eye(2)"  # z is stable
_UNSYMMETRIC = [
    _hot("Eig.run", "p.run(a)", "p = la.Eig(n)", eigen="eig"),
    Case("eig", "la.eig(a)", eigen="eig"),
    _once("eigvals", "a"),
    _once("roots", "x"),
    _once("expm", "a"),
    Case("matrix_power", "la.matrix_power(z, 10)", _PLANT),
    Case("solve_discrete_lyapunov", "la.solve_discrete_lyapunov(z, Q)", _PLANT),
    Case("solve_discrete_are", "la.solve_discrete_are(z, u, Q, R)", _PLANT),
    Case("solve_continuous_are", "la.solve_continuous_are(z - Q, u, Q, R)", _PLANT),
]
_SOLVERS = [
    _hot("LU.run", "p.run(a)", "p = la.LU(n)"),
    _hot("LU.run+solve", "p.run(a); p.solve(y, out)", f"p = la.LU(n); {_OUT_X}", eigen="solve"),
    _hot("LU.run+solve many", "p.run(a); p.solve(b, out)", f"p = la.LU(n); {_OUT}"),
    _hot("Cholesky.run", "p.run(spd)", "p = la.Cholesky(n)", eigen="cholesky"),
    _hot("Cholesky.solve", "p.solve(y, out)", f"p = la.Cholesky(n); p.run(spd); {_OUT_X}"),
    _once("lu", "a"),
    _once("solve", "a, y"),
    _once("inv", "a"),
    _once("slogdet", "a"),
    _once("cholesky", "spd"),
    _once("is_positive_definite", "spd"),
]
_ARITHMETIC = [
    _hot("matmul out", "la.matmul(a, c, out=out)", _OUT, eigen="matmul"),
    _hot("matmul out aT", "la.matmul(a, b, out=out, transpose_a=True)", "out = la.zeros((n, n))"),
    _hot("matmul out bT", "la.matmul(a, c, out=out, transpose_b=True)", _OUT),
    _hot("matmul out vector", "la.matmul(a, x, out=out)", "out = la.zeros(m)"),
    _hot("transpose out", "la.transpose(a, out=out)", "out = la.zeros((n, m))"),
    _once("matmul", "a, c"),
    _once("transpose", "a"),
    Case("a @ b", "a @ c"),
]
_OPERATORS = ("add", "subtract", "multiply", "divide")
_ELEMENTWISE = [
    *(_hot(f"{f} out", f"la.{f}(a, b, out=out)", _OUT) for f in _OPERATORS),
    *(_once(f, "a, b") for f in _OPERATORS),
    _hot("add_scaled", "la.add_scaled(out, 0.5, a)", _OUT),
    _hot("copy_block", "la.copy_block(a, out, 1, 1)", "out = la.zeros((m + 1, n + 1))"),
    *(Case(text, text) for text in ("a + b", "a - b", "a * b", "a / b", "a * 2.0", "-a")),
    *(Case(f"a {sign} b", f"out {sign} b", "out = a.copy()") for sign in ("+=", "-=", "*=")),
]
_OTHER_FUNCTIONS = [
    _hot("QR.solve", "p.solve(y, out)", f"p = la.QR(m, n); p.run(a); {_OUT_X}"),
    Case("det", "la.det(z)", "z = a * (2.7 / n) ** 0.5"),  # within float32's range
    _once("solve_triangular", "upper, y"),
    _once("is_symmetric", "sym"),
    _once("dot", "x, x"),
    _once("outer", "y, x"),
    replace(_once("cross", "x, y"), only_size=3),
    _once("norm", "a"),
    _once("trace", "a"),
    _once("allclose", "a, b"),
]
_UNARY = """abs absolute arccos arcsin arctan ceil cos degrees exp floor isfinite isinf isnan
    logical_not negative radians rint round sign sin square tan tanh"""
_BINARY = """arctan2 array_equal equal floor_divide greater greater_equal hypot isclose less
    less_equal logical_and logical_or logical_xor maximum minimum not_equal remainder"""
_OF_ONE_MATRIX = """all any argmax argmin argsort array asarray copy cov cumprod cumsum diagonal
    diff empty_like flip max mean median min nonzero ones_like prod ravel sort squeeze std sum tril
    triu var zeros_like"""
_JOINING = "column_stack concatenate hstack vstack"
_VOCABULARY = [
    *(_once(f, "a") for f in f"{_UNARY} {_OF_ONE_MATRIX}".split()),
    *(_once(f, "a, b") for f in _BINARY.split()),
    *(Case(f, f"la.{f}(z)", "z = abs(a) + 1") for f in ("log", "log10", "log2", "sqrt")),
    *(_once(f, "(a, b)") for f in _JOINING.split()),
    *(_once(f, "n") for f in ("arange", "empty", "identity")),
    _once("stack", "(x, x)"),
    _once("block", "[[a, b], [b, a]]"),
    _once("kron", "a[:2, :2], b"),
    _once("power", "a, 3"),
    _once("clip", "a, -0.5, 0.5"),
    _once("where", "a > 0, a, b"),
    _once("roll", "a, 1"),
    _once("reshape", "a, (-1,)"),
    _once("full", "(m, n), 2.5"),
    _once("full_like", "a, 2.5"),
    _once("linspace", "0, 1, n"),
    Case("a[mask]", "a[z]", "z = a > 0"),
]
_DATA = [
    *(Case(f"{plan}()", f"la.{plan}(m, n)") for plan in ("SVD", "QR")),
    *(Case(f"{plan}()", f"la.{plan}(n)") for plan in ("Eig", "Eigh", "LU", "Cholesky")),
    Case("matrix of lists", "la.matrix(z)", "z = a.tolist()"),
    Case("matrix of Matrix", "la.matrix(a)"),
    Case("matrix of int16", "la.matrix(z, (m, n))", "z = array('h', range(m * n))"),
    Case("view", "la.view(z, (m, n))", "z = a.data"),
    Case("zeros", "la.zeros((m, n))"),
    Case("ones", "la.ones((m, n))"),
    Case("eye", "la.eye(n)"),
    Case("diag", "la.diag(x)"),
    *(Case(text, text) for text in ("a[1, 1]", "a[1]", "a[1:, 1:]", "a[:, 1]", "a.T", "len(a)")),
    *(Case(text, text) for text in ("a.copy()", "a.tolist()", "list(a)", "repr(a)")),
    Case("a[1, 1] = 2.0", "out[1, 1] = 2.0", _OUT),
    Case("a[1] = x", "out[1] = x", _OUT),
    Case("a[:, 1] = y", "out[:, 1] = y", _OUT),
    Case("a.load Matrix", "out.load(a)", _OUT),
    Case("a.load int16", "out.load(z)", f"{_OUT_X}; z = array('h', range(n))"),
    Case("save", f"la.save({SCRATCH_FILE}, a)"),
    Case("load", f"la.load({SCRATCH_FILE})", f"la.save({SCRATCH_FILE}, a)"),
]

_FIT = "from linalg32.fit import Calibration, Ellipsoid, LeastSquares, polyfit\n"
_SQUARES = f"{_FIT}p = LeastSquares(n)\nfor row in rows: p.add(row, 1.0)"
_ELLIPSOID = f"{_FIT}p = Ellipsoid()\nfor row in field: p.add(row)\n{_OUT_X}"
_CALIBRATED = f"{_ELLIPSOID}; p = p.solve(); p.save({SCRATCH_FILE})"
_POLYNOMIAL = "polyfit(abscissas, ordinates, 3)"
_PCA = "from linalg32.pca import PCA\np = PCA(n, min(4, n - 1))\nfor row in rows: p.add(row)"
_FITTED = f"{_PCA}\np.fit(); out = p.transform(x)"
_ALIGN = "from linalg32.align import Wahba, kabsch, nearest_rotation\n"
_LARGE = "from linalg32 import large\n"
_COMPLEX = "from linalg32 import cplx"
_INCREMENTAL = (
    f"{_LARGE}p = large.IncrementalSVD(n, min(4, n - 1))\nfor i in range(6): p.add(rows[i])"
)
_APPLICATIONS = [
    _hot("LeastSquares.add", "p.add(x, 1.0)", _SQUARES),
    Case("LeastSquares.solve", "p.solve()", _SQUARES),
    Case("polyfit", _POLYNOMIAL, _FIT),
    Case("polyfit call many", "p(abscissas)", f"{_FIT}p = {_POLYNOMIAL}"),
    Case("polyfit call", "p(2000.0)", f"{_FIT}p = {_POLYNOMIAL}", only_size=3),
    replace(_hot("Ellipsoid.add", "p.add(row)", _ELLIPSOID), only_size=3),
    Case("Ellipsoid.solve", "p.solve()", _ELLIPSOID, only_size=3),
    replace(
        _hot("Ellipsoid apply", "p.apply(row, out=out)", _CALIBRATED),
        only_size=3,
    ),
    Case("Calibration.save", f"p.save({SCRATCH_FILE})", _CALIBRATED, only_size=3),
    Case("Calibration.load", f"Calibration.load({SCRATCH_FILE})", _CALIBRATED, only_size=3),
    _hot("PCA.add", "p.add(x)", _PCA),
    _hot("PCA.add int16", "p.add(z)", f"{_PCA}\nz = array('h', range(n))"),
    Case("PCA.fit", "p.fit()", _PCA),
    _hot("PCA.transform", "p.transform(x, out=out)", _FITTED),
    Case("PCA.inverse_transform", "p.inverse_transform(out)", _FITTED),
    Case("PCA.residual", "p.residual(x)", _FITTED),
    Case("PCA.save", f"p.save({SCRATCH_FILE})", _FITTED),
    Case("PCA.load", f"PCA.load({SCRATCH_FILE})", f"{_FITTED}; p.save({SCRATCH_FILE})"),
    Case("kabsch", "kabsch(points, moved)", _ALIGN),
    replace(
        _hot("Wahba.run", "p.run(points, moved)", f"{_ALIGN}p = Wahba(len(points))"), iterates=True
    ),
    Case("nearest_rotation", "nearest_rotation(a)", _ALIGN, only_size=3),
    Case("IncrementalSVD.add x100", "for i in range(100): p.add(x)", _INCREMENTAL),
    Case("randomized_svd", "large.randomized_svd(decaying, min(8, n // 2))", _LARGE),
    Case("svd decaying", "la.svd(decaying)"),
    Case("eig_banded", "large.eig_banded(bands, (0, min(4, n - 1)))", _LARGE),
    Case("eigvals_banded", "large.eigvals_banded(bands)", _LARGE),
    *(Case(f"cplx.{f}", f"cplx.{f}(sym, skew)", _COMPLEX) for f in ("eigh", "eigvalsh")),
    *(Case(f"cplx.{f}", f"cplx.{f}(a, b)", _COMPLEX) for f in ("svd", "svdvals")),
]

CASES = {
    case.name: case
    for case in (
        *_with(_RECTANGULAR, any_shape=True, kinds=_ANY_RANK, iterates=True),
        *_with(_SYMMETRIC, kinds=_ANY_RANK, iterates=True),
        *_with(_UNSYMMETRIC, iterates=True),
        *_with(_SOLVERS, kinds=_FULL_RANK),
        *_with(_ARITHMETIC, any_shape=True),
        *_ELEMENTWISE,
        *_OTHER_FUNCTIONS,
        *_VOCABULARY,
        *_DATA,
        *_APPLICATIONS,
    )
}
