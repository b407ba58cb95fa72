"""The system packages that builds need, and running the programs in them."""

import platform
import shutil
import subprocess
from pathlib import Path

from linalg32_host.errors import UserError
from linalg32_host.paths import BOARDS

DEBIAN_12, DEBIAN_13 = "bookworm", "trixie"
ELSEWHERE = (
    "the virtual board needs Debian 12 or 13: on this system use linalg32's Dockerfile "
    "(see docs/virtual-board.md), or name a real board with --port"
)


class BuildError(UserError):
    """A build tool failed. Its own diagnostics are already on standard error."""


def run_tool(*argv: str | Path, stdin: str | None = None) -> str:
    """Run a program and return its standard output."""
    try:
        done = subprocess.run(argv, input=stdin, stdout=subprocess.PIPE, text=True)
    except FileNotFoundError:
        raise UserError(f"{argv[0]} is not installed; `make setup` installs it") from None
    if done.returncode:
        raise BuildError(f"{Path(argv[0]).name} failed with status {done.returncode}")
    return done.stdout


def package_file(package: str, pattern: str) -> Path:
    """The first file of a Debian package whose path matches `pattern`."""
    if shutil.which("dpkg"):
        listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True).stdout
        for path in map(Path, listing.splitlines()):
            if path.match(pattern):
                return path
    raise UserError(f"Debian's package {package} is missing: sudo apt-get install {package}")


def require_packages() -> None:
    """Name all that the virtual board needs and this system lacks."""
    if not _is_supported():
        raise UserError(ELSEWHERE)
    wanted = (BOARDS / "virtual" / "debian-packages.txt").read_text().split()
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *wanted]
    found = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    if missing := [package for package in wanted if f"{package} installed" not in found]:
        command = f"sudo apt-get install {' '.join(missing)}"
        raise UserError(f"the virtual board needs these packages: {command}")


def _is_supported() -> bool:
    try:
        return platform.freedesktop_os_release().get("VERSION_CODENAME") in (DEBIAN_12, DEBIAN_13)
    except OSError:  # not Linux
        return False
