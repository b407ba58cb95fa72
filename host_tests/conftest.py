"""What this suite adds to the package's pytest plugin. docs/testing.md describes the fixtures."""

from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import board_report
import public_data
from linalg32_host.emulators.unix_board import unix_interpreter
from linalg32_host.emulators.virtual_board import CLASSIC_ESP32
from linalg32_host.errors import UserError
from linalg32_host.install.library import prebuilt_modules
from linalg32_host.link import BACKENDS, open_board
from linalg32_host.link.project import Modules
from linalg32_host.paths import LIBRARY
from linalg32_host.testing.boards import Boards
from linalg32_host.testing.fixtures import port_of

CHECKOUT = Path(__file__).resolve().parents[1]
SMALL_HEAP_KB = 100

settings.register_profile(
    "board",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("board")


def pytest_addoption(parser):
    parser.addoption("--require-unix", action="store_true", help="fail, not skip, without it")
    parser.addoption("--require-data", action="store_true", help="likewise, without ../shared/data")
    parser.addoption("--classic", action="store_true", help="virtual boards with no vector unit")
    parser.addoption("--report", type=Path, help="write a report on the board to this file")


def pytest_collection_modifyitems(config, items):
    """With --port, leave out the tests that would never touch that board."""
    if port_of(config) != "virtual":
        config.hook.pytest_deselected(items=[item for item in items if not uses_port(item)])
        items[:] = filter(uses_port, items)


def uses_port(item):
    return "linalg32_port" in item.fixturenames


def pytest_terminal_summary(terminalreporter, config):
    if config.option.report:
        board_report.write(config, terminalreporter.stats)
        terminalreporter.write_line(f"The report is in {config.option.report}")


class SuiteBoards(Boards):
    def __init__(self, config, stack):
        super().__init__(stack)
        self.config = config

    def open(self, port, backend, options):
        if port == "unix":
            require_unix(self.config)
        if port == "virtual" and self.config.option.classic:
            options = {"machine": CLASSIC_ESP32} | options
        board = super().open(port, backend, options)
        if port == port_of(self.config):
            board_report.note_board(self.config, board)
        return board


@cache
def unix_or_why_not():
    try:
        return unix_interpreter()
    except UserError as error:
        return str(error)


def require_unix(config):
    found = unix_or_why_not()
    if isinstance(found, str):
        (pytest.fail if config.option.require_unix else pytest.skip)(found)
    return found


@pytest.fixture(scope="session")
def linalg32_boards(pytestconfig):
    with ExitStack() as stack:
        yield SuiteBoards(pytestconfig, stack)


@pytest.fixture(scope="session")
def linalg32_modules():
    """The helpers beside these tests are for the host."""
    return Modules()


@pytest.fixture(scope="session")
def boards(linalg32_boards):
    return linalg32_boards


@pytest.fixture(scope="session")
def port(linalg32_port):
    return linalg32_port


@pytest.fixture(params=BACKENDS)
def quick_board(request, boards, port):
    """As `board`, but the Python backend runs on x64 in place of the slow virtual board."""
    is_slow = (port, request.param) == ("virtual", "python")
    return boards.get("unix" if is_slow else port, request.param)


@pytest.fixture(params=BACKENDS)
def small_board(request, boards, port):
    if port != "virtual":
        pytest.skip("only the virtual board's heap can be set")
    return boards.get(port, request.param, heap_kb=SMALL_HEAP_KB)


@pytest.fixture(params=BACKENDS)
def unix_board(request, boards):
    return boards.get("unix", request.param)


@pytest.fixture
def unix_micropython(pytestconfig):
    """The path of the x64 interpreter."""
    return require_unix(pytestconfig)


@pytest.fixture
def fresh_board(port):
    """Starts a virtual board for this test alone, with open_board's arguments."""
    if port != "virtual":
        pytest.skip("needs a virtual board with special options")
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(open_board(port, *args, **options))


@pytest.fixture(scope="session")
def small_flash_kb():
    """Room for the library, whose files each take whole blocks of 4 kB, and a little more."""
    files = [*LIBRARY.rglob("*.py"), *prebuilt_modules()]
    return 4 * sum(path.stat().st_size // 4096 + 1 for path in files) + 200


@pytest.fixture(scope="session")
def shared_data(pytestconfig):
    return public_data.Folder(CHECKOUT.parent / "shared" / "data", pytestconfig.option.require_data)


@pytest.fixture
def safe_ctrl_c(port):
    """For a test that interrupts code which allocates."""
    if port == "unix":
        pytest.skip("the unix port raises from its signal handler, even in a garbage collection")
