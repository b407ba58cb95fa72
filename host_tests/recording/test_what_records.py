"""Each function that the docs say records gives, in a plan, what it gives alone."""

import numpy as np
import pytest

SET_UP = """
from linalg32 import fit, numpy as np
def both(A, v):
    fast = la.plan(step, np.zeros(A.shape), np.zeros(v.shape))
    return [[np.array([x]) if np.isscalar(x) else x for x in f(A, v)] for f in (fast, step)]
"""
REDUCTIONS = "sum prod mean var std min max argmin argmax any all"
OF_ONE = """abs sign sqrt square exp log log10 sin cos tan tanh arcsin arccos arctan degrees radians
    floor ceil round isnan isfinite"""


def each(pattern, names):
    return "".join(pattern.format(name) + " " for name in names.split())


# A is 4 by 4 and positive definite, and v has four entries between 0 and 1.
CALLS = {
    "views": """A[1] A[:,1] A[::-1,1:] A.T A.transpose() A[...,None:2] v[None] v[:,None] list(A)[2]
        A[[2,0]] A[[0,1],[3,2]] v[np.arange(4)>1] A.diagonal() np.diag(v) np.diag(A,1)""",
    "operators": """A>1 A==A.T A**2 A**0.5 2**v A%0.3 A//0.3 abs(-A) +A ~(v>0.5) (v>0.2)&(v<0.8)
        v[0]**v[1] v[0]%0.3 2/v[0] -v[0] abs(-v[0]) (v[0]>0.5)*2.5 (v>0.5)+(v>0.2) v@v A@v v@A""",
    "make": """np.array(A) np.array([v,v]) np.asarray([v[0],2]) la.Matrix([v[0],2]) np.arange(4)*v
        np.linspace(0,1,4)*v np.full(3,v[0]) np.identity(4)@A np.empty(4)+v np.zeros_like(A)+A
        np.ones_like(v)*v np.full_like(A,v[1]) np.pi*v A.astype(int) A.copy() np.outer(v,v)""",
    "arrange": """A.reshape(2,8) np.reshape(A.T,-1) A.ravel() A.T.flatten() np.concatenate([v,v])
        np.hstack([A,A]) np.vstack([A,v]) np.column_stack([v,A]) np.block([[A,A],[A,A]]) np.flip(A)
        np.roll(v,1) np.tril(A) np.triu(A,1) np.kron(A,A[:2]) np.sort(v) np.sort(A,0) np.argsort(v)
        np.diff(v) np.cumsum(A,1) np.cumprod(v) np.stack([v,v]) np.tile(v,2) np.repeat(v,2)
        np.pad(A,1) np.pad(v,2,'wrap') np.searchsorted(np.sort(v),A) np.isin(A,A[0])""",
    "reduce": each("np.{0}(A) np.{0}(A,axis=0,keepdims=True)", REDUCTIONS)
    + """np.median(v) np.median(A,axis=1) A.sum(1) v.std() np.cov(A) np.cov(v) np.trace(A)
        la.norm(A,1) np.count_nonzero(A>1) np.count_nonzero(A>1,0)""",
    "entry by entry": each("np.{0}(v) np.{0}(v[0])", OF_ONE)
    + each("np.{0}(A,v) np.{0}(v[0],v[1])", "power arctan2 hypot minimum maximum")
    + "np.clip(A,v[0],1) np.where(A>1,A,v) np.cross(v[:3],v[1:])",
    "factorisations": """la.solve(A,v) la.inv(A) la.det(A) la.cholesky(A) la.qr(A)[0] la.qr(A)[1]
        la.svd(A)[2] np.linalg.svd(A[:,:2])[0] la.svdvals(A) la.eigh(A)[1] np.linalg.eigh(A)[0]
        la.pinv(A[:3]) la.solve_triangular(A,v) la.lstsq(A,v)[0] np.linalg.lstsq(A[:,:2],v)[1]
        la.lstsq(A[:2],v[:2])[0] la.lstsq(A,v,damp=0.5)[0] la.lu(A)[2]""",
}


@pytest.mark.parametrize("kind", CALLS)
def test_a_plan_gives_what_the_call_gives(quick_board, kind):
    random, calls = np.random.default_rng(3), CALLS[kind].split()
    root = random.uniform(0.1, 1, (4, 4))
    A, v = root @ root.T + np.eye(4), random.uniform(0.1, 0.9, 4)
    quick_board.exec(f"{SET_UP}def step(A, v):\n return ({', '.join(calls)})")
    for call, got, wanted in zip(calls, *quick_board.call("both", A, v), strict=True):
        assert got.shape == wanted.shape, call
        np.testing.assert_allclose(got, wanted, rtol=2e-6, atol=1e-6, err_msg=call)


def test_a_calibration_applies(quick_board):
    points = np.random.default_rng(0).normal(size=(60, 3))
    points = points / np.linalg.norm(points, axis=1, keepdims=True) * [2, 3, 4] + 5
    quick_board.put("points", points)
    quick_board.exec(f"""{SET_UP}
shape = fit.Ellipsoid()
for point in points:
    shape.add(point)
calibration = shape.solve()
def step(A, v):
    return calibration.apply(v), calibration.apply([v[0], 1, 2], out=np.zeros(3))
""")
    np.testing.assert_allclose(*quick_board.call("both", np.eye(2), points[0]), rtol=1e-6)
