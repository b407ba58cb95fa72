"""Set up Debian 12's QEMU 7.2 in the user's cache.

The virtual board's hardware is a plugin, and Debian 13's QEMU is linked statically and loads none.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from linalg32_host.build import debian
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.system import require_packages

# The C library is the system's own, since the plugin is compiled against that one.
_LIBRARIES = (
    *("libcapstone4", "libffi8", "libglib2.0-0", "libgmp10", "libgnutls30", "libhogweed6"),
    *("libidn2-0", "libnettle8", "libnuma1", "libp11-kit0", "libpcre2-8-0", "libtasn1-6"),
    *("libunistring2", "liburing2"),
)
_LAUNCHER = """#!/bin/sh
top=${0%/*}
LD_LIBRARY_PATH="$top/lib" exec "$top/qemu-xtensa" "$@"
"""


def qemu() -> Path:
    """A command that takes qemu-xtensa's arguments, downloaded on first use."""
    return cached(f"qemu-{fingerprint([Path(__file__)])}", _set_up) / "run"


def _set_up(folder: Path) -> None:
    require_packages()
    print("Downloading QEMU; this happens once.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        debian.Archive(debian.DEBIAN_12, Path(scratch)).unpack(["qemu-user", *_LIBRARIES], root)
        shutil.move(root / "usr" / "bin" / "qemu-xtensa", folder)
        shutil.move(next(root.glob("usr/lib/*-linux-*")), folder / "lib")
    (folder / "run").write_text(_LAUNCHER)
    (folder / "run").chmod(0o755)
