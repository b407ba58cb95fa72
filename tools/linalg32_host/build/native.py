"""Build the native core and its packs: `python -m linalg32_host.build.native [--check]`."""

import argparse
import os
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from linalg32_host.build import c_tables, manifest, python_tables, xtensa
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.mpy import Architecture, Module, build_module
from linalg32_host.errors import UserError
from linalg32_host.paths import LIBRARY, PREBUILT

SOURCES = LIBRARY.parent / "native"


def module_name(pack: str) -> str:
    return "_native" if pack == manifest.CORE else f"_native_{pack}"


def kernel_sources(top: Path = SOURCES) -> list[Path]:
    """The files that know nothing of MicroPython."""
    runner = {top / "replay" / name for name in ("making.c", "running.c", "services.c")}
    return sorted(set(top.glob("*/*.c")) - set(top.glob("binding/*.c")) - runner)


def write_headers(folder: Path, top: Path = SOURCES) -> list[str]:
    """Write the manifest's headers. Returns the flags with which any source finds its own."""
    # A pack depends on the layout of the core's records and on its table of loops.
    shared = fingerprint([manifest.PATH, *top.glob("binding/*.h"), *top.glob("loops/*.h")])
    folder.mkdir(parents=True, exist_ok=True)
    c_tables.write_headers(folder, zlib.crc32(shared.encode()) >> 1)
    return [f"-I{path}" for path in (folder, top / "loops", top / "steps")]


def build_pack(
    pack: str, folder: Path, architecture: Architecture = "xtensawin", top: Path = SOURCES
) -> Module:
    """Build one .mpy in `folder`, from the sources under `top`."""
    generated = folder / f"{pack}.generated"
    flags = write_headers(generated, top)
    sources = [*sorted(top.glob(f"{pack}/*.c"))]
    entry = top / "binding" / "pack.c"
    if pack == manifest.CORE:
        sources += sorted({*top.glob("loops/*.c"), *top.glob("binding/*.c")} - {entry})
    else:
        sources += [*sorted(top.glob("steps/*.c")), entry]
        flags += ["-DIN_PACK", f"-DPACK_{pack}"]
    sources.append(c_tables.write_table(generated / "table.c", manifest.load().packs[pack]))
    return build_module(module_name(pack), sources, folder, architecture, flags)


def build(architecture: Architecture = "xtensawin") -> dict[str, Module]:
    """Each pack's module as the sources now stand, from the cache if it is there."""

    def one(pack: str) -> Module:
        folders = [pack, "loops", "binding" if pack == manifest.CORE else "steps"]
        inputs = {file for name in folders for file in (SOURCES / name).glob("*.[ch]")}
        inputs |= {*SOURCES.glob("binding/*.h"), SOURCES / "binding" / "pack.c", manifest.PATH}
        inputs |= {*Path(__file__).parent.glob("*.py"), *xtensa.RECIPE}

        def fill(folder: Path) -> None:
            build_pack(pack, folder, architecture)

        folder = cached(f"native-{architecture}-{pack}-{fingerprint(inputs)}", fill)
        return Module(folder / f"{module_name(pack)}.mpy")

    packs = list(manifest.load().packs)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(packs, pool.map(one, packs), strict=True))


def products() -> dict[Path, bytes]:
    """Every committed file that is made from the manifest and the C, with its contents."""
    files = {path: text.encode() for path, text in python_tables.generated_files().items()}
    return files | {PREBUILT / x.mpy.name: x.mpy.read_bytes() for x in build().values()}


def stale(files: dict[Path, bytes]) -> list[Path]:
    """The committed files that differ from these, and the modules of packs that are gone."""
    paths = sorted({*files, *PREBUILT.glob("*.mpy")})
    return [
        path for path in paths if (path.read_bytes() if path.exists() else None) != files.get(path)
    ]


def main() -> str | None:
    parser = argparse.ArgumentParser(description="Build firmware/prebuilt and the Python tables.")
    parser.add_argument("--check", action="store_true", help="only fail if a file is stale")
    check = parser.parse_args().check
    try:
        files = products()
    except UserError as error:
        return str(error)
    for path in stale(files):
        if check:
            return f"{path} does not match the sources: run `make native`"
        if path in files:
            path.write_bytes(files[path])
        else:
            path.unlink()
    for module in build().values():
        sizes = (f"{size} bytes of {part}" for part, size in module.sizes().items())
        print(f"{module.mpy.name}:", ", ".join(sizes))
    return None


if __name__ == "__main__":
    sys.exit(main())
