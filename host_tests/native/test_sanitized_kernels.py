"""The C kernels on the host, under AddressSanitizer and UBSan, with guards around each buffer."""

from array import array
from contextlib import suppress

import numpy as np
import pytest
from kernel_calls import KERNELS, fitting_shapes
from sanitized import HostBoard, c_kernels

import linalg32 as la
import matrices
from linalg32._backend import kernel
from linalg32._kernels.binding.roles import INTEGER, MADE, NUMBER, OPTIONAL, STATE
from linalg32_host import accuracy
from routines import ROUTINES, measured

SPECIAL = [np.nan, np.inf, -np.inf, 3e38, -3e38, 1e-45, 1e-38, 1e20, 1e-20, 0.0, -0.0]


@pytest.mark.parametrize("as_views", [False, True], ids=["dense", "views"])
@pytest.mark.parametrize("name", ROUTINES)
def test_every_routine_on_every_kind_and_size(name, as_views):
    with c_kernels(matrices.seeded(name) if as_views else None):
        for kind in ROUTINES[name][1]:
            for shape, ratios in measured(HostBoard(), name, kind, seed=1).items():
                assert accuracy.worst(ratios) <= accuracy.LIMIT, (kind, shape, ratios)


def test_the_self_test_passes_on_views():
    with c_kernels(matrices.seeded("self-test")) as server:
        assert la.selftest()
    assert {KERNELS[name].pack for name in server.statuses} == {x.pack for x in KERNELS.values()}


def test_the_applications_keep_to_their_buffers():
    from linalg32 import align, fit, large, pca

    random = matrices.seeded("calls")
    points = random.normal(size=(40, 3))
    points /= np.linalg.norm(points, axis=1)[:, None]
    with c_kernels(random) as server:
        sphere, line, model = fit.Ellipsoid(), fit.LeastSquares(3), pca.PCA(3, 2)
        for point in points:
            sphere.add(point), line.add(point, 1), model.add(point)
        sphere.solve().apply(points[0]), line.solve(), model.fit().transform(points[0])
        model.residual(points[0])
        fit.polyfit(points[:, 0], points[:, 1], 2)(points[:, 2])
        align.kabsch(points, points)
        large.eig_banded(random.normal(size=(3, 9)), select=(0, 2))
    assert {x.name for x in KERNELS.values() if x.pack == "streams"} <= set(server.statuses)


def plausible(random, role, shape):
    """An operand of the right shape, with values that a kernel may well accept."""
    if role == INTEGER:
        return shape
    if role == NUMBER:
        return float(random.choice([0, 0.5, 1]))
    if role == STATE:
        return array("i", [1, 0, 1, 0, 0, 0, 0]) if random.random() < 0.5 else None
    if shape is None:
        return None
    style = random.integers(3)
    values = random.normal(size=shape) if style else np.zeros(shape)
    if style == 2 and len(shape) == 2 and shape[0] == shape[1]:
        values = values @ values.T + np.eye(len(values))
    return la.view(array("f", values.ravel()), shape) if shape else float(values)


def spoil(random, role, operand):
    if role == INTEGER:
        return random.choice([None, 0, 1, -1, 2, 3, 7, 2**30 - 1, 1 - 2**30, 65536])
    if role == STATE:
        return array("i", random.choice([0, 1, 2, -1, 5, 2**31 - 1], 7))
    if isinstance(operand, float):
        return float(random.choice(SPECIAL))
    if role & (OPTIONAL | MADE) and random.random() < 0.3:
        return False if role & OPTIONAL else None
    if not isinstance(operand, la.Matrix) or not operand.size or random.random() < 0.4:
        sizes = [*getattr(operand, "shape", ()), 0, 1, 2, 3, 4, 9]
        return la.ones(tuple(map(int, random.choice(sizes, random.integers(1, 3)))))
    for i in random.integers(0, operand.size, random.integers(1, 2 + operand.size)):
        operand.data[i] = random.choice(SPECIAL)
    return operand


@pytest.mark.parametrize("name", KERNELS)
def test_spoiled_operands_never_make_a_kernel_leave_its_buffers(name):
    entry, random = KERNELS[name], matrices.seeded(name)
    roles, call = [operand.role for operand in entry.operands], kernel(entry.pack, name)
    statuses = set()
    trials = []
    for _ in range(400):
        pairs = zip(roles, fitting_shapes(entry, random), strict=True)
        operands = [plausible(random, *pair) for pair in pairs]
        for i in random.integers(0, len(operands), random.integers(3)):
            operands[i] = spoil(random, roles[i], operands[i])
        trials.append(operands)
    with c_kernels(random) as server:
        for operands in trials:
            with suppress(ValueError):  # a result past the largest size
                statuses.add(call(*operands))
    assert 0 in server.statuses[name] and len(statuses) >= 2


def test_svd_where_some_columns_are_kept_and_others_count_as_zero():
    random = matrices.seeded("one huge entry")
    with c_kernels():
        for _ in range(600):
            a = random.normal(size=(10, 10))
            a[random.integers(10), random.integers(10)] = 10 ** random.uniform(29, 32)
            a = matrices.rounded(a)
            assert accuracy.worst(accuracy.svd(a, *HostBoard().call("la.svd", a))) <= accuracy.LIMIT
