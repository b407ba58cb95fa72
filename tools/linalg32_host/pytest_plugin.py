"""The pytest plugin's entry point. Every pytest run loads it, so it imports next to nothing.

It takes only names that are free: a project or another plugin keeps its own `--port` and `board`.
"""

from __future__ import annotations

import inspect
import os
from collections.abc import Generator

import pytest

from linalg32_host.testing import fixtures, short_names

_PORT_HELP = "the board for linalg32's fixtures: virtual (the default), auto or a serial device"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("linalg32")
    group.addoption("--linalg32-port", metavar="PORT", help=f"{_PORT_HELP}; --port for short")
    group.addoption("--linalg32-heap", type=int, metavar="KB", help="the virtual board's heap")
    parser.addini(
        "linalg32_path",
        "the folders whose modules the board can import (default: the test's, and the root)",
        type="paths",
    )


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser, args: list[str]) -> Generator[None]:
    """Take --port if it was given, once the project has had its chance to define it."""
    yield
    if _has_port(args) and _has_port(parser.parse_known_and_unknown_args(args)[1]):
        parser.getgroup("linalg32").addoption("--port", dest="linalg32_port", help=_PORT_HELP)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    """pytest takes the device in `--port /dev/ttyACM0` for a test's path, and /dev for its root.

    That happens before any plugin is loaded, so start again with the two words joined.
    """
    args = list(map(str, config.invocation_params.args))
    if config.getoption("linalg32_port"):
        for at, (option, device) in enumerate(zip(args, args[1:], strict=False)):
            if option in ("--port", "--linalg32-port") and os.path.exists(device):
                args[at : at + 2] = [f"{option}={device}"]
                return pytest.main(args, list(config.invocation_params.plugins or ()))
    return None


def pytest_configure(config: pytest.Config) -> None:
    if fixtures.port_of(config) not in fixtures.EMULATORS and config.getoption("numprocesses", 0):
        raise pytest.UsageError("a real board serves one process: leave out -n")
    # A conftest.py overrides our fixtures anyway. Between plugins, the last one loaded would win.
    if config.getoption("linalg32_port") or not _short_names_are_taken(config):
        config.pluginmanager.register(short_names)
    config.pluginmanager.register(fixtures)


def _has_port(args: list[str]) -> bool:
    return any(str(arg).partition("=")[0] == "--port" for arg in args)


def _short_names_are_taken(config: pytest.Config) -> bool:
    return any(
        type(member) is type(short_names.board) and getattr(member, "name", name) in short_names.ALL
        for plugin_name, plugin in config.pluginmanager.list_name_plugin()
        if not plugin_name.endswith("conftest.py")
        for name, member in inspect.getmembers_static(plugin)
    )
