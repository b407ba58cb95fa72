"""Packs load on first use, stay loaded, and fall back to Python one by one."""

import re
import struct

import numpy as np
import pytest

import matrices
from linalg32 import _selftest
from linalg32_host import accuracy
from linalg32_host.build import manifest, native
from linalg32_host.install.library import NATIVE, code_bytes
from linalg32_host.paths import PREBUILT

PACKS = list(manifest.load().packs)
SVD = "_native_svd.mpy"
CHECKS = "from linalg32._selftest import CHECKS\nfrom linalg32._backend import packs\n"
IN_C = "sorted(pack for pack in packs if not isinstance(packs[pack], str))"
# Whatever the collector has freed gets overwritten.
CHURN = """
import gc
def churn():
    for size in (2000, 200, 16):
        gc.collect()
        held = None
        try:
            while True:
                held = [held, b"\\xff" * size]
        except MemoryError:
            while held:
                held = held.pop(0)
    gc.collect()
"""


def test_the_self_test_has_a_check_for_each_pack():
    assert sorted(_selftest.CHECKS) == sorted(PACKS)


@pytest.mark.parametrize("pack", PACKS)
def test_a_pack_survives_garbage_collection(native_board, pack):
    native_board.exec(CHECKS + CHURN)
    assert native_board.exec(f"for _ in range(3): CHECKS[{pack!r}](); churn()") == ""
    assert pack in [manifest.CORE, *native_board.get(IN_C)]


def from_another_build(tmp_path):
    native.write_headers(tmp_path)
    build = int(re.search(r"BUILD = (\d+)", (tmp_path / "constants.h").read_text())[1])
    module, number = (PREBUILT / SVD).read_bytes(), struct.pack("<I", build)
    assert module.count(number) == 1, "run `make native`"
    return module.replace(number, struct.pack("<I", build ^ 1))


@pytest.mark.parametrize("fault", ["absent", "stale", "RAM"])
def test_a_pack_falls_back_alone_with_one_line(fresh_board, tmp_path, fault):
    if fault == "RAM":
        core, small = (
            code_bytes((PREBUILT / x).read_bytes()) for x in (NATIVE, "_native_arrange.mpy")
        )
        board = fresh_board("native", executable_kb=(core + small) // 1024 + 1)
    else:
        module = from_another_build(tmp_path) if fault == "stale" else None
        board = fresh_board("native", replace={SVD: module})
    a = matrices.general("random", 4, 3)
    board.put("a", a)
    uses = "result = la.svd(a); la.svd(a); la.pinv(a); la.SVD(4, 3).run(a); la.sort(a)"
    (line,) = board.exec(CHECKS + uses).splitlines()
    assert "the pack svd" in line and fault in line
    assert accuracy.worst(accuracy.svd(a, *board.get("result"))) <= accuracy.LIMIT
    assert (board.get("la.backend"), board.get(IN_C)) == ("native", ["arrange"])


def test_one_svd_loads_no_other_pack(native_board):
    native_board.exec("from linalg32._backend import packs; la.svd([[1, 2], [3, 4]])")
    assert native_board.get("list(packs)") == ["svd"]


def test_a_64x64_svd_runs_again_and_again_in_100_kb(fresh_board):
    board, a = fresh_board("native", heap_kb=100), matrices.general("random", 64, 64)
    board.put("a", a)
    board.exec("for _ in range(8):\n U = S = Vh = None\n U, S, Vh = la.svd(a)")
    board.exec("U = Vh = None\nfor _ in range(8): la.svd(a)")
    np.testing.assert_array_less(
        accuracy.worst(accuracy.svdvals(a, board.get("S"))), accuracy.LIMIT
    )
