"""Put the library within a board's reach for one session, leaving the board's own files alone."""

import signal
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from linalg32_host.emulators.unix_board import UnixBoard
from linalg32_host.errors import BoardTimeout, LinkError, UserError
from linalg32_host.link.board_files import BoardFiles, digests_of
from linalg32_host.link.connection import Connection
from linalg32_host.link.project import Modules

INSTALLED = "/lib/linalg32"
# sys.path has the root before /lib, so import would take any of these first.
SHADOWS = ("/linalg32", "/linalg32.py", "/linalg32.mpy")
TEMPORARY = "/.linalg32-session"
SECONDS_TO_COME_BACK = 5  # short, since a pulled cable's error waits this long too


@dataclass
class Placement:
    connection: Connection
    folder: str = TEMPORARY  # the session's own
    search_first: str | None = None
    modules: Modules = field(default_factory=Modules)  # the user's, in `project`
    user: object = None  # the Board whose state the interpreter holds

    @property
    def scratch(self) -> str:
        return f"{self.folder}/scratch"

    @property
    def project(self) -> str:
        return f"{self.folder}/project"


def prefer(folder: str, names: Sequence[str]) -> str:
    """Code after which these modules and packages come from that folder. It binds no name."""
    # boot.py may have imported the board's own copies.
    return (
        "for _ in list(__import__('sys').modules):\n"
        f" if _.split('.')[0] in {list(names)!a}: del __import__('sys').modules[_]\n"
        "globals().pop('_',None)\n"
        f"__import__('sys').path.insert(0,{folder!a})"
    )


def prelude(search_first: str | None, backend: str | None) -> str:
    """Code after which `import linalg32` gives that copy on that backend. It binds no name."""
    lines = ["pass"]
    if search_first:
        lines.append(prefer(search_first, ["linalg32"]))
    if backend == "python":
        lines.append("__import__('sys').modules['linalg32._native']=None")
    return "\n".join(lines)


def is_installed(board: BoardFiles, files: Mapping[str, bytes]) -> bool:
    """Whether a plain `import linalg32` on the board would get exactly these files."""
    return board.digests(INSTALLED) == digests_of(files) and not any(map(board.kind_of, SHADOWS))


@contextmanager
def placed(connection: Connection, files: Mapping[str, bytes]) -> Iterator[Placement]:
    if device := connection.device:
        for name, data in files.items():
            path = device.folder / INSTALLED.lstrip("/") / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        root = str(device.folder) if isinstance(device, UnixBoard) else ""
        yield Placement(connection, f"{root}{TEMPORARY}")
        return

    placement = Placement(connection)
    try:
        board = BoardFiles(connection)
        if not is_installed(board, files):
            board.mirror(files, f"{TEMPORARY}/linalg32", spares=INSTALLED)
            placement.search_first = TEMPORARY
        yield placement
    finally:
        # If the board has gone, the next session clears up.
        with _deaf_to_ctrl_c(), suppress(UserError):
            _regain(connection)
            BoardFiles(connection).remove(TEMPORARY)


def _regain(connection: Connection) -> None:
    try:
        connection.reset()
    except BoardTimeout:
        raise
    except LinkError:  # a restart takes the chip's own USB port away for a moment
        connection.reconnect(SECONDS_TO_COME_BACK)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Users press it more than once. Every step in here has a time limit."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
