"""No Python call can crash the native modules or make them write outside their arrays."""

from pathlib import Path

import pytest
from kernel_calls import KERNELS, fitting_shapes

import matrices
from linalg32 import _statuses

HOSTILE = Path(__file__).with_name("hostile_calls.py").read_text()
SEEDS = (1, 2)


def prepare(board, seed):
    for part in HOSTILE.split("\n\n\n"):  # the board's parser needs much heap
        board.exec(part)
    board.exec(f"prepare({seed})")


def assert_unharmed(board):
    assert board.get("harm()") == []
    board.exec("forget()")
    assert board.get("la.selftest()") is True


@pytest.mark.parametrize("seed", SEEDS)
def test_kernels_refuse_wrong_types_lengths_and_overlaps(native_board, seed):
    prepare(native_board, seed)
    random, statuses = matrices.seeded(seed), set()
    for name, entry in KERNELS.items():
        roles = [operand.role for operand in entry.operands]
        shapes = [fitting_shapes(entry, random, largest=4) for _ in range(6)]
        found = native_board.call("try_kernel", entry.pack, name, roles, shapes, 36)
        assert len(found) > 1, name
        statuses |= set(found)
    expected = ["OK", "OPERAND", "SHAPE", "NOT_FINITE", "OVERLAP", "EMPTY", "CHANGED"]
    assert {getattr(_statuses, name) for name in expected} <= statuses
    assert_unharmed(native_board)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("target", ["functions", "indexing", "operators", "plans", "packs"])
def test_other_entry_points_refuse_what_is_wrong(native_board, target, seed):
    prepare(native_board, seed)
    native_board.exec(f"for _ in range(400): try_{target}()", timeout=300)
    assert min(native_board.get("outcomes")) > 0  # some calls were taken, and some refused
    assert_unharmed(native_board)


def test_wrong_hooks_do_no_harm(native_board):
    prepare(native_board, 3)
    native_board.exec("for _ in range(300): try_connect()", timeout=300)
    assert min(native_board.get("outcomes")) > 0
    assert_unharmed(native_board)


def test_a_plan_whose_results_were_resized_is_refused(native_board):
    prepare(native_board, 4)
    native_board.exec("p = la.SVD(3, 3); p.run(la.eye(3)); p.U.data.extend(array('f', range(200)))")
    assert native_board.get("attempt(lambda: p.run(la.eye(3)) or 'ran')") is None


def test_a_view_keeps_a_dropped_base_alive(native_board):
    prepare(native_board, 5)
    native_board.exec(
        "views = [la.full((6, 6), i)[::-2, 1:].T[1:] for i in range(8)]\n"
        "views.append(la.view(array('f', [8] * 36), (6, 6))[::-2, 2:])\n"
        "gc.collect()\n"
        "fences.extend(bytearray(FENCE) for _ in range(300))\n"
        "for view in views: view += 1"
    )
    assert native_board.get("[la.sum(view) for view in views]") == [12 * i for i in range(1, 10)]
    assert_unharmed(native_board)
