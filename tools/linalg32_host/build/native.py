"""Build the native module: `python -m linalg32_host.build.native [--check]`."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from linalg32_host.build import xtensa
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.native_compiler import compile_module, text_symbols
from linalg32_host.build.sources import libc_headers, micropython_source
from linalg32_host.build.system import run_tool
from linalg32_host.paths import LIBRARY, PREBUILT

SOURCES = LIBRARY.parent / "native"
MODULE = "_native.mpy"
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
    "-ffreestanding",
    "-fno-jump-tables",
    "-fno-unroll-loops",
    "-fno-vectorize",
    "-fno-slp-vectorize",
    "-fno-stack-protector",
    "-DNDEBUG",
    "-DNO_QSTR",
    "-DMICROPY_ENABLE_DYNRUNTIME",
    "-DMP_CONFIGFILE=<config.h>",
    "-DMICROPY_FLOAT_IMPL=MICROPY_FLOAT_IMPL_FLOAT",
]


def kernel_sources() -> list[Path]:
    """The files that know nothing of MicroPython."""
    return sorted(SOURCES.glob("*.c"))


def build_xtensa() -> Path:
    return _build("xtensawin") / MODULE


def build_x64() -> Path:
    return _build("x64") / MODULE


def symbols() -> dict[str, int]:
    """Each function of the Xtensa module, with its offset in the module's text."""
    folder = _build("xtensawin")
    found = re.search(r"(\w{8}) \.text size", (folder / "link.log").read_text())
    start = int(found[1], 16) if found else 0
    return {name: start + at for name, at in text_symbols(folder / "module.o").items()}


def _build(architecture: str) -> Path:
    tools = Path(__file__).parent.rglob("*.py")
    name = f"native-{architecture}-{fingerprint([*SOURCES.rglob('*.[ch]'), *tools])}"
    return cached(name, lambda folder: compile_into(folder, architecture))


def compile_into(folder: Path, architecture: str) -> None:
    sources = kernel_sources() + sorted(SOURCES.glob("binding/*.c"))
    _mpy_ld(architecture, folder, "--preprocess", "-o", "config.h", *sources)
    flags = [*C_FLAGS, *_MODULE_FLAGS, f"-I{folder}", "-isystem", str(micropython_source())]
    parts = [folder / f"{source.stem}.ll" for source in sources]
    for source, part in zip(sources, parts, strict=True):
        part.write_text(_compile_to_ir(architecture, source, flags))
    # One object, because mpy_ld.py confuses the local symbols of several.
    whole, output = run_tool("llvm-link-22", "-S", *parts), folder / "module.o"
    if architecture == "x64":
        run_tool("llc-22", "-relocation-model=pic", "-filetype=obj", "-o", output, stdin=whole)
    else:
        only_entry = ("-passes=internalize,globaldce", "-internalize-public-api-list=mpy_init")
        compile_module(run_tool("opt-22", "-S", *only_entry, stdin=whole), output)
    log = _mpy_ld(architecture, folder, "-v", "--qstrs", "config.h", "-o", MODULE, output)
    (folder / "link.log").write_text(log)


def _compile_to_ir(architecture: str, source: Path, flags: list[str]) -> str:
    if architecture == "x64":
        # This module is for tests: with fused multiply-add it rounds as the chip does.
        own = ["-fpic", "-fno-common", "-mfma", "-fno-asynchronous-unwind-tables"]
        return run_tool("clang-22", *flags, *own, "-S", "-emit-llvm", source, "-o", "-")
    # Without the last option, a counting loop may become a call for a 64-bit product.
    own = ["-isystem", str(libc_headers()), "-mllvm", "-replexitval=never"]
    return xtensa.compile_to_ir(source, flags + own)


def _mpy_ld(architecture: str, folder: Path, *arguments: str | Path) -> str:
    """Runs in `folder`, because the output's path is stored in the module."""
    linker = micropython_source() / "tools" / "mpy_ld.py"
    command = [sys.executable, linker, "--arch", architecture, *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"mpy_ld.py failed: {result.stdout[-500:]}{result.stderr[-1500:]}")
    return result.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description="Build firmware/prebuilt/_native.mpy.")
    parser.add_argument("--check", action="store_true", help="only fail if that file is stale")
    check = parser.parse_args().check
    built, shipped = build_xtensa(), PREBUILT / MODULE
    if not check:
        shipped.write_bytes(built.read_bytes())
    elif not shipped.exists() or shipped.read_bytes() != built.read_bytes():
        print(f"{shipped} does not match the sources: run `make native`", file=sys.stderr)
        return 1
    sizes = re.findall(r"(\w+) size: +(\d+)", built.with_name("link.log").read_text())
    print(f"{MODULE}:", ", ".join(f"{size} bytes of {part}" for part, size in sizes))
    return 0


if __name__ == "__main__":
    sys.exit(main())
