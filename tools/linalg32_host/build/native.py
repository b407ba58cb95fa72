"""Build the native module: `python -m linalg32_host.build.native [--check]`."""

import argparse
import sys
from pathlib import Path

from linalg32_host.build import xtensa
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.mpy import Architecture, Module, build_module
from linalg32_host.errors import UserError
from linalg32_host.paths import LIBRARY, PREBUILT

SOURCES = LIBRARY.parent / "native"
NAME = "_native"
MODULE = f"{NAME}.mpy"


def kernel_sources() -> list[Path]:
    """The files that know nothing of MicroPython."""
    return sorted(SOURCES.glob("*.c"))


def all_sources() -> list[Path]:
    return kernel_sources() + sorted(SOURCES.glob("binding/*.c"))


def build(architecture: Architecture = "xtensawin") -> Module:
    """The module as the sources now stand, from the cache if it is there."""

    def fill(folder: Path) -> None:
        build_module(NAME, all_sources(), folder, architecture)

    inputs = {*SOURCES.rglob("*.[ch]"), *Path(__file__).parent.glob("*.py"), *xtensa.RECIPE}
    return Module(cached(f"native-{architecture}-{fingerprint(inputs)}", fill) / MODULE)


def build_x64() -> Path:
    return build("x64").mpy


def main() -> str | None:
    parser = argparse.ArgumentParser(description="Build firmware/prebuilt/_native.mpy.")
    parser.add_argument("--check", action="store_true", help="only fail if that file is stale")
    check = parser.parse_args().check
    try:
        module = build()
    except UserError as error:
        return str(error)
    shipped = PREBUILT / MODULE
    if not check:
        shipped.write_bytes(module.mpy.read_bytes())
    elif not shipped.exists() or shipped.read_bytes() != module.mpy.read_bytes():
        return f"{shipped} does not match the sources: run `make native`"
    sizes = (f"{size} bytes of {part}" for part, size in module.sizes().items())
    print(f"{MODULE}:", ", ".join(sizes))
    return None


if __name__ == "__main__":
    sys.exit(main())
