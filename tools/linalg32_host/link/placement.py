"""Put the library within a board's reach for one session, leaving the board's own files alone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from linalg32_host.emulators.unix_board import UnixBoard
from linalg32_host.errors import UserError
from linalg32_host.link.board_files import BoardFiles, digests_of
from linalg32_host.link.connection import Connection

INSTALLED = "/lib/linalg32"
# sys.path has the root before /lib, so import would take any of these first.
SHADOWS = ("/linalg32", "/linalg32.py", "/linalg32.mpy")
TEMPORARY = "/.linalg32-session"


@dataclass
class Placement:
    connection: Connection
    scratch: str  # a folder that the session may fill
    search_first: str | None = None
    user: object = None  # the Board whose state the interpreter holds


def prelude(search_first: str | None, backend: str | None) -> str:
    """Code after which `import linalg32` gives that copy on that backend. It binds no name."""
    lines = ["pass"]
    if search_first:
        # boot.py may have imported the board's own copy.
        lines += [
            "for _ in list(__import__('sys').modules):",
            " if _.split('.')[0]=='linalg32': del __import__('sys').modules[_]",
            "globals().pop('_',None)",
            f"__import__('sys').path.insert(0,{search_first!a})",
        ]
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
        yield Placement(connection, f"{root}{TEMPORARY}/scratch")
        return

    placement = Placement(connection, f"{TEMPORARY}/scratch")
    try:
        board = BoardFiles(connection)
        if not is_installed(board, files):
            board.mirror(files, f"{TEMPORARY}/linalg32", spares=INSTALLED)
            placement.search_first = TEMPORARY
        yield placement
    finally:
        # If the board has gone, the next session clears up.
        with suppress(UserError):
            connection.reset()
            BoardFiles(connection).remove(TEMPORARY)
