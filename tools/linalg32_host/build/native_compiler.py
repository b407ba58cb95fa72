"""Turn the native module's IR into an Xtensa object that MicroPython's linker takes.

LLVM 22's back end has no float operands in inline assembly, so those are supplied here; the
optimizer package has the other passes that it lacks.
"""

import re
import struct
from pathlib import Path

from elftools.elf.elffile import ELFFile

from linalg32_host.build import xtensa
from linalg32_host.build.optimizer import optimize

_INLINE_ASSEMBLY = re.compile(r'(asm (?:sideeffect )?)"([^"]*)", "([^"]*)"')
_MSUB = re.compile(
    r"  (%[\w.]+) = .*@fused_msub\(float \w+ (\S+), float \w+ (\S+), float \w+ (\S+)\).*"
)
# With fourteen registers, extra induction variables and hoisted constants only spill.
_LLC_FLAGS = ("-no-integrated-as", "-disable-lsr", "-disable-machine-licm")


def compile_module(ir: str, output: Path) -> None:
    if "byval(" in ir:
        raise ValueError("LLVM 22 miscompiles structs passed by value")
    ir = _INLINE_ASSEMBLY.sub(_assign_float_registers, ir)
    # Left to itself, LLVM would move the negation away from the product that can absorb it.
    ir = _MSUB.sub(
        r"  %minus.\g<1> = fneg float \3\n"
        r"  \1 = call float @llvm.fma.f32(float %minus.\g<1>, float \4, float \2)",
        ir,
    ).replace("%minus.%", "%minus.")
    assembly = xtensa.ir_to_assembly(ir, _LLC_FLAGS)
    # mpy_ld.py relocates pointers in .data.rel.ro alone.
    assembly = re.sub(r'\.section\s+\.rodata,"a"', '.section .data.rel.ro,"aw"', assembly)
    assembly = re.sub(r"\.section\s+\.(text|literal)\.unlikely.*", ".text", assembly)
    assembly = optimize(assembly)
    output.with_suffix(".s").write_text(assembly)
    xtensa.assemble(assembly, output)
    _match_gnu_as(output)


def _assign_float_registers(match: re.Match[str]) -> str:
    """There is no "f" constraint, so pin each `%f[x]` to a register that the text leaves free."""
    keyword, text, constraint_list = match.groups()
    named = {int(number) for number in re.findall(r"(?:(?<=\\0A)|\b)f(\d+)\b", text)}
    free = (number for number in range(16) if number not in named)
    constraints = constraint_list.split(",")
    for operand in sorted({int(number) for number in re.findall(r"\$\{(\d+):f\}", text)}):
        register = f"f{next(free)}"
        text = text.replace(f"${{{operand}:f}}", register)
        constraints[operand] = constraints[operand].replace("r", f"{{{register}}}")
    constraints += [f"~{{f{number}}}" for number in sorted(named)]
    constraints += [f"~{{{flag}}}" for flag in sorted(set(re.findall(r"\bb\d\b", text)))]
    return f'{keyword}"{text}", "{",".join(constraints)}"'


def text_symbols(path: Path) -> dict[str, int]:
    """Each label in an object's .text, with its offset."""
    with path.open("rb") as file:
        elf = ELFFile(file)
        text = elf.get_section_index(".text")
        symbols = elf.get_section_by_name(".symtab").iter_symbols()  # type: ignore[union-attr]
        return {s.name: s["st_value"] for s in symbols if s["st_shndx"] == text and s.name}


def _match_gnu_as(path: Path) -> None:
    """Zero each l32r offset and move the literals' addends in place, as mpy_ld.py expects."""
    with path.open("r+b") as file:
        sections = {section.name: section for section in ELFFile(file).iter_sections()}
        for load in list(sections[".rela.text"].iter_relocations()):  # type: ignore[attr-defined]
            file.seek(sections[".text"]["sh_offset"] + load["r_offset"])
            if file.read(1)[0] & 15 != 1:
                raise ValueError("mpy_ld.py patches no instruction but l32r")
            file.write(bytes(2))
        table = sections[".rela.literal"]
        for i, literal in enumerate(list(table.iter_relocations())):  # type: ignore[attr-defined]
            if literal["r_addend"]:
                symbol = sections[".symtab"].get_symbol(literal["r_info_sym"])  # type: ignore[attr-defined]
                if symbol["st_info"]["type"] != "STT_SECTION":
                    raise ValueError(f"mpy_ld.py would drop the offset from {symbol.name}")
                file.seek(sections[".literal"]["sh_offset"] + literal["r_offset"])
                file.write(struct.pack("<i", literal["r_addend"]))
                file.seek(table["sh_offset"] + 12 * i + 8)
                file.write(bytes(4))
