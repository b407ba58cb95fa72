"""`linalg32 run --profile`."""

import re

import pytest
from command_line import assert_one_line

from linalg32_host import cli
from linalg32_host.build import manifest, native
from linalg32_host.install.native_file import NativeFile

TIMED = """\
import gc, time
import linalg32 as la
{setup}
start = time.ticks_cpu()
{work}
print(time.ticks_diff(time.ticks_cpu(), start))
"""
MATRIX = "A = la.array([[(7 * i * i + 3 * j + i * j) % 11 for j in range(16)] for i in range(16)])"


@pytest.fixture
def profile(tmp_path, capfd):
    """Returns what the script printed, and each row's cycles and calls by its name."""

    def profile(source, *options, status=0):
        (tmp_path / "script.py").write_text(source)
        command = ["run", "--port=virtual", "--profile", *options, str(tmp_path / "script.py")]
        assert cli.main(command) == status
        output, errors = capfd.readouterr()
        assert "not an ESP32-S3 chip" in errors
        rows = re.findall(r"(?m)^( *\S.*?) +(\d+) +[\d.]+% *(\d*)$", errors.replace(",", ""))
        cycles = {name: int(count) for name, count, _ in rows}
        parts = [count for name, count in cycles.items() if name[0] != " " and name != "total"]
        assert sum(parts) == cycles["total"]
        assert sum(count for name, count in cycles.items() if name[0] == " ") == cycles["kernels"]
        return output, cycles, {name: int(calls) for name, _, calls in rows if calls}

    return profile


def test_a_kernel_has_the_cycles_that_the_boards_clock_saw(profile):
    setup = f"{MATRIX}\nsvd = la.SVD(16, 16)"
    output, cycles, calls = profile(TIMED.format(setup=setup, work="for _ in range(9): svd.run(A)"))
    assert calls["  svd"] == 9
    assert 0.95 * int(output) < cycles["  svd"] < int(output)


def test_the_collector_and_the_allocator(profile):
    output, cycles, calls = profile(TIMED.format(setup="", work="for _ in range(50): gc.collect()"))
    assert 50 <= calls["collector"] < 55
    assert cycles["collector"] == pytest.approx(int(output), rel=0.1)
    _, idle, idle_calls = profile("for i in range(1000): x = i + 1")
    _, busy, busy_calls = profile("for i in range(1000): x = i + 0.5")
    assert busy_calls["allocator"] - idle_calls["allocator"] == pytest.approx(1000, abs=5)
    assert busy["allocator"] > idle["allocator"] + 50_000
    assert busy["kernels"] == busy["collector"] == 0


def test_an_exception_in_native_code_does_not_leave_it_charged(profile):
    setup = "try: la.solve([[1, 1], [1, 1]], [1, 2])\nexcept la.LinAlgError: pass\nn = 0"
    output, cycles, _ = profile(TIMED.format(setup=setup, work="while n < 50_000: n += 1"))
    assert cycles["interpreter"] > int(output) > 100 * cycles["checks around native calls"]


def test_a_plans_kernels_are_told_from_its_own_steps(profile):
    setup = f"{MATRIX}\nstep = la.plan(lambda a, x: (a @ a, x * x + 1), A, la.ones(3))"
    work = "x = la.ones(3)\nfor _ in range(100): step(A, x)"
    _, cycles, calls = profile(TIMED.format(setup=setup, work=work))
    assert 100 <= calls["  matmul"] <= 102
    assert 0 < cycles["plans' own steps"] < cycles["  matmul"]


def test_an_endless_script_and_its_own_native_code(profile):
    source = "@micropython.viper\ndef spin():\n for i in range(10_000): pass\nwhile True: spin()"
    _, cycles, _ = profile(source, "--timeout=1", status=1)
    assert cycles["other native code"] > cycles["total"] / 2


def test_it_needs_the_virtual_board(capfd):
    status = cli.main(["run", "--profile", "--port=unix", __file__])
    assert_one_line(status, capfd.readouterr().err, "--port virtual")


def test_the_kernels_read_from_each_module_are_those_that_the_compiler_made():
    for pack, module in native.build().items():
        kernels = NativeFile(module.mpy.read_bytes()).kernels()
        assert set(kernels.values()) == {kernel.name for kernel in manifest.load().packs[pack]}
        functions = module.functions()
        assert all(functions[offset] == f"{name}_kernel" for offset, name in kernels.items())
