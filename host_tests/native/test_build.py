"""What the Xtensa build promises about the module that users install."""

import re
import subprocess
from unittest import mock

import numpy as np
import pytest

import matrices
from linalg32_host.build import native, optimizer
from linalg32_host.paths import PREBUILT


@pytest.fixture(scope="module")
def built():
    return native.build_xtensa().parent


def test_the_shipped_module_matches_the_sources(built):
    assert (PREBUILT / native.MODULE).read_bytes() == (built / native.MODULE).read_bytes()


def test_the_code_fits_32_kb(built):
    assert int(re.search(r"text size: +(\d+)", (built / "link.log").read_text())[1]) <= 32 * 1024


def test_every_hardware_loop_starts_within_one_word(built):
    command = ["llvm-objdump-22", "-d", "--mcpu=esp32", "--no-show-raw-insn", built / "module.o"]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    loops = [int(at, 16) for at in re.findall(r"^ +(\w+):\s+loop", listing, re.MULTILINE)]
    assert len(loops) > 50
    assert {(at + 3) % 4 for at in loops} <= {0, 1}


def test_no_instruction_that_the_emulator_only_pretends_to_run(built):
    used = set(re.findall(r"^\t([a-z][\w.]*)", (built / "module.s").read_text(), re.MULTILINE))
    assert "madd.s" in used
    assert not {
        op for op in used if re.match(r"(div|r?sqrt|recip)[0n]|mk[ds]adj|mul[us]h|ee\.", op)
    }


def test_no_call_takes_more_than_1_kb_of_stack(built):
    assembly = (built / "module.s").read_text()
    literals = dict(re.findall(r"\.literal (\S+), (\S+)", assembly))
    function = r"^([\w.]+):[^\n]*\n(?:#[^\n]*\n)*\tentry a1, (\d+)\n(.*?)^\.Lfunc_end"
    frames, callees = {}, {}
    for name, frame, body in re.findall(function, assembly, re.MULTILINE | re.DOTALL):
        pointed_at = {literals[label] for label in re.findall(r"l32r \w+, (\S+)", body)}
        frames[name], callees[name] = int(frame), {*re.findall(r"call8 (\S+)", body), *pointed_at}
    callees["run"] |= {name for name in frames if name.endswith("_kernel") and "call" not in name}

    def depth(name, unreachable=()):
        if name == "wahba_kernel":  # its SVD is a cold Jacobi run on 3 by 3
            unreachable = ("head_start", "bidiagonal_svd", "change_basis", "refresh_basis")
        called = [x for x in callees[name] if x in frames and x not in unreachable]
        return frames[name] + max((depth(x, unreachable) for x in called), default=0)

    # Of the kernels that are bound to buffers, svd goes deepest.
    bound = frames["call_bound"] + frames["call_in_full"] + frames["run"]
    assert depth("call_kernel") <= 1024
    assert bound + max(depth(f"{k}_kernel") for k in ("svd", "eigh", "lu_factor", "wahba")) <= 1024


EVERYTHING = """lambda a, s: (la.svd(a), la.svd(a.T, method="qr"), la.eigh(s), la.qr(a), la.lu(a),
    la.eigh(s, method="jacobi"), la.cholesky(s), la.inv(s), la.slogdet(s), la.pinv(a), a / 3 + a)"""


def test_the_optimizer_changes_no_result(fresh_board, tmp_path):
    with mock.patch.multiple(optimizer, rewrite=lambda lines, *_: lines, schedule=lambda x: x):
        native.compile_into(tmp_path, "xtensawin")
    plain = fresh_board("native", replace={native.MODULE: (tmp_path / native.MODULE).read_bytes()})
    optimized = fresh_board("native")
    for kind in ("random", "graded columns", "1e-30"):
        for m, n in [(3, 3), (4, 4), (7, 6), (13, 13), (70, 17)]:
            a, s = matrices.general(kind, m, n), matrices.symmetric(kind, n, definite=True)
            np.testing.assert_equal(optimized.call(EVERYTHING, a, s), plain.call(EVERYTHING, a, s))
