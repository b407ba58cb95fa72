"""What the Xtensa build promises about the module that users install."""

import re
import shutil
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import stack_depth

import matrices
from linalg32_host.bench.budgets import MEMORY
from linalg32_host.build import manifest, mpy, native, toolchain
from linalg32_host.build.system import run_tool
from linalg32_host.install.library import code_bytes
from linalg32_host.paths import LIBRARY, PREBUILT

PACKS = list(manifest.load().packs)
each_pack = pytest.mark.parametrize("pack", PACKS)


@pytest.fixture(scope="module")
def built():
    return native.build()


def instructions(module):
    """Each one's offset in the module's text, and its name."""
    listing = run_tool(toolchain.tool("objdump"), "-dj.text", "--no-show-raw-insn", module.object)
    start = min(module.functions())
    found = re.findall(r"^ +(\w+):\t([a-z][\w.]*)", listing, re.MULTILINE)
    return [(start + int(at, 16), name) for at, name in found]


def test_the_shipped_modules_and_tables_match_the_sources():
    assert native.stale(native.products()) == [], "run `make native`"


def test_a_changed_or_left_over_file_counts_as_stale():
    files = {path: path.read_bytes() for path in PREBUILT.glob("*.mpy")}
    assert native.stale(files) == []
    table, pack = LIBRARY / "_statuses.py", PREBUILT / "_native_svd.mpy"
    del files[pack]
    assert native.stale(files | {table: b"OK = 1"}) == [table, pack]


@pytest.mark.parametrize("pack", [manifest.CORE, "arrange"])
def test_the_same_sources_give_the_same_bytes_anywhere(built, tmp_path, monkeypatch, pack):
    moved = shutil.copytree(native.SOURCES, tmp_path / "another place" / "native")
    monkeypatch.setattr(manifest, "PATH", Path(shutil.copy(manifest.PATH, moved.parent)))
    again = native.build_pack(pack, tmp_path / "built here", top=moved)
    assert again.mpy.read_bytes() == built[pack].mpy.read_bytes()


def test_every_hardware_loop_starts_within_one_word(built):
    found = [pair for module in built.values() for pair in instructions(module)]
    loops = [at for at, name in found if name.startswith("loop")]
    assert len(loops) > 50
    assert {(at + 3) % 4 for at in loops} <= {0, 1}


def test_no_instruction_that_the_emulator_only_pretends_to_run(built):
    used = {name for module in built.values() for _, name in instructions(module)}
    assert "madd.s" in used
    assert not {
        op for op in used if re.match(r"(div|r?sqrt|recip)[0n]|mk[ds]adj|mul[us]h|ee\.", op)
    }


@each_pack
def test_no_file_has_more_than_24_kb_of_code(built, pack):
    size = code_bytes(built[pack].mpy.read_bytes())
    assert size == built[pack].sizes()["text"]
    assert size <= MEMORY["native_file_bytes"] == 24 * 1024


def test_the_core_and_the_svd_pack_fit_in_40_kb(built):
    size = sum(built[pack].sizes()["text"] for pack in (manifest.CORE, "svd"))
    assert size <= MEMORY["svd_code_bytes"] == 40 * 1024


@each_pack
def test_no_kernel_takes_more_than_1_kb_behind_the_stack_check(built, pack):
    """`-rP` shows the figures."""
    chain = stack_depth.kernel_chain(built[pack], built[manifest.CORE])
    above = stack_depth.binding_chain(built[manifest.CORE])
    print(f"Behind the check: {stack_depth.total(chain)} bytes, {chain}")
    print(f"The binding, above it: {stack_depth.total(above)} bytes, {above}")
    assert stack_depth.total(chain) <= 1024, chain


def test_the_stack_measure_follows_a_pack_into_the_core_and_back(built):
    chain = stack_depth.kernel_chain(built["elementary"], built[manifest.CORE])
    assert re.match("(pack)+(core)+pack", "".join(name.split()[0] for name, _ in chain)), chain


EVERYTHING = """lambda a, s: (la.svd(a), la.svd(a.T, method="qr"), la.eigh(s), la.qr(a), la.lu(a),
    la.eigh(s, method="jacobi"), la.cholesky(s), la.inv(s), la.slogdet(s), la.pinv(a), a / 3 + a)"""


def test_the_tuning_changes_no_result(fresh_board, tmp_path):
    # Other flags give other registers, so this also catches a clobber that is not declared.
    with mock.patch.object(mpy, "_XTENSA_TUNING", []):
        packs = (manifest.CORE, "svd", "eigh", "solvers")
        untuned = [native.build_pack(pack, tmp_path).mpy for pack in packs]
    plain = fresh_board("native", replace={file.name: file.read_bytes() for file in untuned})
    tuned = fresh_board("native")
    for kind in ("random", "graded columns", "1e-30"):
        for m, n in [(3, 3), (4, 4), (7, 6), (13, 13), (70, 17)]:
            a, s = matrices.general(kind, m, n), matrices.symmetric(kind, n, definite=True)
            np.testing.assert_equal(tuned.call(EVERYTHING, a, s), plain.call(EVERYTHING, a, s))
