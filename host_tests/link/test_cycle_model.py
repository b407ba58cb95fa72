"""The cycle model gives the timings that docs/virtual-board.md states."""

import subprocess

import pytest

from linalg32_host.build import xtensa
from linalg32_host.build.virtual_board import link_program
from linalg32_host.emulators.virtual_board import emulator_command
from linalg32_host.errors import BoardError
from linalg32_host.link.connection import connect

PASSES = 100
# Runs a hardware loop 100 times, then 200, and writes the three clock readings.
PROGRAM = """
.macro request number, first, second=0
  movi a2, \\number
  mov a6, a1
  addi a3, a1, \\first
  movi a4, \\second
  syscall
.endm
.macro timed passes
  movi a7, \\passes
  .begin no-transform  # or the assembler would shorten instructions and align the loop
  j 1f
  .p2align 2
  .space 4 + {offset}
1: loop a7, 2f
  {body}
2:
  .end no-transform
.endm
.text
.p2align 2
.global board_main
board_main:
  entry a1, 64
  request 1000, 4
  timed 100
  request 1000, 8
  timed 200
  request 1000, 12
  request 1008, 4, 12
  movi a2, 1004
  movi a3, 0
  syscall
"""
WORK = """
import gc, time
def timed():
 gc.collect()
 start = time.ticks_cpu()
 sum(x ** 0.5 for x in range(300))
 return time.ticks_diff(time.ticks_cpu(), start)
print(timed())
"""


@pytest.mark.parametrize(
    ("body", "offset", "cycles"),
    [
        ("add a8, a8, a9; add a8, a8, a9", 1, 2),
        ("add a8, a8, a9; add a8, a8, a9", 0, 3),  # the loop starts at 3 mod 4
        ("madd.s f0, f4, f5", 1, 4),
        ("madd.s f0, f4, f5; madd.s f1, f4, f5; madd.s f2, f4, f5; madd.s f3, f4, f5", 1, 4),
        ("l32i a8, a1, 0; add a9, a8, a8", 1, 3),
        ("lsi f4, a1, 0; mul.s f0, f4, f4; ssi f0, a1, 16", 1, 6),
        ("beq a1, a1, 3f; nop; 3: nop", 1, 4),
        ("bne a1, a1, 3f; nop; 3: nop", 1, 3),
    ],
)
def test_cycles_per_pass(tmp_path, body, offset, cycles):
    (tmp_path / "loop.s").write_text(PROGRAM.format(body=body, offset=offset))
    xtensa.compile_object(tmp_path / "loop.s", tmp_path / "loop.o")
    link_program([tmp_path / "loop.o"], tmp_path / "loop.elf")
    output = subprocess.check_output(emulator_command(tmp_path / "loop.elf"), timeout=20)
    start, middle, end = memoryview(output).cast("I")
    assert (end - middle) - (middle - start) == PASSES * cycles


def test_counts_repeat_and_match_stepping_through_every_instruction():
    counts = set()
    for profiled in (False, False, True):
        with connect("virtual", profiled=profiled) as board:
            counts.add(int(board.exec(WORK)))
    assert len(counts) == 1 and counts.pop() > 100_000


def test_the_profile_finds_the_cycles_in_native_text():
    with connect("virtual", profiled=True) as board:
        board.exec("import time\n@micropython.viper\ndef spin():\n for i in range(100_000): pass")
        before = board.device.profile()
        cycles = int(board.exec("t = time.ticks_cpu(); spin(); print(time.ticks_cpu() - t)"))
        after = board.device.profile()
    (text,) = after.native_text
    spent = after.cycles - before.cycles
    assert cycles - 5000 < sum(spent[address] for address in text) < cycles


def test_other_clocks_follow_the_model(bare):
    code = """import time
cpu, us = time.ticks_cpu(), time.ticks_us()
sum(range(50_000)); time.sleep_ms(20)
print(time.ticks_cpu() - cpu, time.ticks_us() - us)"""
    cycles, microseconds = map(int, bare.exec(code).split())
    assert microseconds == pytest.approx(cycles / 240 + 20_000, abs=10)


def test_without_the_model_there_are_no_cycles_to_read():
    with connect("virtual", cycles=False) as board, pytest.raises(BoardError, match="cycles=False"):
        board.exec(WORK)
