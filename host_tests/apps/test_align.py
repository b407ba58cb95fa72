from decimal import Decimal, localcontext
from itertools import product

import numpy as np
import pytest
from app_helpers import assert_allocates_nothing, directions, raises, rounded, using
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

UNDETERMINED = "LinAlgError", "the rotation cannot be determined"


def assert_same_rotation(R, expected):
    np.testing.assert_allclose(R @ R.T, np.eye(3), atol=2e-6)
    assert np.linalg.det(R) == pytest.approx(1, abs=2e-6)
    assert np.degrees((Rotation.from_matrix(R) * expected.inv()).magnitude()) < 0.001


def check_wahba(board, source, target, weights=None):
    source, target = rounded(source), rounded(target)
    found = board.call(f"Wahba({len(source)}).run", source, target, weights)
    assert_same_rotation(found, Rotation.align_vectors(target, source, weights)[0])


def check_kabsch(board, source, target, weights=None):
    source, target = rounded(source), rounded(target)
    R, t = board.call("kabsch", source, target, weights)
    start, end = np.average(source, 0, weights), np.average(target, 0, weights)
    expected = Rotation.align_vectors(target - end, source - start, weights)[0]
    assert_same_rotation(R, expected)
    assert np.abs(t - (end - expected.apply(start))).max() < 1e-5 * np.abs([source, target]).max()


@settings(max_examples=12)
@given(seed=st.integers(0, 2**32), count=st.integers(5, 30), weighted=st.booleans())
def test_agrees_with_scipy(small_board, seed, count, weighted):
    rng = np.random.default_rng(seed)
    source = rng.normal(size=(count, 3))
    target = Rotation.random(rng=rng).apply(source) + 0.05 * rng.normal(size=(count, 3))
    weights = rng.uniform(0.2, 3, count) if weighted else None
    check_wahba(using(small_board, "align"), source, target, weights)
    check_kabsch(small_board, source + [3, 1, -2], target + [10, -20, 5], weights)


def test_never_a_reflection(board):
    using(board, "align")
    for seed in range(6):
        rng = np.random.default_rng(seed)
        turn, cloud = Rotation.random(rng=rng), rng.normal(size=(12, 3)) * [3, 2, 1]
        pair, flat = directions(rng, 2), Rotation.random(rng=rng).apply(cloud * [1, 1, 0])
        check_wahba(board, pair, turn.apply(pair) + 0.01 * rng.normal(size=(2, 3)))
        check_kabsch(board, cloud[:3], turn.apply(cloud[:3]))
        for check in (check_wahba, check_kabsch):
            check(board, flat, turn.apply(flat))
            check(board, cloud, turn.apply(cloud * [1, 1, -1]))


@pytest.mark.parametrize("axis", [[0, 0, 0], [1, 0, 0], [0, 0, 1], [0.6, 0, 0.8]])
def test_no_turn_and_half_turns(board, axis):
    turn = Rotation.from_rotvec(np.pi * np.array(axis))
    for source in (np.eye(3), np.eye(3)[:2]):
        check_wahba(using(board, "align"), source, turn.apply(source))


@pytest.mark.parametrize("scale, distance", [(1e-30, 0), (1e30, 0), (1, 1e5)])
def test_units_and_distance_do_not_matter(board, scale, distance):
    rng = np.random.default_rng(1)
    source = rng.normal(size=(40, 3))
    target = Rotation.random(rng=rng).apply(source)
    check_kabsch(using(board, "align"), scale * source + distance, scale * target - distance)


def test_raw_counts_and_normalize(board):
    raw, world = np.array([[300, -5000, 15000], [210, 90, -400]]), [[0, 0, 1], [0.5, 0, -0.8]]
    using(board, "align").exec(f"raw, world = array('h', {raw.ravel().tolist()}), {world}")
    expected = Rotation.align_vectors(world, raw)[0]
    assert_same_rotation(board.get("Wahba(2).run([raw[:3], raw[3:]], world)"), expected)
    units = [v / np.linalg.norm(v, axis=1, keepdims=True) for v in (world, raw)]
    board.exec("plan = Wahba(2, normalize=True)\nplan.run(raw, world, weights=(3, 1))")
    assert_same_rotation(board.get("plan.R"), Rotation.align_vectors(*units, [3, 1])[0])


def test_undetermined_rotations(board):
    using(board, "align").exec("""
plan = Wahba(2)
line = [(900 + 0.3 * i, 0.7 * i, -0.1 * i) for i in range(20)]
before = plan.run([(1, 0, 0), (0, 1, 0)], [(0, 1, 0), (0, 0, 1)]).copy()
""")
    for call in [
        "plan.run([(1, 2, 3), (-2, -4, -6)], [(1, 0, 0), (0, 1, 0)])",
        "plan.run([(1, 0, 0), (0, 1, 0)], [(0.1, 0.2, 0.3), (0.3, 0.6, 0.9)])",
        "plan.run(la.zeros((2, 3)), la.eye(2, 3))",
        "plan.run(la.eye(2, 3), la.eye(2, 3), (1, 0))",
        "Wahba(2, True).run([(1, 0, 0), (0, 0, 0)], la.eye(2, 3))",
        "Wahba(1).run([(1, 0, 0)], [(0, 1, 0)])",
        "Wahba(3).run(la.eye(3), -la.eye(3))",
        "kabsch(line, line)",
        "kabsch(la.eye(2, 3), la.eye(2, 3))",
        "kabsch([(0.1, 2, 3)] * 7, line[:7])",
        "kabsch(la.eye(3), la.eye(3), (0, 0, 0))",
        "nearest_rotation(la.zeros((3, 3)))",
        "nearest_rotation(la.diag((1, 1, -1)))",
        "nearest_rotation(la.diag((1, -1)))",
    ]:
        with raises(*UNDETERMINED):
            board.exec(call)
    np.testing.assert_array_equal(*board.get("plan.R, before"))


@pytest.mark.parametrize("n", [2, 3])
def test_nearest_rotation(board, n):
    using(board, "align")
    for a in rounded(np.random.default_rng(2).normal(size=(8, n, n))):
        U, _, Vh = np.linalg.svd(a)
        U[:, -1] *= np.linalg.det(U @ Vh)
        np.testing.assert_allclose(board.call("nearest_rotation", a), U @ Vh, atol=1e-5)


def test_bad_input(board):
    using(board, "align").exec("plan, I = Wahba(3), la.eye(3)")
    for function in ("plan.run", "kabsch"):
        for arguments, kind, text in [
            ("I, la.eye(4, 3)", "ValueError", "(3, 3) and (4, 3)"),
            ("la.eye(3, 2), la.eye(3, 2)", "ValueError", "(3, 2)"),
            ("I, I, (1, 1)", "ValueError", "(2,)"),
            ("I, [(1, 0, 0), (0, 1, 0), (0, 0, nan)]", "ValueError", "NaN"),
            ("I, I, (1, inf, 1)", "ValueError", "NaN"),
            ("I, I, (1, -1, 1)", "ValueError", "weight is negative"),
            ("I, 'abc'", "TypeError", "str"),
        ]:
            with raises(kind, text):
                board.exec(f"{function}({arguments})")
    for call, text in [
        ("plan.run(la.eye(2, 3), la.eye(2, 3))", "(2, 3) and (3, 3)"),
        ("Wahba(0)", "at least 1"),
        ("nearest_rotation(la.eye(4))", "(4, 4)"),
        ("nearest_rotation(la.eye(2, 3))", "square"),
    ]:
        with raises("ValueError", text):
            board.exec(call)


@pytest.mark.parametrize("kind", ["la.matrix(rows)", "rows", "array('h', rows[0] + rows[1])"])
def test_run_allocates_nothing(native_board, kind):
    using(native_board, "align").exec(f"rows = [[0, 9, 0], [0, 0, 9]]\nsource = {kind}")
    native_board.exec("plan, target, weights = Wahba(2), la.eye(2, 3), (1, 2e9)")
    assert_allocates_nothing(
        native_board, "plan.run(source, target); plan.run(rows, target, weights)"
    )
    np.testing.assert_allclose(native_board.get("plan.R"), np.roll(np.eye(3), 1, 1), atol=1e-6)


def test_run_fits_in_a_tenth_of_a_millisecond(fresh_board):
    """Modelled cycles are a count, the same on every machine."""
    board = using(fresh_board("native"), "align")
    board.exec("""
from time import ticks_cpu, ticks_diff
def cycles(source, target):
    plan = Wahba(len(source))
    start = ticks_cpu()
    plan.run(source, target)
    return ticks_diff(ticks_cpu(), start)
""")
    rng = np.random.default_rng(3)
    for count in (2, 3, 4, 16) * 8:
        source = directions(rng, count)
        target = Rotation.random(rng=rng).apply(source) + 0.01 * rng.normal(size=(count, 3))
        assert board.call("cycles", source, target) <= 24_000


def best_rotation(source, target, weights, centre=False):
    """In 60 digits: with one pair 1e12 times the rest, float64 has only four left."""
    with localcontext(prec=60):
        exact = np.vectorize(lambda value: Decimal(float(value)), otypes=[object])
        s, t, w = exact(source), exact(target), exact(weights)[:, None]
        if centre:
            s, t = (x - (w * x).sum(0) / w.sum() for x in (s, t))
        B = (w * t).T @ s
        z = np.array([B[2, 1] - B[1, 2], B[0, 2] - B[2, 0], B[1, 0] - B[0, 1]])
        K = np.zeros((4, 4), object)
        K[:3, :3], K[:3, 3], K[3, :3] = B + B.T - B.trace() * np.eye(3, dtype=int), z, z
        K[3, 3] = B.trace()
        # Davenport's quaternion is the leading eigenvector, found by repeated squaring.
        K = K + abs(K).sum() * np.eye(4, dtype=int)
        for _ in range(70):
            K = K @ K / K.trace() ** 2
        return Rotation.from_quat(K[np.argmax(K.diagonal())].astype(float))


def degrees_between(R, expected):
    np.testing.assert_allclose(R @ R.T, np.eye(3), atol=2e-6)
    return np.degrees((Rotation.from_matrix(R) * expected.inv()).magnitude())


def uneven_pairs(rng, count, ratio, through, noise):
    source = directions(rng, count)
    if rng.random() < 0.2:
        source[:2] = np.eye(3)[rng.permutation(3)[:2]]
    target = Rotation.random(rng=rng).apply(source) + noise * rng.normal(size=(count, 3))
    weights, heavy = np.ones(count), rng.integers(count)
    if through == "weights":
        weights[heavy] = ratio
    else:
        source[heavy] *= ratio ** (0.5 if through == "lengths" else 1)
        target[heavy] *= ratio ** (0.5 if through == "lengths" else 0)
    scale = 10 ** rng.uniform(-8, 8)
    return rounded(source * scale), rounded(target * scale), rounded(weights / scale)


@pytest.mark.parametrize("through", ["weights", "lengths", "one length"])
def test_one_pair_outweighs_the_rest(board, through):
    using(board, "align")
    rng = np.random.default_rng(7)
    for ratio, count, noise in product((1e2, 1e4, 1e6, 1e9, 1e12), (2, 3, 12), (0, 0.05)):
        pairs = uneven_pairs(rng, count, ratio, through, noise)
        found = board.call(f"Wahba({count}).run", *pairs)
        assert degrees_between(found, best_rotation(*pairs)) < 0.01, (ratio, count, noise)
        pairs = uneven_pairs(rng, count + 2, ratio, through, noise)
        found = board.call("kabsch", *pairs)[0]
        assert degrees_between(found, best_rotation(*pairs, True)) < 0.01, (ratio, count, noise)


def test_heavy_pairs_do_not_settle_a_line(board):
    using(board, "align")
    rng = np.random.default_rng(8)
    for ratio, count in product((1, 1e3, 1e6, 1e12), (2, 5)):
        along, turn = rng.uniform(1, 2, (count, 1)), Rotation.random(rng=rng)
        line, weights = along * directions(rng, 1), np.r_[ratio, np.ones(count - 1)]
        far = line * np.sqrt(weights)[:, None]
        for function, source, own in [
            (f"Wahba({count}).run", line, weights),
            (f"Wahba({count}).run", far, None),
            ("kabsch", line + 30, weights),
            ("kabsch", far, None),
        ]:
            with raises(*UNDETERMINED):
                board.call(function, source, turn.apply(source), own)
