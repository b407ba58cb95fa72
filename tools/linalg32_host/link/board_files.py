"""Files and folders on a board. Paths travel as literals, never as code."""

import ast
import base64
import errno
import hashlib
from collections.abc import Mapping
from typing import Any

from linalg32_host.errors import BoardError, FlashFull, UserError
from linalg32_host.link.connection import Connection
from linalg32_host.link.on_board import source_of
from linalg32_host.link.values import PIECE_BYTES

WALK_SECONDS = 60


def digests_of(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


class BoardFiles:
    """It puts its helpers among the board's globals, so make a new one after each reset."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        connection.exec(source_of("files"))

    def kind_of(self, path: str) -> str | None:
        """One of "file", "folder" and None."""
        return self._call("kind_of", path)

    def digests(self, folder: str) -> dict[str, str]:
        """The SHA-256 of each file under a folder, by relative path."""
        pairs = self._exec(f"print_digests({folder!a})", WALK_SECONDS)
        return dict(ast.literal_eval(f"[{pairs}]"))

    def make_folder(self, path: str) -> None:
        self._call("make_folder", path)

    def remove(self, path: str) -> None:
        """Remove a file or a whole folder, if it is there."""
        self._call("remove", path)

    def rename(self, path: str, new_path: str) -> None:
        self._call("os.rename", path, new_path)

    def write(self, path: str, data: bytes) -> None:
        self._exec(f"file=create({path!a})")
        for start in range(0, len(data), PIECE_BYTES):
            self._exec(f"write(file,{base64.b64encode(data[start : start + PIECE_BYTES])!r})")
        self._exec("file.close()")

    def mirror(self, files: Mapping[str, bytes], folder: str, spares: str = "") -> list[str]:
        """Make `folder` hold exactly `files`, and return the names of those that had to be sent.

        A file that the board already has in the folder `spares` is copied from there.
        """
        wanted, present = digests_of(files), self.digests(folder)
        spare = self.digests(spares) if spares else {}
        for name in present.keys() - wanted.keys():
            self.remove(f"{folder}/{name}")
        sent = []
        for name, digest in wanted.items():
            if present.get(name) == digest:
                continue
            if spare.get(name) == digest:
                self._call("copy", f"{spares}/{name}", f"{folder}/{name}")
            else:
                self.write(f"{folder}/{name}", files[name])
                sent.append(name)
        if self.digests(folder) != wanted:
            raise UserError("files were damaged on their way to the board: try another cable")
        return sent

    def _call(self, function: str, *paths: str) -> Any:
        arguments = ",".join(map(ascii, paths))
        return ast.literal_eval(self._exec(f"print(repr({function}({arguments})))", WALK_SECONDS))

    def _exec(self, code: str, *timeout: float) -> str:
        try:
            return self._connection.exec(code, *timeout)
        except BoardError as error:
            # MicroPython has no name for this one.
            if error.kind == "OSError" and error.message == str(errno.ENOSPC):
                raise FlashFull("the board's flash is full: remove some of its files") from error
            raise
