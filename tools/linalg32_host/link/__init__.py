"""Talking to a board. Scripts and tests need only the names here."""

from linalg32_host.errors import BoardError, BoardRestarted, BoardTimeout, LinkError
from linalg32_host.link.board import BACKENDS, DEFAULT_SECONDS, Board, open_board

__all__ = [
    "BACKENDS",
    "DEFAULT_SECONDS",
    "Board",
    "BoardError",
    "BoardRestarted",
    "BoardTimeout",
    "LinkError",
    "open_board",
]
