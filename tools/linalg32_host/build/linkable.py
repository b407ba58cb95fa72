"""Refuse an Xtensa object that MicroPython 1.23's mpy_ld.py would link wrongly and say nothing."""

from collections.abc import Iterator
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import SymbolTableSection

from linalg32_host.build.system import BuildError

_CODE = (".text", ".literal")
_DATA = (".rodata", ".data.rel.ro", ".bss")


def require_linkable(path: Path) -> None:
    with path.open("rb") as file:
        elf = ELFFile(file)
        faults = sorted({*_section_faults(elf), *_relocation_faults(elf)})
    if faults:
        raise BuildError(f"mpy_ld.py cannot link {path.name}: {'; '.join(faults)}")


def _section_faults(elf: ELFFile) -> Iterator[str]:
    for section in elf.iter_sections():
        is_loaded = section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_size"]
        if is_loaded and section.name not in _CODE and not section.name.startswith(_DATA):
            yield f"it has no place for the section {section.name}"


def _relocation_faults(elf: ELFFile) -> Iterator[str]:
    symbols = elf.get_section_by_name(".symtab")
    assert isinstance(symbols, SymbolTableSection)
    for table in elf.iter_sections():
        if not isinstance(table, RelocationSection):
            continue
        section = elf.get_section(table["sh_info"]).name
        for relocation in table.iter_relocations():
            symbol = symbols.get_symbol(relocation["r_info_sym"])
            is_named = symbol["st_info"]["type"] != "STT_SECTION"
            if section == ".literal" and is_named and relocation["r_addend"]:
                yield f"it would drop the offset in {symbol.name}{relocation['r_addend']:+}"
            elif section == ".text" and is_named:
                yield f"it would not patch the direct call to {symbol.name}"
            elif section.startswith(".rodata"):
                yield f"it would not relocate an address in {section}"
