"""Turn a list of C files into one native .mpy."""

import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from linalg32_host.build import xtensa
from linalg32_host.build.linkable import require_linkable
from linalg32_host.build.sources import micropython_source
from linalg32_host.build.system import BuildError, run_tool

Architecture = Literal["xtensawin", "x64"]

C_FLAGS = [
    "-std=gnu11",
    "-O2",
    "-fno-strict-aliasing",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-Wall",
    "-Wextra",
    "-Wdouble-promotion",
    "-Wno-unused-parameter",
    "-Werror",
]
_MODULE_FLAGS = [
    "-fpic",
    # A module has no C library.
    "-ffreestanding",
    "-fno-tree-loop-distribute-patterns",
    "-fno-stack-protector",
    # mpy_ld.py needs all code in .text, and no address of code in .rodata.
    "-fno-reorder-functions",
    "-fno-reorder-blocks-and-partition",
    "-fno-jump-tables",
    "-fno-asynchronous-unwind-tables",
    "-DNDEBUG",
    "-DNO_QSTR",
    "-DMICROPY_ENABLE_DYNRUNTIME",
    "-DMP_CONFIGFILE=<config.h>",
    "-DMICROPY_FLOAT_IMPL=MICROPY_FLOAT_IMPL_FLOAT",
]
_XTENSA_FLAGS = [
    # Every symbol but mpy_init becomes local, and what mpy_init cannot reach is left out.
    "-fwhole-program",
    "-fcallgraph-info=su",
    # GCC 13 can crash on a conditional move of a float constant.
    "-fno-if-conversion",
]
_XTENSA_TUNING = [
    # The C around the assembly loops runs for few passes, on fourteen registers. Values that GCC
    # would prepare ahead of such a loop, or keep for later, only spill.
    "-fno-ivopts",
    "-fno-branch-count-reg",
    "-fno-tree-scev-cprop",
    "-fno-tree-pre",
    # Fill the waits for float results, as far as there are registers to do it with.
    "-fsched-pressure",
    "-frename-registers",
    # Off by default on this core, which would leave `likely` without effect.
    "-freorder-blocks",
    # A branch that is not taken costs one cycle; joining two conditions into one costs five.
    "--param=logical-op-non-short-circuit=0",
]
# This module is for tests: with fused multiply-add it rounds as the chip does.
_X64_FLAGS = ["-mfma", "-fno-tree-vectorize"]


@dataclass(frozen=True)
class Module:
    """A built .mpy, and the files that the build leaves beside it."""

    mpy: Path

    @property
    def object(self) -> Path:
        return self.mpy.with_suffix(".o")

    @property
    def call_graph(self) -> Path:
        """GCC's record of each function's calls and stack frame; for Xtensa only."""
        return self.mpy.with_suffix(".ci")

    @property
    def link_log(self) -> Path:
        return self.mpy.with_suffix(".log")

    def sizes(self) -> dict[str, int]:
        """The bytes of text, rodata and bss."""
        found = re.findall(r"(\w+) size: +(\d+)", self.link_log.read_text())
        return {part: int(size) for part, size in found}

    def functions(self) -> dict[int, str]:
        """The Xtensa module's functions, by their offsets in its text."""
        found = re.search(r"(\w{8}) \.text size", self.link_log.read_text())
        assert found
        start = int(found[1], 16)
        return {start + at: name for at, name in xtensa.functions(self.object).items()}


def build_module(
    name: str,
    sources: Sequence[Path],
    folder: Path,
    architecture: Architecture = "xtensawin",
    flags: Sequence[str] = (),
) -> Module:
    """Build `folder`/`name`.mpy. One source defines `mpy_init`, marked `ENTRY_POINT`.

    Modules with different names can share a folder. The same sources, in the same order, give the
    same bytes wherever they are.
    """
    module = Module(folder.resolve() / f"{name}.mpy")
    sources = [source.resolve() for source in sources]
    parts = module.mpy.with_suffix(".parts")
    parts.mkdir(parents=True, exist_ok=True)
    config = parts / "config.h"
    _mpy_ld(module, architecture, "--preprocess", "-o", config, *sources)

    is_xtensa = architecture == "xtensawin"
    gcc = [*xtensa.gcc(), *_XTENSA_FLAGS, *_XTENSA_TUNING] if is_xtensa else ["gcc", *_X64_FLAGS]
    gcc += [*C_FLAGS, *_MODULE_FLAGS, *flags, f"-I{parts}", "-isystem", str(micropython_source())]
    # mpy_ld.py confuses the symbols of several objects. Link-time optimisation makes one of them
    # all, while each file keeps its own static names and macros.
    objects = [parts / f"{i}-{source.stem}.o" for i, source in enumerate(sources)]
    for source, part in zip(sources, objects, strict=True):
        run_tool(*gcc, "-flto", "-c", source, "-o", part)
    run_tool(*gcc, "-flto-partition=none", "-c", "-x", "lto", *objects, "-o", module.object)
    if is_xtensa:
        require_linkable(module.object)
    link = ["-v", "--qstrs", str(config), "-o", module.mpy.name]
    module.link_log.write_text(_mpy_ld(module, architecture, *link, module.object))
    return module


def _mpy_ld(module: Module, architecture: Architecture, *arguments: str | Path) -> str:
    """Runs in the module's folder, because the output's path is stored in the module."""
    linker = micropython_source() / "tools" / "mpy_ld.py"
    command = [sys.executable, linker, "--arch", architecture, *arguments]
    result = subprocess.run(command, cwd=module.mpy.parent, capture_output=True, text=True)
    if result.returncode:
        sys.stderr.write(result.stderr)
        reason = (result.stderr or result.stdout).strip().rpartition("\n")[2]
        raise BuildError(f"mpy_ld.py cannot link {module.mpy.name}: {reason}")
    return result.stdout
