"""The most C stack that a module's own functions can take, from GCC's call graph."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from elftools.elf.elffile import ELFFile

from linalg32_host.build.mpy import Module

# A title is a symbol's name, after a path if the symbol was static.
_NODE = re.compile(r'node: { title: "(?:[^"]*:)?([^"]*)" label: ".*\\n(.*):\d+:\d+\\n(\d+) (.*)" }')
_EDGE = re.compile(
    r'edge: { sourcename: "(?:[^"]*:)?([^"]*)" targetname: "(?:[^"]*:)?([^"]*)"(?: label: "(.*)")?'
)
_THROUGH_POINTER = "__indirect_call"


@dataclass
class Function:
    frame: int
    in_binding: bool
    callees: set[str] = field(default_factory=set)


def deepest_chain(module: Module) -> list[tuple[str, int]]:
    """The calls that take the most stack, each with its frame's bytes.

    A call through a pointer is taken to reach whatever it could. In the binding, that is any
    kernel in a table. Elsewhere, it is any other function outside the binding whose address is
    taken. MicroPython's own frames are not counted.
    """
    functions = _read_call_graph(module)
    kernels = {x for x in _pointed_at(module, ".data.rel.ro") if not functions[x].in_binding}
    helpers = {x for x in _pointed_at(module, ".literal") if not functions[x].in_binding}
    assert kernels, "no table of kernels was found"

    def chain(name: str, callers: tuple[str, ...]) -> list[tuple[str, int]]:
        assert name not in callers, f"{name} is recursive"
        function = functions[name]
        callees = function.callees - {_THROUGH_POINTER}
        if _THROUGH_POINTER in function.callees:
            callees |= kernels if function.in_binding else helpers
        below = (chain(callee, (*callers, name)) for callee in sorted(callees))
        return [(name, function.frame), *max(below, key=total, default=[])]

    return max((chain(name, ()) for name in functions), key=total)


def total(chain: list[tuple[str, int]]) -> int:
    return sum(frame for _, frame in chain)


def _read_call_graph(module: Module) -> dict[str, Function]:
    graph = module.call_graph.read_text()
    functions = {}
    for name, source, frame, kind in _NODE.findall(graph):
        assert kind == "bytes (static)", f"{name}'s frame has no fixed size"
        functions[name] = Function(int(frame), in_binding="/binding/" in source)
    for caller, callee, place in _EDGE.findall(graph):
        if callee != _THROUGH_POINTER or not _calls_micropython(place):
            functions[caller].callees.add(callee)
    return functions


def _calls_micropython(place: str) -> bool:
    """Whether the call at file:line:column is one of dynruntime.h's, which all use pointers."""
    file, line, column = place.rsplit(":", 2)
    text = Path(file).read_text().splitlines()[int(line) - 1][int(column) - 1 :]
    return file.endswith("/dynruntime.h") or text.startswith(("mp_", "m_", "MP_"))


def _pointed_at(module: Module, prefix: str) -> set[str]:
    """The functions whose addresses are in the sections with this prefix."""
    with module.object.open("rb") as file:
        elf = ELFFile(file)
        symbols = list(elf.get_section_by_name(".symtab").iter_symbols())
        names = {s["st_value"]: s.name for s in symbols if s["st_info"]["type"] == "STT_FUNC"}
        found = set()
        for table in elf.iter_sections("SHT_RELA"):
            section = elf.get_section(table["sh_info"])
            for pointer in table.iter_relocations() if section.name.startswith(prefix) else ():
                symbol = symbols[pointer["r_info_sym"]]
                if symbol["st_shndx"] == elf.get_section_index(".text"):
                    stored = int.from_bytes(section.data()[pointer["r_offset"] :][:4], "little")
                    found.add(names[symbol["st_value"] + pointer["r_addend"] + stored])
        return found
