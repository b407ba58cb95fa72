import json

import numpy as np
import pytest
from app_helpers import assert_allocates_nothing, directions, raises, relative_error, using
from scipy.spatial.transform import Rotation

CENTRE = np.array([5000.0, -3000, 4000])
DISTORTION = np.array([[1.2, 0.1, -0.05], [0.1, 0.8, 0.15], [-0.05, 0.15, 1.0]])


def collect(board, points):
    using(board, "fit").exec("import gc\ne = Ellipsoid()")
    add_more(board, points)


def add_more(board, points):
    for start in range(0, len(points), 250):
        board.call("lambda rows: any(e.add(row) for row in rows)", points[start : start + 250])


def spread(points):
    radii = np.linalg.norm(points, axis=1)
    return radii.std() / radii.mean()


def test_2000_samples_far_from_zero(small_board):
    points = CENTRE + 1000 * directions(np.random.default_rng(0), 2000)
    collect(small_board, points[:500])
    before = small_board.get("(gc.collect(), gc.mem_alloc())[1]")
    add_more(small_board, points[500:])
    # The 1,500 samples would take 18 kB; the link's own leavings vary by a few blocks.
    assert small_board.get("(gc.collect(), gc.mem_alloc())[1]") - before < 512
    small_board.exec("c = e.solve()")
    offset, matrix, rms, count = small_board.get("c.offset, c.matrix, c.rms, e.count")
    assert np.abs(offset - CENTRE).max() < 0.01
    assert relative_error(matrix, np.eye(3) / 1000) < 1e-5
    assert rms < 1e-5 and count == 2000


@pytest.mark.parametrize("name, reference", [("ab", 0.0028), ("bh", 0.0048), ("hj", 0.0016)])
def test_real_logs(small_board, shared_data, name, reference):
    log = json.loads(shared_data(f"magcal/{name}.json").read_text())
    points = np.reshape(log["shots"]["mag"][:72], (24, 3))
    collect(small_board, points)
    small_board.exec("c = e.solve()")
    found = spread(small_board.call("lambda rows: la.matrix([c.apply(r) for r in rows])", points))
    assert found <= 1.1 * reference
    assert small_board.get("c.rms") == pytest.approx(found, rel=0.02)


@pytest.mark.parametrize(
    "radius, centre, count, lowest",
    [(1000, CENTRE, 9, -1), (1000, CENTRE, 60, 0.3), (5e-5, CENTRE * 1e-8, 30, -1)]
    + [(100, [32768] * 3, 30, -1), (1e9, [0, 0, 0], 30, -1)],
)
def test_soft_iron_in_any_units(board, radius, centre, count, lowest):
    units = directions(np.random.default_rng(1), count, lowest)
    points = centre + radius * units @ DISTORTION
    collect(board, points)
    board.exec("c = e.solve(radius=48)")
    assert np.abs(board.get("c.offset") - centre).max() < 1e-4 * radius
    assert relative_error(board.get("c.matrix"), np.linalg.inv(DISTORTION) * 48 / radius) < 1e-4
    assert relative_error(board.call("c.apply", points), 48 * units) < 1e-4


@pytest.mark.parametrize("lowest, noise, error", [(-1, 50, 20), (0, 10, 30)])
def test_noisy_samples(board, lowest, noise, error):
    rng = np.random.default_rng(2)
    collect(board, CENTRE + 1000 * directions(rng, 200, lowest) + rng.normal(0, noise, (200, 3)))
    offset, rms = board.get("e.solve().offset, e.solve().rms")
    assert np.abs(offset - CENTRE).max() < error
    assert rms == pytest.approx(noise / 1000, rel=0.2)


def poor_coverage(name, rng):
    circle = directions(rng, 60, 0, 0)
    return {
        "level circle": circle,
        "tilted circle": Rotation.random(rng=rng).apply(directions(rng, 60, 0.9, 0.9)),
        "two circles": np.vstack([circle[:30], circle[30:, ::-1]]),
        "six faces": np.tile(np.vstack([np.eye(3), -np.eye(3)]), (10, 1)),
        "at rest": np.ones((60, 3)),
        "eight samples": directions(rng, 8),
        "hyperboloid": (lambda z: np.hypot(1, z) * circle + z * [0, 0, 1])(
            rng.normal(size=(60, 1))
        ),
    }[name]


@pytest.mark.parametrize(
    "name",
    ["level circle", "tilted circle", "two circles", "six faces", "at rest", "eight samples"]
    + ["hyperboloid"],
)
def test_poor_coverage_asks_for_more_directions(board, name):
    rng = np.random.default_rng(3)
    for noise in (0, 3, 40):
        points = CENTRE + 1000 * poor_coverage(name, rng)
        collect(board, points + rng.normal(0, noise, points.shape))
        with raises("LinAlgError", "turn the sensor through more directions"):
            board.exec("e.solve()")


def test_more_directions_then_succeed(board):
    rng = np.random.default_rng(4)
    collect(board, CENTRE + 1000 * directions(rng, 20, 0, 0))
    with raises("LinAlgError", "one plane"):
        board.exec("e.solve()")
    add_more(board, CENTRE + 1000 * directions(rng, 20))
    assert np.abs(board.get("e.solve().offset") - CENTRE).max() < 0.01
    board.exec("e.reset()")
    with raises("LinAlgError", "at least 9 samples, not 0"):
        board.exec("e.solve()")


def test_raw_samples_batches_and_power_up_zeros(board):
    points = np.round(CENTRE + 1000 * directions(np.random.default_rng(5), 12))
    collect(board, points)
    expected = board.get("e.solve().offset")
    board.put("rows", points.astype(int).tolist())
    for feed in [
        "for row in rows: e.add(array('h', row))",
        "for row in rows: e.add(memoryview(array('i', [0] + row))[1:])",
        "for row in [(0, 0, 0)] * 2 + rows: e.add(tuple(row))",
        "e.add(rows)",
    ]:
        board.exec("e.reset()\n" + feed)
        np.testing.assert_array_equal(board.get("e.solve().offset"), expected)


def test_a_bad_sample_changes_nothing(board):
    points = CENTRE + 1000 * directions(np.random.default_rng(6), 12)
    collect(board, points)
    expected = board.get("e.solve().matrix")
    board.exec("e.reset()")
    for part in (points[:6], points[6:]):
        for sample, kind, text in [
            ("(1, 2, nan)", "ValueError", "NaN"),
            ("(1, 2)", "ValueError", "(2,) and (3,)"),
            ("(1, 2, 1e30)", "LinAlgError", "range"),
            ("[(1, 2, 3), (inf, 2, 3)]", "ValueError", "NaN"),
            ("(1, 2, None)", "TypeError", "NoneType"),
            ("'xyz'", "TypeError", "str"),
        ]:
            with raises(kind, text):
                board.exec(f"e.add({sample})")
        add_more(board, part)
    np.testing.assert_array_equal(board.get("e.solve().matrix"), expected)
    with raises("ValueError", "radius"):
        board.exec("e.solve(0)")


def test_apply(board):
    using(board, "fit").exec("c = Calibration((1, 2, 3), [[2, 0, 0], [0, 1, 1], [0, 0, 4]])")
    board.exec("v = la.matrix([2, 4, 6]); assert c.apply(v, out=v) is v")
    for found in board.get("v, c.apply(array('h', [2, 4, 6])), c.apply([[2, 4, 6]])[0].copy()"):
        np.testing.assert_array_equal(found, [2, 5, 12])
    assert board.get("c.apply((1, 2, 3)) is not c.apply((1, 2, 3))")
    for call, kind, text in [
        ("c.apply((1, 2))", "ValueError", "(2,) and (3,)"),
        ("c.apply((1, 2, nan), v)", "ValueError", "NaN"),
        ("c.apply((1, 2, 3), la.zeros(4))", "ValueError", "(4,) and (3,)"),
        ("c.apply((1, 2, 3), [0, 0, 0])", "TypeError", "Matrix"),
        ("c.apply(3, v)", "TypeError", "int"),
        ("c.apply((1, 2, 3e38))", "LinAlgError", "range"),
        ("Calibration((1, 2), la.eye(3))", "ValueError", "(2,)"),
    ]:
        with raises(kind, text):
            board.exec(call)
    np.testing.assert_array_equal(board.get("v"), [2, 5, 12])


@pytest.mark.parametrize("xyz", ["array('h', [1, 2, 3])", "(1.5, 2, 3)", "la.matrix([1, 2, 3])"])
def test_add_and_apply_allocate_nothing(native_board, xyz):
    using(native_board, "fit")
    native_board.exec(
        f"e, c, xyz, v = Ellipsoid(), Calibration({xyz}, la.eye(3)), {xyz}, la.ones(3)"
    )
    assert_allocates_nothing(native_board, "e.add(xyz); c.apply(xyz, out=v); c.apply(xyz, v)", 200)
    assert native_board.get("e.count, v.tolist()") == (400, [0, 0, 0])


def spiral(count):
    """A sensor that is turned smoothly, from one pole to the other."""
    z, angle = np.linspace(-0.98, 0.98, count), np.linspace(0, 8 * np.pi, count)
    return np.column_stack([np.sqrt(1 - z * z) * f(angle) for f in (np.cos, np.sin)] + [z])


def wild_samples(kind, rng, count):
    return {
        "saturated": np.full((count, 3), 32767.0),
        "one axis": (CENTRE + 1000 * directions(rng, count)) * [0, 1, 1] + [-4096, 0, 0],
        "scattered": CENTRE + directions(rng, count) * 10 ** rng.uniform(3.6, 8, (count, 1)),
        "inside": CENTRE + 200 * directions(rng, count),
    }[kind]


@pytest.mark.parametrize("kind", ["saturated", "one axis", "scattered", "inside"])
@pytest.mark.parametrize("place", ["first", "together", "apart"])
def test_wild_samples_are_set_aside(board, kind, place):
    rng = np.random.default_rng(7)
    for count, wild, scale in (24, 1, 1e-8), (60, 3, 1e3), (120, 12, 1):
        is_smooth = count == 60 and kind != "inside"
        units = spiral(count) if is_smooth else directions(rng, count)
        clean = CENTRE + 1000 * units @ DISTORTION + rng.normal(0, 2, (count, 3))
        at = rng.integers(0, count, wild if place == "apart" else 1) * (place != "first")
        points = np.insert(clean, np.resize(at, wild), wild_samples(kind, rng, wild), 0)
        collect(board, scale * points)
        offset, outliers, added = board.get("e.solve().offset, e.outliers, e.count")
        assert (outliers, added) == (wild, count + wild)
        assert np.abs(offset / scale - CENTRE).max() < 4


@pytest.mark.parametrize(("count", "wild"), [(60, 1), (150, 3), (400, 12)])
@pytest.mark.parametrize("distance", [0.1, 0.5, 1.6])
def test_wild_samples_that_come_before_the_first_turn_do_not_bend_the_fit(
    quick_board, count, wild, distance
):
    rng = np.random.default_rng(count)
    clean = CENTRE + 1000 * spiral(count) @ DISTORTION + rng.normal(0, 2, (count, 3))
    early = CENTRE + 1000 * distance * directions(rng, wild)
    collect(quick_board, np.insert(clean, 5, early, 0))
    quick_board.exec("c = e.solve()")
    offset, rms = quick_board.get("c.offset, c.rms")
    assert np.abs(offset - CENTRE).max() < 4 and rms < 0.01


@pytest.mark.parametrize("noise", [0, 3, 30])
def test_clean_data_lose_no_sample(board, noise):
    rng = np.random.default_rng(8)
    at_rest = np.tile(spiral(1), (50, 1))
    for units in [directions(rng, count) for count in (20, 33, 70)] + [np.r_[at_rest, spiral(60)]]:
        collect(board, CENTRE + 1000 * units @ DISTORTION + rng.normal(0, noise, units.shape))
        assert board.get("e.solve() and (e.outliers, e.count)") == (0, len(units))


def test_wild_samples_do_not_make_up_for_poor_coverage(board):
    rng = np.random.default_rng(9)
    circle = CENTRE + 1000 * directions(rng, 60, 0, 0) + rng.normal(0, 2, (60, 3))
    for count in (1, 5, 12):
        collect(board, np.r_[circle, wild_samples("scattered", rng, count)])
        with raises("LinAlgError", "turn the sensor through more directions"):
            board.exec("e.solve()")


def test_noise_does_not_pull_the_centre_of_half_a_sphere(native_board):
    rng = np.random.default_rng(10)
    collect(native_board, CENTRE + 1000 * directions(rng, 8000, 0) + rng.normal(0, 20, (8000, 3)))
    assert np.abs(native_board.get("e.solve().offset") - CENTRE).max() < 15
