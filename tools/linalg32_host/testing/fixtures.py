"""The fixtures that the others are built on. Nothing heavy loads until a test asks for a board."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from linalg32_host.link.project import Modules
    from linalg32_host.testing.boards import Boards

EMULATORS = ("virtual", "unix")


def port_of(config: pytest.Config) -> str:
    return config.getoption("linalg32_port") or "virtual"


@pytest.fixture(scope="session")
def linalg32_port(pytestconfig: pytest.Config) -> str:
    """The value of --port."""
    return port_of(pytestconfig)


@pytest.fixture(scope="session")
def linalg32_boards(pytestconfig: pytest.Config) -> Iterator[Boards]:
    """The boards of this session."""
    from linalg32_host.testing.boards import Boards

    with ExitStack() as stack:
        yield Boards(stack, pytestconfig.getoption("linalg32_heap"))


@pytest.fixture(scope="module")
def linalg32_modules(request: pytest.FixtureRequest) -> Modules:
    """The project's modules that this test file or a conftest.py above it names."""
    from linalg32_host.link.project import modules_named, words_in

    config, test = request.config, request.path
    usual = [test.parent, *config.getini("pythonpath"), config.rootpath]
    above = [folder for folder in test.parents if folder.is_relative_to(config.rootpath)]
    files = [test, *(folder / "conftest.py" for folder in above)]
    names = {word for file in files if file.is_file() for word in words_in(file.read_bytes())}
    return modules_named(names, config.getini("linalg32_path") or usual)
