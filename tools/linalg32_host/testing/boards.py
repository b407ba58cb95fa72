"""The boards of one pytest session."""

from contextlib import ExitStack
from typing import Any

import pytest

from linalg32_host.errors import UserError
from linalg32_host.link import Board, open_board
from linalg32_host.link.project import Modules
from linalg32_host.testing.fixtures import EMULATORS


class Boards:
    """Opens each kind of board once, and hands it out freshly reset."""

    def __init__(self, stack: ExitStack, heap_kb: int | None = None) -> None:
        self._stack = stack
        self._heap_kb = heap_kb
        self._opened: dict[tuple[object, ...], Board] = {}

    def get(self, port: str, backend: str, modules: Modules | None = None, **options: Any) -> Board:
        """`options` are open_board's."""
        # Each backend has its own emulator; a real board serves both in turn.
        own_backend = backend if port in EMULATORS else None
        key = (port, own_backend, *options.items())
        if key not in self._opened:
            self._opened[key] = self.open(port, own_backend, options)
        board = self._opened[key]
        if port not in EMULATORS:
            board = board.with_backend(backend)
        board.provide(modules or Modules())
        board.start_afresh()
        return board

    def open(self, port: str, backend: str | None, options: dict[str, Any]) -> Board:
        """A board that cannot be reached ends the session, in one line."""
        options = {"heap_kb": self._heap_kb} | options
        try:
            return self._stack.enter_context(open_board(port, backend, **options))
        except UserError as error:
            if port == "unix":  # it serves only some tests
                raise
            pytest.exit(f"linalg32: {error}", returncode=1)
