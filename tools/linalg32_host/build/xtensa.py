"""Compile for the emulated Xtensa core."""

from collections.abc import Sequence
from pathlib import Path

from linalg32_host.build import toolchain
from linalg32_host.build.sources import libc_headers
from linalg32_host.build.system import run_tool

# Whatever is cached from this compiler depends on these files.
RECIPE = (Path(__file__), *toolchain.RECIPE)


def gcc() -> list[str]:
    """The compiler's command, with newlib's headers."""
    libc = ["-idirafter", str(libc_headers()), "-D__IEEE_LITTLE_ENDIAN"]
    return [str(toolchain.tool("gcc")), "-nostdinc", "-iwithprefix", "include", *libc]


def compile_object(source: Path, output: Path, flags: Sequence[str] = ()) -> None:
    """Compile C, C++ or assembly, for a program that runs on the board."""
    run_tool(*gcc(), "-mlongcalls", "-fno-math-errno", *flags, "-c", source, "-o", output)


def functions(binary: Path) -> dict[int, str]:
    """The functions of an object or a program, by address, without the suffixes that GCC adds."""
    listing = run_tool(toolchain.tool("nm"), "--defined-only", binary)
    symbols = (line.split() for line in listing.splitlines())
    return {int(at, 16): name.partition("$")[0] for at, kind, name in symbols if kind in "tT"}
