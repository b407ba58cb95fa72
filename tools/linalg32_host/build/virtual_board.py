"""Build the virtual board (boards/virtual) into the user's cache, once for each version of it."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from linalg32_host.build import toolchain, xtensa
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.sources import micropython_source, newlib_source
from linalg32_host.build.system import require_packages, run_tool
from linalg32_host.paths import BOARDS

SOURCE = BOARDS / "virtual"
RUNTIME = SOURCE / "runtime"
PORT = SOURCE / "port"

WARNINGS = ["-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror"]
LINK_FLAGS = ("-z", "max-page-size=4096", "-z", "noexecstack", "--no-warn-rwx-segments")
SHARED_SOURCES = (
    "libc/printf.c",
    "readline/readline.c",
    "runtime/pyexec.c",
    "runtime/stdout_helpers.c",
    "runtime/sys_stdio_mphal.c",
)
REPLACED_MATHS = ("ef_sqrt", "wf_sqrt", "wf_lgamma")  # by boards/virtual/runtime
COMMON_MATHS = "copysign expm1 finite fpclassify log1p modf nan nearbyint rint round scalbn trunc"

# Fixed, so that every build has the same layout and so the same cycle counts.
VERSION_HEADER = '#define MICROPY_GIT_TAG "v1.23.0"\n#define MICROPY_BUILD_DATE "2024-06-02"\n'


def build_plugin() -> Path:
    """The QEMU plugin: cycle model, serial port and flash."""

    def fill(folder: Path) -> None:
        sources = sorted((SOURCE / "plugin").glob("*.c"))
        flags = ["-O2", "-shared", "-fPIC", "-pthread", "-fvisibility=hidden", *WARNINGS]
        require_packages()
        run_tool("gcc", *flags, *sources, "-o", folder / "plugin.so")

    return cached(_name("plugin", SOURCE / "plugin"), fill) / "plugin.so"


def build_firmware() -> Path:
    """MicroPython for the emulated core, as an ELF file."""
    return cached(_name("firmware", RUNTIME, PORT), _build_firmware) / "micropython.elf"


def link_program(objects: Iterable[Path], output: Path) -> None:
    """Link a program for the board. It starts at `board_main`, and may use hardware.h and libm."""
    runtime = cached(_name("runtime", RUNTIME), _build_runtime)
    inputs = [*objects, runtime / "start.o", runtime / "libruntime.a"]
    run_tool(toolchain.tool("ld"), *LINK_FLAGS, "-T", RUNTIME / "board.ld", "-o", output, *inputs)


def _name(part: str, *folders: Path) -> str:
    files = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
    recipes = [SOURCE / "hardware.h", Path(__file__), *xtensa.RECIPE]
    return f"virtual-{part}-{fingerprint(files + recipes)}"


def _compile_all(flags_by_source: Mapping[Path, list[str]], folder: Path) -> list[Path]:
    def compile_one(source: Path) -> Path:
        output = folder / f"{source.parent.name}-{source.stem}.o"
        xtensa.compile_object(source, output, flags_by_source[source])
        return output

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, flags_by_source))


def _build_runtime(folder: Path) -> None:
    libm = newlib_source() / "libm"
    maths = sorted([*libm.glob("math/[eksw]f_*.c"), *libm.glob("math/erf_*.c")])
    maths = [file for file in maths if file.stem not in REPLACED_MATHS]
    maths += [libm / "common" / f"sf_{name}.c" for name in COMMON_MATHS.split()]
    maths_flags = ["-ffreestanding", "-O2", "-w", "-fno-builtin", "-D_IEEE_LIBM"]
    maths_flags += ["-D__OBSOLETE_MATH=1", f"-I{libm / 'common'}"]
    maths_flags += ["-isystem", str(newlib_source() / "libc" / "include")]
    jobs = dict.fromkeys(maths, maths_flags)
    jobs |= dict.fromkeys(sorted(RUNTIME.glob("*.c")), ["-O2", *WARNINGS])
    # With built-ins, GCC would turn the loop in memset into a call to memset.
    jobs[micropython_source() / "shared" / "libc" / "string0.c"] = ["-O2", "-w", "-fno-builtin"]
    run_tool(toolchain.tool("ar"), "rcs", folder / "libruntime.a", *_compile_all(jobs, folder))
    xtensa.compile_object(RUNTIME / "start.s", folder / "start.o")


def _build_firmware(folder: Path) -> None:
    require_packages()
    print("Building the virtual board; this happens once.", file=sys.stderr)
    top = micropython_source()
    flags = [f"-I{path}" for path in (RUNTIME / "include", PORT, SOURCE, folder)]
    flags += ["-std=gnu99", "-O2", "-DNDEBUG"]
    core = sorted(top.glob("py/*.c")) + [top / "shared" / name for name in SHARED_SOURCES]
    port = sorted(PORT.glob("*.c"))
    # GCC breaks up the lines that a system header's macros expand in, and the scripts read lines.
    _generate_headers(core + port, [*flags, f"-I{top}"], folder / "genhdr")
    flags += ["-isystem", str(top)]
    jobs = dict.fromkeys(core, [*flags, "-w"]) | dict.fromkeys(port, flags + WARNINGS)
    for name in ("gc.c", "vm.c"):  # as MicroPython's own makefiles do
        jobs[top / "py" / name] = [*flags, "-w", "-O3"]
    link_program(_compile_all(jobs, folder), folder / "micropython.elf")


def _generate_headers(sources: list[Path], flags: list[str], folder: Path) -> None:
    """The steps of MicroPython's py/mkrules.mk, which cannot take paths with spaces."""
    py = micropython_source() / "py"
    preprocess = [*xtensa.gcc(), *flags, "-w", "-E", "-DNO_QSTR"]

    def script(name: str, *arguments: str | Path) -> str:
        return run_tool(sys.executable, py / f"{name}.py", *arguments)

    folder.mkdir()
    (folder / "mpversion.h").write_text(VERSION_HEADER)
    everything = folder / "sources.i"
    everything.write_text(run_tool(*preprocess, *sources))
    for kind in ("qstr", "module", "root_pointer"):
        script("makeqstrdefs", "split", kind, everything, folder / kind, "_")
        script("makeqstrdefs", "cat", kind, "_", folder / kind, folder / f"{kind}.txt")
    everything.unlink()

    definitions = (py / "qstrdefs.h", PORT / "qstrdefsport.h", folder / "qstr.txt")
    text = "".join(file.read_text() for file in definitions)
    # Quotes keep the preprocessor away from the names.
    text = run_tool(*preprocess, "-", stdin=re.sub(r"(?m)^Q\(.*\)", r'"\g<0>"', text))
    (folder / "qstr.txt").write_text(re.sub(r'(?m)^"(Q\(.*\))"', r"\1", text))
    for header, name, kind in (
        ("qstrdefs.generated.h", "makeqstrdata", "qstr"),
        ("moduledefs.h", "makemoduledefs", "module"),
        ("root_pointers.h", "make_root_pointers", "root_pointer"),
    ):
        (folder / header).write_text(script(name, folder / f"{kind}.txt"))
