import numpy as np
import pytest
from app_helpers import assert_allocates_nothing, raises, relative_error, rounded, using
from sklearn.decomposition import PCA

PERIODS = (37, 41, 43)  # their product is above 50,000, so no sample comes twice


def check_model(board, samples, k):
    reference = PCA(k, svd_solver="full").fit(samples)
    board.exec("assert pca.fit() is pca", timeout=600)
    for name, tolerances in [
        ("explained_variance_", dict(rtol=1e-3)),
        ("explained_variance_ratio_", dict(rtol=1e-3)),
        ("components_", dict(atol=1e-3)),
        ("mean_", dict(rtol=2e-7, atol=1e-7 * samples.std())),
    ]:
        np.testing.assert_allclose(board.get(f"pca.{name}"), getattr(reference, name), **tolerances)
    assert board.get("pca.n_samples_seen_") == len(samples)
    return reference


def tables_about_2048(n):
    rng = np.random.default_rng(0)
    spreads = np.concatenate([[2.2, 1.8, 1.5, 1.2], np.linspace(0.9, 0.6, n - 4)])
    mixing = spreads[:, None] * np.linalg.qr(rng.normal(size=(n, n)))[0] / np.sqrt(3)
    tables = [np.round(1024 * rng.normal(size=(p, n)) @ mixing) / 1024 for p in PERIODS]
    tables[0] += 2048
    return tables


def check_long_stream(board, count, starts_with_zeros, n=32):
    """Each sample is the sum of a row from each of three tables, which the board can hold."""
    tables = tables_about_2048(n)
    # The rows are made first: made one by one among the link's garbage, they would split the heap.
    using(board, "pca").exec(f"""
import gc
gc.collect()
pca, x = PCA({n}, 4), la.zeros({n})
tables = [[la.zeros({n}) for _ in range(period)] for period in {PERIODS}]
""")
    for i, table in enumerate(tables):
        for j, row in enumerate(table):
            board.call(f"tables[{i}][{j}].load", row)
    script = f"""
def feed(add, a, b, c):
    if {starts_with_zeros}:
        pca.add(x)
    for i in range({count}):
        pca.add(add(add(a[i % 37], b[i % 41], x), c[i % 43], x))
feed(la.add, *tables)
del tables
"""
    board.exec(script, timeout=600)
    samples = sum(table[np.arange(count) % len(table)] for table in tables)
    reference = check_model(board, np.vstack([np.zeros((int(starts_with_zeros), n)), samples]), 4)
    if count == 50_000:
        found = board.get("pca.explained_variance_")
        np.testing.assert_allclose(found, reference.explained_variance_, rtol=1e-4)


@pytest.mark.parametrize("starts_with_zeros", [False, True])
def test_50000_samples_about_2048(small_board, starts_with_zeros):
    if small_board.backend == "native":
        check_long_stream(small_board, 50_000, starts_with_zeros)
    elif starts_with_zeros:
        check_long_stream(small_board, 600, True, 6)
    else:
        # From the host, since this backend has no room for the tables beside 32 features.
        samples = sum(table[np.arange(50) % len(table)] for table in tables_about_2048(32))
        using(small_board, "pca").exec("pca = PCA(32, 4)")
        for sample in samples:
            small_board.call("pca.add", sample)
        check_model(small_board, samples, 4)


def test_50000_samples_on_x64(unix_board):
    check_long_stream(unix_board, 50_000, True, 32 if unix_board.backend == "native" else 12)


@pytest.mark.parametrize("unix_board", ["native"], indirect=True)
def test_past_the_last_whole_float32(unix_board):
    """After 2**24 samples a plain float32 count, mean or sum would stand still."""
    using(unix_board, "pca").exec("""
pca = PCA(2, 2)
def feed(add, first, second):
    for _ in range(9_000_000):
        add(first)
        add(second)
feed(pca.add, la.matrix((2047, 10)), la.matrix((2050, 14)))
pca.fit()
""")
    assert unix_board.get("pca.n_samples_seen_") == 18_000_000
    np.testing.assert_allclose(unix_board.get("pca.mean_"), [2048.5, 12], rtol=1e-7)
    np.testing.assert_allclose(unix_board.get("pca.get_covariance()"), [[2.25, 3], [3, 4]], 1e-6)


def small_model(board, scale=1.0):
    rng = np.random.default_rng(1)
    samples = rounded(scale * (5 + rng.normal(size=(30, 5)) @ rng.normal(size=(5, 5))))
    using(board, "pca").exec("pca = PCA(5, 2)")
    board.call("pca.add", samples)
    return samples, check_model(board, samples, 2)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e11])
def test_transforms_are_scikit_learns(board, scale):
    samples, reference = small_model(board, scale)
    scores = reference.transform(samples)
    rebuilt = reference.inverse_transform(scores)
    residuals = np.sum((samples - rebuilt) ** 2, axis=1)
    for rows in (slice(None), 3):
        assert relative_error(board.call("pca.transform", samples[rows]), scores[rows]) < 1e-5
        found = board.call("pca.inverse_transform", scores[rows])
        assert relative_error(found, rebuilt[rows]) < 1e-5
        assert relative_error(board.call("pca.residual", samples[rows]), residuals[rows]) < 1e-4
    assert relative_error(board.get("pca.get_covariance()"), np.cov(samples.T)) < 1e-5


def test_the_very_largest_entry_is_positive(board):
    samples = rounded(np.outer([-2, -1, 0.5, 3], [1, -1.0005, 0.2]))
    using(board, "pca").exec("pca = PCA(3, 1)")
    board.call("pca.add", samples)
    check_model(board, samples, 1)


def test_residual_is_never_negative(board):
    """Inside the subspace, where a difference of squared lengths is all rounding."""
    _, reference = small_model(board)
    inside = reference.inverse_transform(1000 * np.random.default_rng(2).normal(size=(40, 2)))
    residuals = board.call("pca.residual", inside)
    assert residuals.min() >= 0 and residuals.max() < 1e-3


def test_constant_and_dependent_features(board):
    using(board, "pca").exec("pca = PCA(3, 3)\npca.add([(7, 7, 7)] * 2)\npca.fit()")
    assert not np.any(board.get("pca.explained_variance_, pca.explained_variance_ratio_"))
    board.exec("for i in range(9): pca.add((7 + i, 7 + 3 * i, 7))\npca.fit()")
    ratios, components = board.get("pca.explained_variance_ratio_, pca.components_")
    assert ratios.min() >= 0 and ratios[0] == pytest.approx(1)
    np.testing.assert_allclose(components @ components.T, np.eye(3), atol=1e-6)


def test_refit_and_reset(board):
    samples, _ = small_model(board)
    board.exec("transform = pca.transform")
    board.call("pca.add", 2 * samples)
    check_model(board, np.vstack([samples, 2 * samples]), 2)
    board.exec("pca.reset()")
    board.call("pca.add", samples[:9])
    expected = check_model(board, samples[:9], 2).transform(samples)[0]
    assert relative_error(board.call("transform", samples[0]), expected) < 1e-5


def test_fit_takes_rows_as_in_scikit_learn(board):
    samples, _ = small_model(board)
    with raises("LinAlgError", "2 samples"):
        board.call("pca.fit", samples[:1])
    assert board.get("pca.n_samples_seen_") == 30
    found = board.call("lambda rows: pca.fit(rows).mean_", samples[:9])
    np.testing.assert_allclose(found, check_model(board, samples[:9], 2).mean_, rtol=1e-6)


def test_a_bad_sample_changes_nothing(board):
    small_model(board)
    before = board.get("pca.get_covariance()")
    for sample, kind, text in [
        ("(1, 2, 3, 4, nan)", "ValueError", "NaN"),
        ("array('h', [1, 2])", "ValueError", "(2,) and (5,)"),
        ("(1, 2, 3, 4, 1e30)", "LinAlgError", "range"),
        ("[(1, 2, 3, 4, 5), (1, 2, 3, 4, inf)]", "ValueError", "NaN"),
        ("b'abcde'", "TypeError", "bytes"),
    ]:
        for method in ("add", "residual"):
            with raises(kind, text):
                board.exec(f"pca.{method}({sample})")
    assert board.get("pca.n_samples_seen_") == 30
    np.testing.assert_array_equal(board.get("pca.get_covariance()"), before)


def test_bad_settings_and_calls_before_fit(board):
    using(board, "pca").exec("pca = PCA(2, 1)\npca.add((1, 2))")
    for call, kind, text in [
        ("PCA(2, 3)", "ValueError", "n_components"),
        ("PCA(2, 0)", "ValueError", "at least 1"),
        ("PCA(2, 0.9)", "TypeError", "integers"),
        ("PCA(100000, 2)", "ValueError", "limit"),
        ("pca.fit()", "LinAlgError", "2 samples"),
        ("pca.transform((1, 2))", "ValueError", "call fit"),
        ("pca.inverse_transform((1,))", "ValueError", "call fit"),
        ("pca.residual((1, 2))", "ValueError", "call fit"),
        ("pca.save('model')", "ValueError", "call fit"),
    ]:
        with raises(kind, text):
            board.exec(call)


@pytest.mark.parametrize("x", ["array('H', range(5))", "[0.5] * 5", "la.ones(5)"])
def test_add_and_transform_allocate_nothing(native_board, x):
    small_model(native_board)
    native_board.exec(f"x, scores = {x}, la.zeros(2)")
    assert_allocates_nothing(native_board, "pca.add(x); pca.transform(x, out=scores)", 100)
    assert native_board.get("pca.n_samples_seen_") == 230
    np.testing.assert_array_equal(*native_board.get("scores, pca.transform(x)"))


def test_bad_sizes_are_named(board):
    for count, kind in ("0", "ValueError"), ("0.9", "TypeError"):
        with raises(kind, "PCA: n_features and n_components"):
            using(board, "pca").exec(f"PCA(3, {count})")


@pytest.mark.parametrize("decades", [0, 1.5, 6])
def test_every_variance_of_many_features_keeps_its_digits(board, decades):
    """Like units take the SVD, and mixed ones the Jacobi method."""
    rng = np.random.default_rng(3)
    samples = rounded(rng.normal(size=(40, 12)) * np.logspace(0, -decades, 12))
    using(board, "pca").exec("pca = PCA(12, 12)")
    board.call("pca.add", samples)
    board.exec("pca.fit()")
    _, S, Vh = np.linalg.svd(samples - samples.mean(0))
    variances, components = board.get("pca.explained_variance_, pca.components_")
    np.testing.assert_allclose(variances, S**2 / 39, rtol=5e-6)
    np.testing.assert_allclose(abs(components @ Vh.T), np.eye(12), atol=2e-5)
    assert np.all(components.max(1) > -components.min(1))
