"""Set up GCC 13 and binutils for the emulated core, in the user's cache.

Debian builds them for the ESP8266, but they take another core's description from the shared
library that XTENSA_GNU_CONFIG names. Debian 12's are too old for that, so these are Debian 13's,
and run on that release's libraries.
"""

import functools
import shlex
import sys
import tarfile
import tempfile
from pathlib import Path, PurePosixPath

from linalg32_host.build import debian
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.system import require_packages, run_tool
from linalg32_host.errors import UserError
from linalg32_host.paths import BOARDS

GCC_VERSION = "13.3.0"  # another would change the committed module and every cycle count
CORE = BOARDS / "virtual" / "core.c"
RECIPE = (Path(__file__), CORE)

_TARGET = "xtensa-lx106-elf"
_PACKAGES = (
    *("gcc-xtensa-lx106", "binutils-xtensa-lx106"),
    *("libc6", "libctf0", "libgmp10", "libisl23", "libjansson4", "libmpc3", "libmpfr6"),
    *("libsframe1", "libzstd1", "zlib1g"),
)
_COMMANDS = ("gcc", "ar", "as", "ld", "nm", "objdump")
_GCC_STAGES = ("cc1", "cc1plus", "lto1")
_QEMU_FILES = (
    "target/xtensa/core-de233_fpu/core-isa.h",
    "target/xtensa/core-de233_fpu/xtensa-modules.c.inc",
    "target/xtensa/xtensa-isa-internal.h",
    "include/hw/xtensa/xtensa-isa.h",
)


def tool(name: str) -> Path:
    """The program `gcc`, `ar`, `as`, `ld`, `nm` or `objdump`, downloaded on first use."""
    return cached(_name(), _set_up) / "bin" / name


@functools.cache
def _name() -> str:
    return f"gcc-{GCC_VERSION}-{fingerprint(RECIPE)}"


def _set_up(folder: Path) -> None:
    require_packages()
    print("Downloading GCC for the Xtensa core; this happens once.", file=sys.stderr)
    gcc = folder / "usr" / "lib" / "gcc" / _TARGET / GCC_VERSION
    with tempfile.TemporaryDirectory() as scratch:
        archive = debian.Archive(debian.DEBIAN_13, Path(scratch))
        archive.unpack(_PACKAGES, folder)
        if not gcc.is_dir():
            raise UserError(f"Debian 13 no longer has GCC {GCC_VERSION}: update linalg32")
        _take_core_tables(archive.upstream_source("qemu"), Path(scratch))
        includes = [f"-I{scratch}", f"-I{gcc / 'plugin' / 'include'}"]
        run_tool("gcc", "-w", "-shared", "-fPIC", *includes, CORE, "-o", folder / "core.so")
    (folder / "bin").mkdir()
    for name in _COMMANDS:
        _write_launcher(folder, name, folder / "usr" / "bin" / f"{_TARGET}-{name}")
    for name in _GCC_STAGES:
        _write_launcher(folder, name, gcc / name)


def _take_core_tables(qemu_source: Path, folder: Path) -> None:
    missing = set(_QEMU_FILES)
    with tarfile.open(qemu_source) as tar:
        for member in tar:
            name = member.name.partition("/")[2]
            if name in missing and (file := tar.extractfile(member)):
                (folder / PurePosixPath(name).name).write_bytes(file.read())
                missing.remove(name)
                if not missing:
                    return
    raise UserError(f"{qemu_source.name} has no {min(missing)}: update linalg32")


def _write_launcher(folder: Path, name: str, program: Path) -> None:
    """A script that runs `program` on Debian 13's libraries, from wherever the cache is."""
    loader = next(folder.glob("usr/lib/*-linux-*/ld-linux*"))

    def inside(path: Path) -> str:
        return f'"$top"/{shlex.quote(str(path.relative_to(folder)))}'

    command = f"{inside(loader)} --library-path {inside(loader.parent)} {inside(program)}"
    if name == "gcc":
        command += ' -B"$top/bin/"'  # so that it runs its stages through these scripts too
    script = folder / "bin" / name
    script.write_text(
        f'#!/bin/sh\ntop=${{0%/*}}/..\nXTENSA_GNU_CONFIG="$top/core.so" exec {command} "$@"\n'
    )
    script.chmod(0o755)
