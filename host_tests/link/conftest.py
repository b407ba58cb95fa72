import pytest

from linalg32_host.link.connection import connect
from linalg32_host.virtual_board import VirtualBoard


@pytest.fixture
def bare():
    """A connection to a virtual board that has no library."""
    with connect("virtual") as connection:
        yield connection


@pytest.fixture
def device():
    """A virtual board whose port the tools take for a real board's."""
    with VirtualBoard() as board:
        yield board
