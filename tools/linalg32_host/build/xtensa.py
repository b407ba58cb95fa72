"""Compile for the ESP32-S3's core with upstream LLVM 22.

Its clang refuses `-mcpu=esp32` and misplaces literals in objects, so the route is
clang -> IR -> llc -> assembly -> llvm-mc, with the back end's faults avoided on the way.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from linalg32_host.build.system import run_tool

CLANG = (
    "clang-22",
    "--target=xtensa",
    "-nostdlibinc",
    "-fomit-frame-pointer",
    "-fno-math-errno",
    "-fno-asynchronous-unwind-tables",
)
# The emulated core has no muluh, and we ship nothing that the tests cannot execute.
LLC = ("llc-22", "-mcpu=esp32", "-mattr=-mul32high", "-O2")
ASSEMBLER = ("llvm-mc-22", "-triple=xtensa", "-mcpu=esp32", "-filetype=obj")


def compile_to_ir(source: Path, flags: list[str]) -> str:
    return run_tool(*CLANG, *flags, "-S", "-emit-llvm", source, "-o", "-")


def ir_to_assembly(ir: str, llc_flags: Sequence[str] = ()) -> str:
    """Structs passed by value lose their copy here: code that changes one must refuse `byval(`."""
    ir = _fuse_multiply_add(_hide_selected_constants(ir))
    ir = re.sub(r'byval\(%(?:"[^"]*"|[\w.]+)\) ', "", ir)
    assembly = run_tool(*LLC, *llc_flags, stdin=ir)
    # After a jump table, literals would land in .rodata.literal, out of l32r's reach.
    return assembly.replace("\t.literal_position", "\t.text\n\t.literal_position")


def assemble(assembly: str, output: Path) -> None:
    run_tool(*ASSEMBLER, "-o", output, stdin=assembly)


def compile_object(source: Path, output: Path, flags: list[str]) -> None:
    """All three steps for a C or C++ file; the last alone for assembly."""
    is_assembly = source.suffix == ".s"
    assemble(
        source.read_text() if is_assembly else ir_to_assembly(compile_to_ir(source, flags)), output
    )


def _hide_selected_constants(ir: str) -> str:
    """llc crashes on a choice between two float constants: hide one behind an empty asm."""

    def opaque(name: str, value: str) -> str:
        return (
            f'  %o.{name}.i = call i32 asm "", "=r,0"(i32 bitcast (float {value} to i32))\n'
            f"  %o.{name} = bitcast i32 %o.{name}.i to float\n"
        )

    def choice(match: re.Match[str]) -> str:
        name, modifiers, condition, if_true, if_false = match.groups()
        select = f"select {modifiers}i1 {condition}, float %o.{name}, float {if_false}"
        return f"{opaque(name, if_true)}  %{name} = {select}"

    def conversion(match: re.Match[str]) -> str:
        name, signedness, condition = match.groups()
        select = f"select i1 {condition}, float %o.{name}, float 0.0"
        return f"{opaque(name, '1.0' if signedness == 'u' else '-1.0')}  %{name} = {select}"

    number = r"-?\d[\w.+-]*"
    ir = re.sub(
        rf"  %([\w.]+) = select ([a-z ]*)i1 (%[\w.]+), float ({number}), float ({number})",
        choice,
        ir,
    )
    return re.sub(r"  %([\w.]+) = ([su])itofp (?:nneg )?i1 (%[\w.]+) to float", conversion, ir)


def _fuse_multiply_add(ir: str) -> str:
    """llc splits fmuladd into two instructions, but makes madd.s of fma."""
    if "@llvm.fma.f32(" in ir:
        ir = re.sub(r"declare float @llvm\.fmuladd\.f32.*\n", "", ir)
    return ir.replace("@llvm.fmuladd.f32(", "@llvm.fma.f32(")
