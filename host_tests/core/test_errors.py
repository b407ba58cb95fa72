"""Bad input gets a clear error from every function, and good input is left unchanged."""

import numpy as np
import pytest
from checks import assert_close, raises

import matrices

calls_in = str.split

# Each takes a matrix `a`; `good` and `b` are sound operands of size 3.
FACTORING = calls_in("""
    svd(a) svd(a,method='qr') svdvals(a) svd_compact(a) svd_truncated(a,1) lowrank(a,1) cond(a)
    null_space(a) pinv(a) lstsq(a,b) lu(a) qr(a)
""")
SQUARE_ONLY = calls_in("""
    eigh(a) eigh(a,method='qr') eigvalsh(a) eigh(a,good) eigh(good,a) cholesky(a) inv(a) det(a)
    slogdet(a) solve(a,b) solve_triangular(a,b)
""")
PLANS = calls_in("SVD(3,3).run(a) Eigh(3).run(a) LU(3).run(a) Cholesky(3).run(a) QR(3,3).run(a)")
OTHERS = calls_in("""
    matrix_rank(a) is_symmetric(a) is_positive_definite(a) solve(good,a) lstsq(good,a)
    solve_triangular(good,a) matmul(a,good) matmul(good,a) add(a,good) subtract(good,a)
    multiply(a,2) divide(good,a) add_scaled(good.copy(),2,a) dot(a,b) outer(a,b) norm(a)
    allclose(a,good)
""")
EVERY = FACTORING + SQUARE_ONLY + PLANS + OTHERS

OUTCOME = """
from array import array
good, b = la.matrix([[4, 1, 1], [1, 4, 1], [1, 1, 4]]), la.ones(3)

def outcome(call):
    try:
        eval("la." + call)
    except Exception as error:
        return "%s: %s" % (type(error).__name__, error)
    return "no error"
"""


def assert_refused(board, setup, calls, kind, *words):
    board.exec(OUTCOME + setup)
    outcomes = dict(zip(calls, board.call("lambda c: list(map(outcome, c))", calls), strict=True))
    assert not {
        call: outcome
        for call, outcome in outcomes.items()
        if not outcome.startswith(kind + ":") or not all(word in outcome for word in words)
    }


@pytest.mark.parametrize("value", ["nan", "inf", "-inf"])
def test_nan_and_infinity(board, value):
    for at in ("0, 0", "0, 2", "2, 1", "2, 2"):
        setup = f"a = good.copy(); a[{at}] = float('{value}')"
        assert_refused(board, setup, EVERY, "ValueError", "NaN or infinity")


@pytest.mark.parametrize(
    "a, kind, word",
    [
        ("[[1, 2, 3], [4, 5], [6, 7, 8]]", "ValueError", "ragged"),
        ("[[1, 2, 3], 4, [6, 7, 8]]", "ValueError", "ragged"),
        ("[]", "ValueError", "empty"),
        ("[[], [], []]", "ValueError", "empty"),
        ("[[[1, 2], [3, 4]]]", "ValueError", "dimensions"),
        ("'123'", "TypeError", "str"),
        ("b'123456789012'", "TypeError", "bytes"),
        ("{1: 2}", "TypeError", "dict"),
        ("[[1, 2, 3], [4, None, 6], [7, 8, 9]]", "TypeError", "NoneType"),
        ("[[1, 2, 3], [4, '5', 6], [7, 8, 9]]", "TypeError", "str"),
        ("[[1, 2, 3], [4, 5j, 6], [7, 8, 9]]", "TypeError", "complex"),
    ],
)
def test_what_is_no_matrix(board, a, kind, word):
    assert_refused(board, f"a = {a}", [*EVERY, "matrix(a)"], kind, word)


def test_an_empty_matrix(board):
    assert_refused(board, "a = la.zeros((0, 0))", FACTORING + SQUARE_ONLY + PLANS, "ValueError")


def test_wrong_shapes_are_named(board):
    assert_refused(board, "a = la.ones(3)", FACTORING + SQUARE_ONLY + PLANS, "ValueError", "(3,)")
    assert_refused(board, "a = la.ones((3, 2))", SQUARE_ONLY + PLANS, "ValueError", "(3, 2)")
    pairs = calls_in("""
        solve(good,a) lstsq(good,a) solve_triangular(good,a) eigh(good,a) matmul(good,a)
        add(good,a) multiply(a,good) add_scaled(good,1,a) allclose(good,a) copy_block(good,a)
        add(good,good,a) matmul(good,good,a) transpose(good,a) ones((3,3)).load(a)
    """)
    assert_refused(board, "a = la.eye(2)", pairs + PLANS, "ValueError", "(3, 3)", "(2, 2)")


def test_overlapping_out(board):
    calls = calls_in("matmul(a,good,a) matmul(good,a,out=a) transpose(a,a) cross(b,good[0],b)")
    calls += ["matmul(a,good,la.view(a.data,(3,3)))"]
    assert_refused(board, "a = good.copy()", calls, "ValueError", "overlaps")


def test_wrong_kinds_of_argument(board):
    calls = calls_in("""
        add(good,good,[0]) matmul(good,good,'x') view([1.0],(1,)) view(array('i',[1]),(1,))
        view(bytearray(4),(1,)) zeros(2.0) zeros('2') eye(2.5) SVD(2.0,2) Eigh('3') LU(None)
        svd(None) svd(3) add_scaled([1],2,[1]) add_scaled(b,'2',b) eye(2)[0.5] eye(2)['a']
        SVD(3,3).run(good,sweeps=1.5) SVD(3,3).run(good,hot=True)
    """)
    assert_refused(board, "", calls, "TypeError")


def test_wrong_values_of_argument(board):
    calls = calls_in("""
        svd(good,method='fast') eigh(good,method='fast') qr(good,'raw') norm(good,3) zeros(-1)
        zeros((1,2,3)) SVD(0,3) Eigh(-1) SVD(3,3,max_sweeps=0) SVD(3,3).run(good,sweeps=-1)
        matrix([1,2,3],(2,2)) view(array('f',[1]),(2,)) copy_block(good,good.copy(),-1)
        cross(b,[1,2]) SVD(3,3,False).solve(b) QR(2,3).solve(b) trace(b)
    """)
    assert_refused(board, "", calls, "ValueError")
    assert_refused(board, "", calls_in("eye(2)[2] eye(2)[0,-3] ones(2)[0,0]"), "IndexError")


def test_sizes_past_the_limit_are_refused_before_any_memory_is_taken(board):
    calls = calls_in("""
        zeros((1449,1449)) zeros(2097153) zeros((1<<16,1<<16)) zeros(1<<70) eye(5000)
        ones(1<<30) SVD(2000,2000) SVD(1<<22,1) Eigh(1<<16) LU(1500) Cholesky(1<<40) QR(3,1<<20)
        matrix(range(1<<29)) matrix([[0]*2000]*2000) outer(a,a) diag(a) svd([[0]*2000]*2000)
    """)
    assert_refused(board, "a = la.zeros(2000)", calls, "ValueError", "limit")


def test_results_past_float32s_range(board):
    calls = calls_in("""
        matmul(a,a) add(a,a) multiply(a,2) divide(good,0) svd(a) svd(a,method='qr') eigh(a)
        eigh(a,method='qr') qr(a) norm(a) det(good*1e20) inv(good*1e-20*1e-20)
        solve(good*1e-30,b*1e30) solve_triangular(good*1e-30,b*1e30) lstsq(good*1e-30,b*1e30)
        pinv(good*1e-20*1e-20)
    """)
    assert_refused(board, "a = la.ones((3, 3)) * 3e38", calls, "LinAlgError", "range")
    assert board.get("issubclass(la.LinAlgError, ValueError)") is True


def test_a_refused_update_in_place_changes_nothing(board):
    board.put("a", np.array([1, 3e38, 2]))
    with raises("LinAlgError", "range"):
        board.exec("a *= 2")
    with raises("ValueError", "NaN"):
        board.exec("a += [1, 1, float('nan')]")
    np.testing.assert_array_equal(board.get("a"), np.float32([1, 3e38, 2]))


def test_a_resized_buffer_is_refused(board):
    setup = "a = good.copy(); a.data.append(1)"
    assert_refused(
        board, setup, ["svd(a)", "matmul(a,a)", "Eigh(3).run(a)"], "ValueError", "resized"
    )


def test_every_function_takes_lists_and_leaves_its_input_unchanged(board):
    a = matrices.symmetric("random", 3, definite=True)
    board.exec(OUTCOME)
    for given in (a, a.tolist()):
        board.put("a", given)
        assert board.call("lambda c: [x for x in c if outcome(x) != 'no error']", EVERY) == []
        assert_close(board.get("a"), a, 0)
        assert_close(board.get("good"), np.eye(3) * 3 + 1, 0)
        assert_close(board.get("b"), np.ones(3), 0)


def test_messages_name_what_the_user_wrote(board):
    runs = ["SVD(3,3).run(good,sweeps=1.5)", "Eigh(3).run(good,sweeps=1.5)"]
    assert_refused(board, "", runs, "TypeError", "sweeps an integer")
    calls = ["allclose(a,1)", "allclose(1,a)"]
    assert_refused(board, "a = [float('nan')]", calls, "ValueError", "allclose: ", "NaN")
