"""The fixtures that tests ask for. Their names are common ones, which a project may have taken."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from linalg32_host.link import Board
    from linalg32_host.link.project import Modules
    from linalg32_host.testing.boards import Boards

ALL = ("board", "native_board", "python_board")


@pytest.fixture(params=["native", "python"])
def board(
    request: pytest.FixtureRequest,
    linalg32_boards: Boards,
    linalg32_port: str,
    linalg32_modules: Modules,
) -> Board:
    """A reset board with linalg32 as `la`, once for each backend. It can import your modules."""
    return linalg32_boards.get(linalg32_port, request.param, linalg32_modules)


@pytest.fixture
def native_board(linalg32_boards: Boards, linalg32_port: str, linalg32_modules: Modules) -> Board:
    """As `board`, on the native backend alone."""
    return linalg32_boards.get(linalg32_port, "native", linalg32_modules)


@pytest.fixture
def python_board(linalg32_boards: Boards, linalg32_port: str, linalg32_modules: Modules) -> Board:
    """As `board`, on the Python backend alone."""
    return linalg32_boards.get(linalg32_port, "python", linalg32_modules)
