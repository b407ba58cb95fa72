"""The boards that tests run on. docs/testing.md describes the fixtures."""

from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import board_report
from linalg32_host.emulators.unix_board import unix_interpreter
from linalg32_host.errors import UserError
from linalg32_host.install.library import prebuilt_modules
from linalg32_host.link import BACKENDS, open_board
from linalg32_host.paths import LIBRARY

CHECKOUT = Path(__file__).resolve().parents[1]
SMALL_HEAP_KB = 100
EMULATORS = ("virtual", "unix")

settings.register_profile(
    "board",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("board")


def pytest_addoption(parser):
    parser.addoption("--port", default="virtual", help="virtual, unix, auto or a serial device")
    parser.addoption("--require-unix", action="store_true", help="fail, not skip, without it")
    parser.addoption("--report", type=Path, help="write a report on the board to this file")


def pytest_configure(config):
    if config.option.port not in EMULATORS and config.getoption("numprocesses", None):
        raise pytest.UsageError("a real board serves one process: leave out -n")


def pytest_collection_modifyitems(config, items):
    """With --port, leave out the tests that would never touch that board."""
    if config.option.port != "virtual":
        config.hook.pytest_deselected(items=[i for i in items if "port" not in i.fixturenames])
        items[:] = [item for item in items if "port" in item.fixturenames]


def pytest_terminal_summary(terminalreporter, config):
    if config.option.report:
        board_report.write(config, terminalreporter.stats)
        terminalreporter.write_line(f"The report is in {config.option.report}")


class Boards:
    """Opens each kind of board once a session, and hands it out freshly reset."""

    def __init__(self, config, stack):
        self.config = config
        self.stack = stack
        self.opened = {}

    def get(self, port, backend, **options):
        # Each backend has its own emulator; a real board serves both in turn.
        key = (port, backend if port in EMULATORS else None, *options.items())
        if key not in self.opened:
            self.opened[key] = self.open(port, backend if port in EMULATORS else None, options)
        board = self.opened[key]
        if port not in EMULATORS:
            board = board.with_backend(backend)
        board.start_afresh()
        return board

    def open(self, port, backend, options):
        if port == "unix":
            require_unix(self.config)
        try:
            board = self.stack.enter_context(open_board(port, backend, **options))
        except UserError as error:
            if port in EMULATORS:
                raise
            pytest.exit(str(error), returncode=1)
        if port == self.config.option.port:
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
def boards(pytestconfig):
    with ExitStack() as stack:
        yield Boards(pytestconfig, stack)


@pytest.fixture(scope="session")
def port(pytestconfig):
    return pytestconfig.option.port


@pytest.fixture(params=BACKENDS)
def board(request, boards, port):
    return boards.get(port, request.param)


@pytest.fixture(params=BACKENDS)
def quick_board(request, boards, port):
    """As `board`, but the Python backend runs on x64 in place of the slow virtual board."""
    is_slow = (port, request.param) == ("virtual", "python")
    return boards.get("unix" if is_slow else port, request.param)


@pytest.fixture
def native_board(boards, port):
    return boards.get(port, "native")


@pytest.fixture
def python_board(boards, port):
    return boards.get(port, "python")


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
def shared_data():
    folder = CHECKOUT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data sets are not beside the checkout, in ../shared/data")
    return folder


@pytest.fixture
def safe_ctrl_c(port):
    """For a test that interrupts code which allocates."""
    if port == "unix":
        pytest.skip("the unix port raises from its signal handler, even in a garbage collection")
