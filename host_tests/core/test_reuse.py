"""Functions reuse small workspaces and load on first use; neither may show in a result."""

import numpy as np
import pytest
from checks import assert_accurate, assert_close, raises

import linalg32
import matrices
from linalg32_host import accuracy

CALLS = """
    svd(a) svd(a,method='qr') svdvals(a) svd_compact(a) svd_truncated(a,2) svd_truncated(a,3)
    lowrank(a,1) pinv(a) null_space(a,0.5) lstsq(a,a[0]) eigh(a+a.T) qr(a) solve(a,a[0]) inv(a)
    det(a) trace(a) cond(a) allclose(a,a.T,0.5)
""".split()  # noqa: SIM905


def test_no_call_changes_an_earlier_result_or_depends_on_an_earlier_call(board):
    board.put("first", matrices.general("random", 3, 3, 1))
    board.put("second", matrices.general("random", 3, 3, 2))
    for call in CALLS:
        board.exec(f"f = lambda a: la.{call}\nkept = f(first)")
        expected = board.get("kept")
        board.exec("f(second)")
        np.testing.assert_equal(board.get("kept"), expected, err_msg=call)
        np.testing.assert_equal(board.get("f(first)"), expected, err_msg=call)


def test_a_failed_call_leaves_nothing_behind(board):
    with raises("LinAlgError", "singular"):
        board.exec("la.inv([[1, 2], [2, 4]])")
    assert_close(board.get("la.inv([[1, 2], [3, 4]])"), [[-2, 1], [1.5, -0.5]])


RETAINED = """
import gc

def retained(sizes):
    for n in sizes:
        la.svd(la.eye(n)), la.inv(la.eye(n)), la.allclose(la.eye(n), 0)
    gc.collect()
    return gc.mem_alloc()
"""


def test_little_is_kept_however_many_sizes_pass(native_board):
    native_board.exec(RETAINED)
    before = native_board.call("retained", [1])
    assert native_board.call("retained", [*range(40, 1, -1), 15, 16]) < before + 16_000


def test_in_place_operators_need_no_earlier_call_to_work_with_the_heap_locked(native_board):
    native_board.exec(
        "import micropython\n"
        "def work(a, b, values):\n"
        "    micropython.heap_lock()\n"
        "    try:\n"
        "        a.load(values)\n"
        "        b.load(a)\n"
        "        a += b\n"
        "        a *= 3\n"
        "        a -= 2\n"
        "        a /= b\n"
        "    finally:\n"
        "        micropython.heap_unlock()\n"
        "    return a"
    )
    assert_close(native_board.get("work(la.zeros((2,)), la.zeros((2,)), (1, 2))"), [4, 5])


@pytest.mark.parametrize("kind", ["random", "rank deficient", "clustered"])
def test_a_tall_python_svd_in_a_small_heap(fresh_board, kind):
    board, a = fresh_board("python", heap_kb=100), matrices.general(kind, 200, 6)
    assert_accurate(accuracy.svd(a, *board.call("la.svd", a)))


def test_import_star_and_dir_see_the_names_that_have_not_loaded():
    names = {}
    exec("from linalg32 import *", names)
    assert {"Matrix", "svd", "lstsq", "LinAlgError"} <= set(names) & set(dir(linalg32))
    assert "TYPE_CHECKING" not in names
