"""The most C stack that a module's own functions can take, from GCC's call graph."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from elftools.elf.elffile import ELFFile

from linalg32_host.build.mpy import Module
from linalg32_host.build.native import SOURCES

LENT = SOURCES / "loops" / "lent.h"
Chain = list[tuple[str, int]]  # each function, with the bytes of its frame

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
    pointers: set[str] = field(default_factory=set)  # those it calls through, as they are written
    guesses: set[str] = field(default_factory=set)  # what those may reach, short of recursion


def deepest_chain(module: Module) -> Chain:
    """The calls that take the most stack in a module that stands alone.

    A call through a pointer is taken to reach whatever it could. In the binding, that is any
    kernel in a table. Elsewhere, it is any other function outside the binding whose address is
    taken. MicroPython's own frames are not counted.
    """
    functions = _read_call_graph(module)
    kernels, helpers = (_outside(module, functions, x) for x in (".data.rel.ro", ".literal"))
    assert kernels, "no table of kernels was found"
    for function in functions.values():
        if function.pointers:
            function.callees |= kernels if function.in_binding else helpers
    return _deepest(functions, functions)


def kernel_chain(pack: Module, core: Module) -> Chain:
    """The same behind the stack check: from any kernel of a pack on, into the core's loops."""
    functions, lent = {}, set(re.findall(r"X\(\w+, (\w+),", LENT.read_text()))
    owners = {core: "core", pack: "core" if pack == core else "pack"}
    graphs = {module: _read_call_graph(module) for module in owners}
    taken = _outside(pack, graphs[pack], ".literal")
    helpers = {f"{owners[pack]} {name}" for name in taken - lent}
    loops = {f"core {name}" for name in lent if name != "apply_entrywise"}  # that one calls back
    for module, owner in owners.items():
        for name, function in graphs[module].items():
            function.callees = {f"{owner} {callee}" for callee in function.callees}
            for pointer in function.pointers:
                if pointer in lent:
                    function.callees.add(f"core {pointer}")
                elif "is_in_place" in pointer:  # only the pack `replay` has that
                    function.guesses |= helpers & {"pack is_in_place"}
                else:  # GCC may place a call at the expression around it, so it could be either
                    function.guesses |= helpers | (loops if owner == "pack" else set())
            functions[f"{owner} {name}"] = function
    tabled = _outside(pack, graphs[pack], ".data.rel.ro")
    kernels = [f"{owners[pack]} {name}" for name in tabled if name.endswith("_kernel")]
    assert kernels, "no table of kernels was found"
    return _deepest(functions, kernels)


def binding_chain(core: Module) -> Chain:
    """The binding's own frames, which lie above the stack check."""
    functions = {name: x for name, x in _read_call_graph(core).items() if x.in_binding}
    for function in functions.values():
        function.callees &= set(functions)
    return _deepest(functions, functions)


def total(chain: Chain) -> int:
    return sum(frame for _, frame in chain)


def _deepest(functions: dict[str, Function], roots: Iterable[str]) -> Chain:
    def chain(name: str, callers: tuple[str, ...]) -> Chain:
        if name in callers:
            cycle = (*callers[callers.index(name) :], name)
            assert any(b not in functions[a].callees for a, b in pairwise(cycle)), f"{cycle} recurs"
            return []
        callees = functions[name].callees | functions[name].guesses
        below = (chain(callee, (*callers, name)) for callee in sorted(callees))
        return [(name, functions[name].frame), *max(below, key=total, default=[])]

    return max((chain(name, ()) for name in sorted(roots)), key=total)


def _read_call_graph(module: Module) -> dict[str, Function]:
    graph = module.call_graph.read_text()
    functions = {}
    for name, source, frame, kind in _NODE.findall(graph):
        assert kind == "bytes (static)", f"{name}'s frame has no fixed size"
        functions[name] = Function(int(frame), in_binding="/binding/" in source)
    for caller, callee, place in _EDGE.findall(graph):
        if callee != _THROUGH_POINTER:
            functions[caller].callees.add(callee)
        elif pointer := _own_pointer(place):
            functions[caller].pointers.add(pointer)
    return functions


def _own_pointer(place: str) -> str | None:
    """What the call at file:line:column goes through; None for one of dynruntime.h's."""
    file, line, column = place.rsplit(":", 2)
    # The cache may have been filled from another copy of the same sources.
    _, found, inside = file.rpartition("/firmware/native/")
    text = (SOURCES / inside if found else Path(file)).read_text().splitlines()[int(line) - 1]
    text = text[int(column) - 1 :]
    if file.endswith("/dynruntime.h") or text.startswith(("mp_", "m_", "MP_", "nlr_")):
        return None
    return text.partition("(")[0] or text


def _outside(module: Module, functions: dict[str, Function], prefix: str) -> set[str]:
    return {name for name in _pointed_at(module, prefix) if not functions[name].in_binding}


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
