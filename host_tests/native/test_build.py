"""What the Xtensa build promises about the module that users install."""

import re
import shutil
from unittest import mock

import numpy as np
import pytest
import stack_depth

import matrices
from linalg32_host.build import mpy, native, toolchain
from linalg32_host.build.system import run_tool
from linalg32_host.paths import PREBUILT


@pytest.fixture(scope="module")
def built():
    return native.build()


@pytest.fixture(scope="module")
def instructions(built):
    """Each one's offset in the module's text, and its name."""
    listing = run_tool(toolchain.tool("objdump"), "-dj.text", "--no-show-raw-insn", built.object)
    start = min(built.functions())
    found = re.findall(r"^ +(\w+):\t([a-z][\w.]*)", listing, re.MULTILINE)
    return [(start + int(at, 16), name) for at, name in found]


def test_the_shipped_module_matches_the_sources(built):
    assert (PREBUILT / native.MODULE).read_bytes() == built.mpy.read_bytes()


def test_the_same_sources_give_the_same_bytes_anywhere(built, tmp_path):
    moved = shutil.copytree(native.SOURCES, tmp_path / "another place")
    sources = [moved / source.relative_to(native.SOURCES) for source in native.all_sources()]
    again = mpy.build_module(native.NAME, sources, tmp_path / "built here")
    assert again.mpy.read_bytes() == built.mpy.read_bytes()


def test_every_hardware_loop_starts_within_one_word(instructions):
    loops = [at for at, name in instructions if name.startswith("loop")]
    assert len(loops) > 50
    assert {(at + 3) % 4 for at in loops} <= {0, 1}


def test_no_instruction_that_the_emulator_only_pretends_to_run(instructions):
    used = {name for _, name in instructions}
    assert "madd.s" in used
    assert not {
        op for op in used if re.match(r"(div|r?sqrt|recip)[0n]|mk[ds]adj|mul[us]h|ee\.", op)
    }


def test_no_call_takes_more_than_1_kb_of_stack(built):
    chain = stack_depth.deepest_chain(built)
    assert stack_depth.total(chain) <= 1024, chain


EVERYTHING = """lambda a, s: (la.svd(a), la.svd(a.T, method="qr"), la.eigh(s), la.qr(a), la.lu(a),
    la.eigh(s, method="jacobi"), la.cholesky(s), la.inv(s), la.slogdet(s), la.pinv(a), a / 3 + a)"""


def test_the_tuning_changes_no_result(fresh_board, tmp_path):
    # Other flags give other registers, so this also catches a clobber that is not declared.
    with mock.patch.object(mpy, "_XTENSA_TUNING", []):
        untuned = mpy.build_module(native.NAME, native.all_sources(), tmp_path)
    plain = fresh_board("native", replace={native.MODULE: untuned.mpy.read_bytes()})
    tuned = fresh_board("native")
    for kind in ("random", "graded columns", "1e-30"):
        for m, n in [(3, 3), (4, 4), (7, 6), (13, 13), (70, 17)]:
            a, s = matrices.general(kind, m, n), matrices.symmetric(kind, n, definite=True)
            np.testing.assert_equal(tuned.call(EVERYTHING, a, s), plain.call(EVERYTHING, a, s))
