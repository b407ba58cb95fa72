"""Every function, method, operator and index form gives numpy's result and effects."""

import pytest
from against_numpy import assert_as_numpy, cases

UNARY = """abs absolute sign square exp sin cos tan tanh arcsin arccos arctan degrees radians floor
    ceil rint trunc negative isnan isinf isfinite logical_not reciprocal deg2rad rad2deg""".split()  # noqa: SIM905
BINARY = """add subtract multiply divide arctan2 hypot minimum maximum remainder floor_divide less
    less_equal greater greater_equal equal not_equal logical_and logical_or logical_xor""".split()  # noqa: SIM905
REDUCTIONS = "sum prod mean var std min max argmin argmax any all median ptp".split()  # noqa: SIM905
OPERATORS = "+ - * / // % < <= > >= == !=".split()  # noqa: SIM905
ZEROS = "z = np.zeros(5); np.arctan2(F, -1)"


def each(names, forms):
    return [form.replace("F", name) for name in names for form in cases(forms)]


GROUPS = {
    "unary": each(UNARY, "np.F(a.T)  np.F(-0.3)  np.F([0.5, -1])  np.F(v, out=a[1, ::-1]).shape")
    + each(["sqrt", "log", "log2", "log10"], "np.F(abs(a))  np.F(2)  np.F(v + 2, w) is w"),
    "binary": each(
        BINARY, "np.F(a, v)  np.F(0.7, -2)  np.F(column, 0.3)  np.F(v, w, out=a[::-1, :][0]).shape"
    )
    + cases("np.power(abs(a), v)  np.power(2, 10)  np.power(v, 3, out=w)  np.power(-2, [2, 3])")
    # The sign of a zero decides between pi and -pi.
    + each(["-z", "z * -1", "z - z", "-z + -z", "z / -2", "np.ceil(z - 0.5)", "abs(-z)"], ZEROS),
    "operators": each(OPERATORS, "a F v  a.T F 0.3  column F row  v F [1, 2, 3, 4, 5]  one F 2.5")
    + each([*OPERATORS[:6], "==", "!="], "0.3 F a.T")
    + each(OPERATORS[:6], "x = a.T; x F= u; x  x = a[1:]; x F= a[:-1]; x")
    + cases("""
        a ** 2  2 ** a  abs(a) ** b  x = a[0]; x **= 2; x  abs(a.T)  -a[::-1]  +a  a.T @ a  v @ v
        s @ s.T[::-1]  x = s.T; x @= s; x  u @ a[:, ::2]  v[2] in v  7 in a  a[1] in a
        bool(one)  bool(one * 0)  float(one[0])  2 * one  [1, 2, 3] @ c.T
    """),
    "reductions": each(
        REDUCTIONS,
        """np.F(a)  np.F(a.T, 0)  np.F(a, axis=-1, keepdims=True)  np.F(a, keepdims=True)
        np.F(v[::-1], axis=0)  np.F([[1, 0], [3, 3]], axis=1)  np.F(v, keepdims=True)""",
    )
    + each(REDUCTIONS[:-2], "a.F()  a[::2].F(axis=0)  np.F(2.5)")
    + each(REDUCTIONS[:7] + REDUCTIONS[9:], "np.F(b, axis=1, out=a[::-1, 2]).shape")
    + each(["argmin", "argmax"], "i = np.zeros(4, int); np.F(a, 1, out=i[::-1]); v[i]  v[v.F()]")
    + cases("""
        np.var(a, ddof=1)  a.std(axis=0, ddof=1)  np.sum(a[:0])  np.prod(a[:0], axis=0)
        np.median(a, 0, None, False)  np.median(a, 1, None, False, True)
        np.all(v[:0])  np.sum(a, dtype=float)  np.cov(a)  np.cov(a, rowvar=False)  np.cov(v)
        np.cov(v, w)  np.cov(a, bias=True)  np.cov(a, ddof=2)  np.cov(a, v)  np.trace(a, 1)
        a.trace()  np.linalg.norm(a, axis=1, keepdims=True)  np.linalg.norm(v, -np.inf)
        np.linalg.norm(v, 0)  np.linalg.norm(a, np.inf, 0)  np.allclose(a, a + 1e-9)
        np.isclose(v, [v[0], 0, 0, v[3], 1])  np.array_equal(a, a.copy())  np.array_equal(v, row)
    """),
    "making": cases("""
        np.array(a.T)  np.array([v, w])  np.array([1, 2], dtype=float)  np.array([])
        np.array(v, np.float32)  np.asarray(a) is a  np.asarray((1, 2))  np.array(a) is a
        np.arange(4)  np.arange(2, 9, 3)  np.arange(5, 0, -2)  np.arange(0, 1, 0.1)  np.arange(0)
        np.arange(0.5, 3)  np.arange(3, dtype=float)  np.arange(1, -1, -0.25)  np.arange(3, 1)
        np.arange(1e5, 1e5 + 1, 0.3)  np.linspace(0, 1)  np.linspace(-2, 3, 4, endpoint=False)
        np.linspace(1, 2, 1)  np.linspace(1, 2, 0)  np.linspace(0, 1, 5, retstep=True)
        np.linspace(0, 1, 2)  np.full((2, 3), 1.5)  np.full((2, 5), v)  np.full(2, True)
        np.identity(3)  np.eye(3, k=1)  np.eye(2, 4, -1)  np.eye(N=2, M=3)  np.eye(2, dtype=bool)
        np.empty((2, 3)).shape  np.empty_like(a).shape  np.zeros_like(a.T)  np.ones_like([1, 2])
        np.full_like(v, 3)  np.ones(2, dtype=np.float32)  np.zeros(shape=(1, 2))  np.tri(3, 4, 1)
        np.pi, np.e, np.inf, np.nan, np.newaxis  np.float32(0.1)  np.diag(v, 1)  np.diag(a, -1)
        np.meshgrid(p, u)  np.meshgrid(p, u, indexing="ij")  isinstance(a, np.ndarray)
    """),
    "arranging": cases("""
        np.reshape(a, (5, 4))  a.T.reshape(-1)  a.reshape(2, -1)  a.reshape([10, 2])  a.T.ravel()
        np.ravel(a[::2])  a.T.flatten()  a.fill(2)  a[:, 1].fill(0)  a.transpose()
        a.transpose(1, 0)  a.transpose((0, 1))  np.transpose(a, (1, 0))  np.squeeze(column)
        np.concatenate((a, b))  np.concatenate([a, column], axis=1)  np.concatenate((v, [1], u))
        np.concatenate((a, v), None)  np.concatenate((p[:2], q), out=a[0, ::-1])  np.stack((v, w))
        np.stack((v, w), axis=-1)  np.hstack((v, 1, u))
        np.hstack((a, s))  np.vstack((a, v))  np.vstack([1, 2])  np.column_stack((u, a, u))
        np.block([[s, a], [c.T[:, :4], c.T]])  np.block([v, 1])  np.block([[1, v], [column, a]])
        np.flip(a)  np.flip(a, 1)  np.flip(v)  np.fliplr(a)  np.flipud(a)  np.roll(a, 3)
        np.roll(a.T, -1, axis=0)  np.roll(a, 7, 1)  np.roll(v, 0)  np.tril(a)  np.triu(a.T, 1)
        np.tril(a, -2)  np.triu(v)  np.kron(s[:2, :2], a)  np.kron(a, s[:2, :2])  np.kron(p, u)
        np.kron(p, s)  np.sort(a)  np.sort(a, 0)  np.sort(a, axis=None)  a.T.sort()  v[::-1].sort()
        np.argsort(a, axis=0)  v[v.argsort()[::-1]]  np.diff(a)  np.diff(a, 2, 0)  np.diff(v, n=0)
        np.cumsum(a)  np.cumsum(a.T, 1)  a.cumsum(axis=0)  np.cumsum(v, out=v[::-1])
        np.cumprod(a, axis=1)  np.outer(u, v)  np.cross(c, p)  np.inner(a, b)  a.dot(v)
        np.append(v, 1)  np.append(a, b, axis=0)  np.append(np.array([]), p)  np.tile(p, 2)
        np.append([], 1)
        np.tile(p, (2, 1))  np.tile(s, 2)  np.repeat(p, 2)  np.repeat(a, 2, axis=1)
        np.delete(v, 1)  np.delete(a, [0, -1], 1)  np.take(a, [7, 0])  np.take(a, 1, axis=1)
        np.atleast_2d(v)  np.atleast_1d(2)  np.expand_dims(v, 1)  np.expand_dims(v, 0)
        np.fill_diagonal(a, 3)  np.shape(a), np.ndim(2), np.size(a), np.size(a, 1), np.isscalar(a)
    """),
    "choosing": cases("""
        np.clip(a, -0.2, 0.4)  np.clip(a, None, v)  a.clip(min=0)  np.clip(3, 0, 1)
        np.clip(a, 0, np.inf)  np.clip(v, -0.5, w, out=w)  np.clip(v, 0, 0.5, v)  np.clip(v, 1, 0)
        np.where(a > 0, a, v)  np.where(True, 1, 2)  np.where(column > 0, 1, row)  np.where(a > 0)
        np.nonzero(v > 0)  np.round(a, 2)  np.round([0.5, 1.5, -2.5])  (a * 900).round(-1)
        np.argwhere(a > 0)  np.flatnonzero(a > 0)  np.count_nonzero(a > 0, axis=0)
        np.count_nonzero([0, 2])  (a * 9).astype(int)  one.item()  a.item(7)  a.T.tolist()
    """),
    "reading": cases("""
        a[...]  a[..., 1]  a[1, ...]  v[None]  v[:, None]  v[..., None]  a[1, None]  a[None, :, 2]
        a[[2, 0, -1]]  a[:, [1, 1]]  a[[0, 1], [2, 3]]  a[1, [0, 4]]  a[::-1, [3]]  v[[]]
        a[[0, 3], 1:4]  v[[[0, 1], [2, 3]]]  a[a > 0]  a[u > 0]  a[:, v > 0]  a[u > 0, 1]  v[v > 9]
        p[[True, False, True]]  a[np.arange(4), a.argmax(1)]  a[np.ix_([0, 2], v > 0)]
        a.T[..., [0, 2]]  v[range(2)]  v[np.arange(2) * 2 + 1]  a[np.where(a < 0)]  v[np.nonzero(w)]
        x = a[[0]]; x[:] = 0; x  x = a[a > 0]; x += 1; x  list(a.T)  list(reversed(v))
    """),
    "writing": cases("""
        a[1][2] = 7; 0  a.T[1] = u; 0  a[...] = v; 0  a[..., 0] = 1; 0  v[None] = row; 0
        a[[0, 2]] = a[[2, 0]]; 0  a[:, [0, 1]] = column; 0  a[[0, 1], [1, 0]] = [5, 6]; 0
        a[a < 0] = 0; 0  a[a > 0] *= 2; 0  a[u > 0] = v; 0  v[v > 9] = 1; 0  v[[1, 1]] += 1; 0
        s[:] = s.T; 0  s += s.T; 0  v[1:] += v[:-1]; 0  a -= a[0]; 0  a[0], a[1] = a[1], a[0]; 0
        for x in a: x /= 2; 0  for x in a.T: x -= x[0]; 0  a.ravel()[3] = 9; 0  v[[4, 0]] = v[:2]; 0
        a.T.ravel()[3] = 9; 0  a.flatten()[3] = 9; 0  np.flip(a)[0] = v; 0  a[0, 0] = one[0]; 0
        a.transpose()[0] = 1; 0  a[:, ::2][1:].T[0] = p; 0  d = np.diag(s); s += 1; d
        a[np.ix_([0, 1], [4, 2])] = s[:2, :2]; 0  a[1] = row; 0  np.atleast_2d(v)[0, 1] = 3; 0
    """),
    "masks": each(["+", "*", "&", "|", "^", "=="], "(a > 0) F (b > 0)")
    + each(["+", "*", "&", "|", "^"], "m = v > 0; m F= w > 0; m  (v > 0) F True")
    + each(["&", "|", "^"], "True F (v > 0)")
    + each(
        ["add", "multiply", "maximum", "minimum", "outer", "kron", "append"], "np.F(v > 0, w > 0)"
    )
    + each(
        cases("""abs  floor  ceil  cov  diff  cumsum  sum  mean  max  sort  tril  triu  diag  flip
            zeros_like  ones_like  array"""),
        "np.F(a > 0)",
    )
    + cases("""
        ~(a > 0)  a[(a > 0) * (b > 0)]  (a > 0) * (b > 0) + (a < 0.5)  (a > 0) * b  1 - (a > 0)
        (a > 0) + 1  (a > 0) @ v  np.where(v > 0, w > 0, False)  np.array([v > 0, w > 0])
        (a > 0).max(axis=0)  (a > 0)[1, 2]  (a > 0)[[1]]  (a > 0).astype(float) + (b > 0)
        m = v > 9; m[1] = 5; m  m = v > 9; m[:] = w; m  m = v > 9; m[[0, 1]] = 0.5; m
        np.full(2, 7, dtype=bool)  np.roll(v > 0, 1)  np.tile(v > 0, 2)  np.take(v, w > 0)
        i = np.arange(5); i[1] = -2.7; i  i = np.zeros(5, dtype=int); i[:] = v * 9; i
        np.full_like(np.arange(2), 1.5)  np.array([1.9, -1.9], dtype=int)  np.arange(5) / 2
        [7, 8, 9][np.arange(3)[1]]  np.arange(5) // 2  -np.arange(5) % 3
    """),
    "signals": cases("""
        np.average(a)  np.average(v, weights=w + 2)  np.average(a, 0, u + 2)  np.corrcoef(a)
        np.average(a, axis=1, weights=v + 2)  np.corrcoef(v, w)  np.percentile(a, 30)
        np.percentile(a, [0, 50, 100], axis=0)  np.quantile(a, 0.9, axis=1)  np.vander(v, 3)
        np.vander(p, increasing=True)  np.polyval(p, a)  np.polyval([1, 2], 3)  np.convolve(v, p)
        np.convolve(u, v, "same")  np.convolve(v, p, mode="valid")  np.convolve(v, p[:2], "same")
        np.interp(a * 3, [-2, -1, 0, 1, 2], v)  np.interp(0.3, [0, 1], [2, 4])  np.gradient(a)
        np.interp(v * 3, [-1, 0, 1], p, left=7, right=8)  np.gradient(v, 0.1)  np.trapezoid(a)
        np.trapezoid(v, w)  np.trapezoid(a, dx=0.5, axis=0)  np.unwrap(a * 9)
        np.unwrap(v * 400, period=360)  np.unwrap([0, 180, 0, 540, 0, -900], period=360)
        np.gradient(v, np.sort(w))  np.gradient(a, [0, 1, 3, 7], axis=0)
        np.gradient(v[:2], [1, 4])
        np.logspace(-1, 2, 4)
        np.logspace(0, 3, 3, False, 2)  np.polyder(v)  np.polyder(v, 2)  np.polyint(p, k=2)
        np.interp([0, 1, 2, 5], [0, 1, 2], p)  np.pad(a, ((1, 0), (2, 3)), constant_values=7)
        np.pad(v > 0, 1)  np.pad(one, 2, "reflect")  np.pad(v[:0], 2)  np.pad(a[:0], (0, 1))
    """)
    + each(["full", "same", "valid"], 'np.correlate(v, p[:2], "F")  np.correlate(u, v, "F")')
    + each(["constant", "edge", "reflect", "wrap"], 'np.pad(p, (2, 7), "F")  np.pad(a, 1, "F")')
    + each(["hanning", "hamming", "blackman"], "np.F(8)  np.F(5)  np.F(1)  np.F(0)"),
    "formulas": each(
        cases("sinh  cosh  expm1  log1p  sinc"),
        "np.F(a)  np.F(0)  np.F(v * 1e-6)  np.F([3.5, 20.5])  np.F(-0.875)",
    )
    + each(["copysign", "fmod"], "np.F(a * 9, v)  np.F(-7, 2)")
    + each(
        cases("nansum  nanmean  nanstd  nanmedian  nanmin  nanmax"),
        "a[1, 2] = np.nan; np.F(a), np.F(a, 0), np.F(a, axis=-1), np.F(a[1], 0)",
    )
    + each(
        cases("nanmedian  nanmin  nanmax"),
        "np.F(a, 0)  a[1:, ::2] = np.nan; a[0] *= 1e30; np.F(a, 0), np.F(a, 1)",
    )
    + cases("""
        np.sinh(-89.25)  np.expm1(-200)  np.copysign(2, -0.0)  np.inner(2, a)  np.nanstd(v, ddof=1)
        np.nan_to_num([np.nan, np.inf, -np.inf, 2], nan=1, posinf=5, neginf=-5)
        np.nan_to_num(np.nan)  np.finfo(np.float32).eps  np.finfo(np.float32).min
        np.real(v), np.imag(a), np.angle(v), np.real(2), np.imag([1]), np.angle(-1 + 1j, True)
        z = np.roots([1, 2, 5]); np.real(z), abs(np.imag(z)), abs(np.angle(z))
        np.finfo(np.float32).tiny  np.isscalar("text"), np.isscalar(1j)
    """),
    "counting": each(["left", "right"], 'np.searchsorted([1, 2, 2, 4], [0, 2, 3, 4, 9], "F")')
    + each(list("1234789"), "np.searchsorted(np.arange(F), np.arange(-2, 20) / 2)")
    + cases("""
        np.isin(np.arange(-1, 6), [4, 1, 1, 2])
        np.searchsorted(np.sort(v), a)  np.searchsorted([1], 2)  np.digitize(a, [-0.5, 0, 0.5])
        np.digitize(1, [0, 1], True)  np.histogram(a)  np.histogram(a, 3, (-0.5, 0.5), True)
        np.histogram([1, 2, 2, 3], [1, 2, 3])  np.histogram([4, 4], 2)  np.bincount([3, 0, 3])
        np.bincount([1, 0, 1], p, 4)  np.unique([[3, 1], [1, 2]])  np.unique(v > 0)
        np.unique([3, 1, 1], return_counts=True)  np.isin([[1, 2], [3, 4]], [4, 1])  np.isin(2, [1])
        np.insert(v, 1, 2)  np.insert(v, -1, p)  np.insert(a, 0, 1, axis=1)  np.insert(a, 4, v, 0)
        np.insert(a, 2, u, axis=1)  np.insert(a, 7, 0)  np.insert(np.arange(2), 1, 0.5)
        np.split(a, 2)  np.split(a, [1, 3], axis=1)  np.array_split(v, 3)  s[np.diag_indices(4)]
        a[np.triu_indices(4, 1, 5)]  np.tril_indices(3, -1)  np.take(a, (0, 1), 0)  a.item((1, 2))
    """),
    # A point that should be 0 or whole decides a mask or an index.
    "exact": cases("""
        np.sign(np.linspace(-3, 3, 15))  np.sign(np.linspace(-np.pi, np.pi, 15))
        np.linspace(-1, 2, 10) == 0  np.linspace(0, 98, 15).astype(int)  np.arange(1000, 1000.0001)
        np.arange(0, 10**9, 10**8)  np.array([10**9 + 1, 5 * 10**8, 0])
        np.arange(4090, 4097) ** 2 % 7
        np.diff([2**30, 2**30 + 128, 2**30 + 512])  np.array([10**9 + 1] * 3)
        (v * 1e20) % 3e19 >= 0
        np.arange(10**9, 10**9 + 1)  np.polyfit(np.arange(2000, 2020), np.arange(20), 1)
        i = np.zeros(5, int); np.cumsum(v * 0 + 1, out=i)  2 + (v > 0)  sum([v > 0, w > 0])
    """),
}
LINALG = cases("""
    [x.shape for x in np.linalg.svd(a)]  [x.shape for x in np.linalg.svd(a, full_matrices=False)]
    np.linalg.svd(a, compute_uv=False)  np.linalg.svd(s, hermitian=True)[1]  np.linalg.eigvalsh(s)
    np.linalg.eigh(s, "U")[0]  abs(np.linalg.eigh(s)[1])  np.linalg.cholesky(a @ a.T + np.eye(4))
    np.linalg.cholesky(a @ a.T + np.eye(4), upper=True)  tuple(np.linalg.qr(c))  np.linalg.pinv(a)
    np.linalg.lstsq(c, v, rcond=None)  np.linalg.cond(s)  np.linalg.cond(s, 1)  np.linalg.det(s)
    tuple(np.linalg.slogdet(s))  np.linalg.matrix_rank(a)  np.linalg.multi_dot([s, a, c])
    np.polyfit(v, w, 2)  np.polyfit(v, w, 1, w=v + 2)  np.polyfit(v, w, 0)
""")


@pytest.mark.parametrize("group", GROUPS)
def test_against_numpy(quick_board, group):
    assert_as_numpy(quick_board, GROUPS[group])


def test_linalg_has_numpys_defaults(quick_board):
    assert_as_numpy(quick_board, LINALG, 1e-5)


def test_a_share_in_python_with_single_floats(python_board):
    assert_as_numpy(python_board, [case for group in GROUPS.values() for case in group[::12]])
