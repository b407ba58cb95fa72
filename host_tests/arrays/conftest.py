"""The board for long lists of cases."""

import pytest

from linalg32_host.link import BACKENDS


@pytest.fixture(params=BACKENDS)
def quick_board(request, boards, port):
    """As `board`, but the Python backend runs on x64 in place of the slow virtual board."""
    is_slow = (port, request.param) == ("virtual", "python")
    return boards.get("unix" if is_slow else port, request.param)
