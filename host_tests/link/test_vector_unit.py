"""The virtual board runs and counts the ESP32-S3's vector loads and stores."""

import signal
import subprocess

import pytest

from linalg32_host.build import xtensa
from linalg32_host.build.virtual_board import SOURCE, link_program
from linalg32_host.emulators.virtual_board import emulator_command

# `run` gets the numbers 0 to 15 in a2 and zeros in a3. It returns how far a2 and a3 have moved.
MAIN = """
#include "hardware.h"
int run(int *from, int *to, int passes);
static int from[16] __attribute__((aligned(16))), to[16] __attribute__((aligned(16)));
static uint32_t timed(int passes) {
    uint32_t start, end;
    HW(HW_CYCLES, &start, 0, 0);
    to[14] = run(from, to, passes);
    HW(HW_CYCLES, &end, 0, 0);
    return end - start;
}
void board_main(void) {
    for (int i = 0; i < 16; i++) from[i] = i;
    if (HAS_UNIT) start_vector_unit();
    timed(1);  // the first use of an instruction takes a few cycles more
    uint32_t first = timed(PASSES);
    to[15] = timed(2 * PASSES) - first;
    HW(HW_SERIAL_WRITE, to, sizeof to, 0);
    HW(HW_POWER_OFF, 0, 0, 0);
}
"""
RUN = """
.section .executable_ram, "awx"
.p2align 2
.global run
run:
  entry a1, 32
  mov a8, a2
  mov a9, a3
  movi a5, 32
  loop a4, 1f
  mov a2, a8
  mov a3, a9
  {body}
  sub a2, a2, a8
1:
  sub a3, a3, a9
  slli a3, a3, 8
  add a2, a2, a3
  retw
"""
PASSES, AROUND_THE_BODY = 10, 3

# The bytes of each instruction. Loads go through a2, stores through a3, and .xp steps by a5.
LDF_128_IP = ".byte 0x2f, 0x21, 0x19, 0x82"  # f5, f3, f2, f1, a2, 16
LDF_128_XP = ".byte 0x2f, 0x25, 0x19, 0x8a"
STF_128_IP = ".byte 0x3f, 0x21, 0x19, 0x92"
STF_128_XP = ".byte 0x3f, 0x25, 0x19, 0x9a"
LDF_64_IP = ".byte 0x2e, 0x25, 0x10, 0xe0"  # f2, f1, a2, 8
LDF_64_XP = ".byte 0x20, 0x25, 0x16"
STF_64_IP = ".byte 0x3e, 0x27, 0x10, 0xe0"
STF_64_XP = ".byte 0x30, 0x25, 0x17"


@pytest.fixture
def run(tmp_path):
    def on_the_core(*body, has_unit=True):
        (tmp_path / "main.c").write_text(MAIN)
        (tmp_path / "run.s").write_text(RUN.format(body="\n".join(body)))
        flags = ["-O2", f"-I{SOURCE}", f"-DHAS_UNIT={has_unit:d}", f"-DPASSES={PASSES}"]
        xtensa.compile_object(tmp_path / "main.c", tmp_path / "main.o", flags)
        xtensa.compile_object(tmp_path / "run.s", tmp_path / "run.o")
        link_program([tmp_path / "main.o", tmp_path / "run.o"], tmp_path / "run.elf")
        command = emulator_command(tmp_path / "run.elf")
        return subprocess.run(command, capture_output=True, timeout=20)

    return on_the_core


@pytest.mark.parametrize(
    ("load", "store", "count", "step"),
    [
        (LDF_128_IP, STF_128_IP, 4, 16),
        (LDF_128_XP, STF_128_XP, 4, 32),
        (LDF_64_IP, STF_64_IP, 2, 8),
        (LDF_64_XP, STF_64_XP, 2, 32),
    ],
)
def test_each_moves_its_floats_and_steps_in_one_cycle(run, load, store, count, step):
    *stored, second, moved, cycles = memoryview(
        run(load, load, store, "ssi f2, a9, 52").stdout
    ).cast("i")
    loaded = list(range(step // 4, step // 4 + count))
    assert stored == loaded + [0] * (len(stored) - count) and second == loaded[1]
    assert moved == 2 * step + (step << 8)
    assert cycles == PASSES * (AROUND_THE_BODY + 4)


def test_a_store_waits_for_each_of_its_registers(run):
    cycles = memoryview(run("mul.s f5, f0, f0", STF_128_IP).stdout).cast("i")[-1]
    assert cycles == PASSES * (AROUND_THE_BODY + 4 + 1)


@pytest.mark.parametrize(
    "body",
    [("addi a2, a2, 8", LDF_128_IP), ("addi a3, a3, 4", STF_128_XP), ("addi a2, a2, 4", LDF_64_IP)],
)
def test_a_misaligned_address_stops_the_board(run, body):
    assert run(*body).returncode == -signal.SIGILL


def test_a_board_with_no_vector_unit_stops_at_the_first(run):
    assert run(LDF_128_IP).returncode == 0
    assert run(LDF_128_IP, has_unit=False).returncode == -signal.SIGILL
