"""The C kernels on the host, under AddressSanitizer and UBSan, with guards around each buffer."""

import itertools
from array import array

import numpy as np
import pytest
from sanitized import SIGNATURES, HostBoard, c_kernels

import linalg32 as la
import matrices
from linalg32 import align, fit, large, pca
from linalg32._kernels import binding
from linalg32_host import accuracy
from routines import ROUTINES, measured

SPECIAL = [np.nan, np.inf, -np.inf, 3e38, -3e38, 1e-45, 1e-38, 1e20, 1e-20, 0.0, -0.0]


def test_both_languages_list_the_same_kernels():
    assert {name: signature for name, (_, signature) in binding.KERNELS.items()} == SIGNATURES


@pytest.mark.parametrize("name", ROUTINES)
def test_every_routine_on_every_kind_and_size(name):
    with c_kernels():
        for kind in ROUTINES[name][1]:
            for shape, ratios in measured(HostBoard(), name, kind, seed=1).items():
                assert accuracy.worst(ratios) <= accuracy.LIMIT, (kind, shape, ratios)


def record_calls():
    """One good call, at least, of every kernel."""
    random = matrices.seeded("calls")
    for m, n in [(1, 1), (3, 3), (4, 4), (7, 5), (2, 6)]:
        a = la.matrix(random.normal(size=(m, n)))
        square, b = a.T @ a + la.eye(n), la.ones(n)
        for plan in (la.SVD(n, n), la.QR(n, n), la.LU(n), la.Cholesky(n)):
            plan.run(square)
            plan.solve(b)
        for method in ("jacobi", "qr"):
            la.svd(a, True, method=method), la.eigh(square, method=method), la.svdvals(a)
        la.lu(a), la.qr(a, "r"), la.qr(a, "complete"), la.det(square), la.is_symmetric(square)
        la.solve_triangular(square, b), la.norm(a, 1), la.add_scaled(a, 2, a / 3), a[::-1, :]
        la.copy_block(a, la.zeros((9, 9)), 1, 2), la.lstsq(a, la.ones(m)), la.allclose(a, a)
    points = random.normal(size=(30, 3))
    points /= np.linalg.norm(points, axis=1)[:, None]
    sphere, line, model = fit.Ellipsoid(), fit.LeastSquares(3), pca.PCA(3, 2)
    for point in points:
        sphere.add(point), line.add(point, 1), model.add(point)
    sphere.solve().apply(points[0]), line.solve(), model.fit().transform(points[0])
    model.residual(points[0])
    fit.polyfit(points[:, 0], points[:, 1], 2)(points[:, 2])
    align.kabsch(points, points), la.cross(points[0], points[1])
    large.eig_banded(random.normal(size=(3, 9)), select=(0, 2))


def spoil(random, kind, operand):
    if kind == "i":
        return random.choice([None, 0, 1, -1, 2, 3, 7, 2**30 - 1, 1 - 2**30, 65536])
    if kind == "s":
        return array("i", random.choice([0, 1, 2, -1, 5, 2**31 - 1], 6))
    if isinstance(operand, int | float):
        return float(random.choice(SPECIAL))
    if operand is None or random.random() < 0.4:
        sizes = [*(operand.shape if operand else ()), 1, 2, 3, 4, 9]
        shape = tuple(map(int, random.choice(sizes, random.integers(1, 3))))
        return None if kind == "o" and random.random() < 0.3 else la.ones(shape)
    for i in random.integers(0, len(operand.data), random.integers(1, 2 + len(operand.data))):
        operand.data[i] = random.choice(SPECIAL)
    return operand


def test_spoiled_operands_never_make_a_kernel_leave_its_buffers():
    with c_kernels() as calls:
        record_calls()
        good = {
            name: list(group) for name, group in itertools.groupby(sorted(calls, key=_name), _name)
        }
        assert set(good) == set(SIGNATURES)
        random, statuses = matrices.seeded("spoil"), set()
        for name, _ in itertools.product(good, range(300)):
            operands = [_copy(x) for x in good[name][random.integers(len(good[name]))][1]]
            for i in random.integers(0, len(operands), random.integers(1, 3)):
                operands[i] = spoil(random, SIGNATURES[name][i], operands[i])
            statuses.add(binding.Kernel(name)(*operands))
        assert len(statuses) >= 8


def _name(call):
    return call[0]


def _copy(operand):
    if isinstance(operand, la.Matrix):
        return binding.wrap(operand.data[:], operand.shape)
    return operand[:] if isinstance(operand, array) else operand


def test_svd_where_some_columns_are_kept_and_others_count_as_zero():
    random = matrices.seeded("one huge entry")
    with c_kernels():
        for _ in range(600):
            a = random.normal(size=(10, 10))
            a[random.integers(10), random.integers(10)] = 10 ** random.uniform(29, 32)
            a = matrices.rounded(a)
            assert accuracy.worst(accuracy.svd(a, *HostBoard().call("la.svd", a))) <= accuracy.LIMIT
