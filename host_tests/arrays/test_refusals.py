"""What has no answer in float32, or would not be numpy's, is refused with the operand's name."""

from against_numpy import assert_as_numpy, assert_refused, cases

ONE_INPUT = """abs sign sqrt square exp log log10 sin cos tan tanh arcsin arccos arctan degrees
    radians floor ceil round"""
WHOLE = "sum prod mean var std min max argmin argmax median any all sort diff cumsum cumprod"
TWO_INPUTS = "add subtract multiply divide power arctan2 hypot minimum maximum remainder outer"


def test_nan_and_infinity_are_refused_by_name(quick_board):
    expected = {}
    for bad in "np.nan", "-np.inf":
        spoil = f"v[2] = {bad}; "
        for name in ONE_INPUT.split():
            expected[f"{spoil}np.{name}(v)"] = r"ValueError: \w+: x holds NaN or infinity"
        for name in WHOLE.split():
            expected[f"{spoil}np.{name}(v[::-1])"] = f"ValueError: {name}: a holds NaN"
        for name in TWO_INPUTS.split():
            expected[f"{spoil}np.{name}(w, v)"] = f"ValueError: {name}: b holds NaN"
            expected[f"np.{name}([{bad}], [1])"] = f"ValueError: {name}: a holds NaN"
        expected[f"{spoil}np.clip(w, v, 1)"] = "ValueError: clip: a_min holds NaN"
        expected[f"{spoil}np.cov(w, v)"] = "ValueError: cov: y holds NaN"
        expected[f"{spoil}np.allclose(w, v)"] = "ValueError: allclose: b holds NaN"
        expected[f"{spoil}w ** v"] = "ValueError: power: b holds NaN"
    expected["v[0] = np.inf; v < np.nan"] = "ValueError: less: b holds NaN"
    assert_refused(quick_board, expected)


def test_what_takes_nan_and_infinity(board):
    forms = """np.isnan(v)  np.isfinite(v)  np.isinf(v)  np.where(np.isfinite(v), v, 0)
        v[np.isfinite(v)]  v[np.isnan(v)] = 0; 0  np.roll(v, 1)  np.isnan(np.nan)  v[1:] > 0"""
    assert_as_numpy(board, [f"v[:2] = [np.nan, np.inf]; {form}" for form in cases(forms)])


def test_results_that_float32_cannot_hold(board):
    too_large = """np.exp(89)  np.exp(v + 200)  np.log(0)  np.square(v * 1e30)  np.power(10, 39)
        np.power(0, -1)  v / 0  v // 0  np.hypot(3e38, 3e38)  np.sum([3e38, 3e38])  np.degrees(1e38)
        np.prod([1e30, 1e30])  np.var([1e30, -1e30])  np.cumsum([3e38, 3e38])
        np.diff([3e38, -3e38])  np.linalg.lstsq(c, v * 1e30)"""
    not_real = "np.sqrt(-1)  np.log(v - 2)  np.arcsin(1.5)  np.arccos(-2)  (v - 2) ** 0.5  v % 0"
    expected = dict.fromkeys(cases(too_large), "LinAlgError: .*range")
    assert_refused(board, expected | dict.fromkeys(cases(not_real), "LinAlgError: .*not a real"))


def test_out_is_named(quick_board):
    calls = cases("""
        add(a, b  sin(a  sqrt(abs(a)  sum(a, 0  mean(a, 0  median(a, 0  cumsum(a, 0  clip(a, 0, 1
        matmul(a, c  dot(a, c  outer(u, v  cross(p, q  concatenate((v, w), 0  degrees(a  power(a, 2
    """)
    expected = {f"np.{call}, out=u)": r"ValueError: .*\(4,\).*out does not fit" for call in calls}
    expected |= {f"np.{call}, out=[0])": "TypeError: .*give out a Matrix" for call in calls}
    expected["np.matmul(s, s, out=s.T)"] = "ValueError: matmul: out overlaps"
    expected["np.sum(a, 0, out=a[0])"] = "ValueError: sum: out overlaps"
    assert_refused(quick_board, expected)


def test_other_faults(quick_board):
    kinds = {
        "IndexError": """v[5]  a[0, 0, 0]  v[[0, 5]]  v[[0.5]]  v[u > 0]  a[None]  a[..., ...]
            v[[9]] = 1; 0  a[[0, 1], [0, 1], [0, 1]]  v[(w > 0) * 1.0]  a[a.T > 0]""",
        "ValueError": """bool(v)  bool(v[:0])  v[::0]  v[:2] = p; 0  v[v > -9] = p; 0  a + u
            v += a; 0  np.sum(a, 2)  np.max(v[:0])  np.mean(v[:0])  np.median(v[:0])
            np.var(one, ddof=1)  np.concatenate((a, v))  np.vstack((v, u))  np.arange(0, 1, 0)
            np.flip(v, 1)  v.item()  np.interp(0, [1, 0], [1, 2])  np.percentile(v, 101)
            np.linalg.eigh(a)  np.cov(one)  a.reshape(3, -1)""",
        "TypeError": """float(v)  hash(v)  a.T.data  v & w  ~v  np.arange(3) | 1  np.sum(a, 0.5)
            np.zeros(2, complex)  np.linspace(0, 9, 3, dtype=int)  np.arange(0.5, 3, dtype=int)
            np.sum(a, dtype=int)  np.reciprocal(np.arange(1, 3))  v["0"]  v + "1"  np.sin("1")
            0.5 < v""",
        "TypeError: .*both masks": """(v > 0) - (w > 0)  (a > 0) @ (v > 0)  np.dot(v > 0, w > 0)
            np.convolve(v > 0, w > 0)""",
        "AttributeError": "np.matrix  np.inv  np.nonsense  np.linalg.nonsense  a.nonsense",
        "LinAlgError": "np.polyfit([1, 1, 1], p, 1)",
    }
    assert_refused(quick_board, {case: kind for kind in kinds for case in cases(kinds[kind])})


def test_integers_that_float32_would_spoil(quick_board):
    times = "t = [1700000001, 1700000050, 1700000200]; "
    crowded = cases("""
        np.array(t)  np.array(t, dtype=float)  np.array(t, int)  np.diff(t)  np.std(tuple(t))  p - t
        np.polyfit(t, p, 1)  np.array([p, t])  np.array([[1.5, x] for x in t])  p[:] = t; 0
        np.array(__import__("array").array("i", t))  np.array([-x for x in t])
        np.arange(t[0], t[1])
        np.array(range(10**9, 10**9 + 9))
    """)
    expected = {times + case: "ValueError: .*subtract one of them" for case in crowded}
    for case in "i = np.arange(3); i[0] = 2**24 + 1; 0", "np.full(2, -(10**10), int)":
        expected[case] = "ValueError: .*up to 2..24"
    for case in "np.arange(5000, 5005) ** 2 % 7", "np.remainder(-1e9, -1000)":
        expected[case] = "LinAlgError: .*lost its last digits"
    assert_refused(quick_board, expected)


def test_what_numpy_would_read_otherwise(quick_board):
    kinds = {
        "TypeError": """True + (v > 0)  1 + (v > 0)  np.linalg.matrix_power(s > 0, 2)
            np.linalg.pinv(s, None, True)  np.reciprocal([[1, 2]])  np.gradient(s, u)""",
        "ValueError": """np.linalg.lstsq(c, v, 1)  np.linspace(0, 1, 1, retstep=True)
            np.split(v, 2)
            np.bincount([0.5])  np.digitize(v, [1, 0])  np.pad(v, -1)  np.pad(v, 1, "mean")""",
        "LinAlgError: .*cannot hold": "t = np.arange(2000, 2020); np.polyfit(t, np.sin(t / 5), 3)",
        "IndexError": "np.ix_([0.5], [1])  np.insert(v, 6, 0)  np.insert(v, [0, 1], 0)",
    }
    assert_refused(quick_board, {case: kind for kind in kinds for case in cases(kinds[kind])})
