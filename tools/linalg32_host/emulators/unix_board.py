"""conda-forge's MicroPython for x64 as a board: newer firmware, double floats, and fast."""

import platform
import shutil
from pathlib import Path

from linalg32_host.build.cache import cached
from linalg32_host.build.system import run_tool
from linalg32_host.emulators.pty_board import PtyBoard
from linalg32_host.errors import UserError

VERSION = "1.29.0"
HEAP = "64M"


def unix_interpreter() -> Path:
    """The interpreter, fetched into the cache on first use."""

    def fetch(folder: Path) -> None:
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            raise UserError(f"MicroPython {VERSION} for x64 needs Linux on x86_64")
        if not shutil.which("micromamba"):
            raise UserError(
                f"MicroPython {VERSION} for x64 comes from conda-forge: "
                "install micromamba, then run `make setup` again"
            )
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder / "env")]
        run_tool(*create, "--override-channels", "-c", "conda-forge", f"micropython={VERSION}")

    return cached(f"unix-micropython-{VERSION}", fetch) / "env" / "bin" / "micropython"


class UnixBoard(PtyBoard):
    """It starts in its own folder, but absolute paths are the host's."""

    def command(self) -> list[str]:
        return [str(unix_interpreter()), "-X", f"heapsize={HEAP}"]

    def environment(self) -> dict[str, str]:
        return {"MICROPYPATH": f":{self.folder / 'lib'}"}
