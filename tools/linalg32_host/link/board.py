"""A board with the library in place: run code there, and move values both ways."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from linalg32_host.emulators.virtual_board import DEFAULT_HEAP_KB, VirtualBoard
from linalg32_host.errors import BoardError, FlashFull, UserError
from linalg32_host.install.library import Firmware, library_files
from linalg32_host.link import values
from linalg32_host.link.board_files import BoardFiles
from linalg32_host.link.connection import connect
from linalg32_host.link.on_board import source_of
from linalg32_host.link.placement import Placement, placed, prefer, prelude
from linalg32_host.link.project import Modules

BACKENDS = ("native", "python")
DEFAULT_SECONDS = 120
__tracebackhide__ = True  # pytest then shows the test's line and the board's own traceback


class Board:
    """An interpreter in which `la` is the library, on one backend.

    An exception there raises BoardError, and the board keeps its state. After a LinkError, such
    as a time-out, the next call starts from a fresh interpreter.
    """

    def __init__(self, placement: Placement, firmware: Firmware, backend: str | None) -> None:
        if backend not in (*BACKENDS, None):
            raise ValueError(f"backend must be one of {BACKENDS} or None, not {backend!r}")
        self._placement = placement
        self._wanted_backend = backend
        self._in_scratch = False
        self.connection = placement.connection
        self.device = self.connection.device
        self.emulated = isinstance(self.device, VirtualBoard)
        self.firmware = firmware
        self.reset()

    def with_backend(self, backend: str) -> Board:
        """The same board on another backend. Going from one to the other resets it."""
        return Board(self._placement, self.firmware, backend)

    def exec(self, code: str, timeout: float | None = DEFAULT_SECONDS) -> str:
        """Run code and return what it printed."""
        self.start(code)
        return self.wait(timeout)

    def put(self, name: str, value: Any) -> None:
        """Set a global. A numpy array becomes a Matrix."""
        if not name.isidentifier():
            raise ValueError(f"{name!r} is not a variable's name")
        self.exec(f"{name}=None")  # the old value may be in the new one's way
        outgoing = values.Outgoing()
        for script in outgoing.scripts(f"{name}={outgoing.expression(value)}"):
            self.exec(script)

    def get(self, expression: str, timeout: float | None = DEFAULT_SECONDS) -> Any:
        """An expression's value. A Matrix or an array becomes a numpy array."""
        return values.received(self.exec(values.sending(expression), timeout))

    def call(
        self, function: str, /, *args: Any, timeout: float | None = DEFAULT_SECONDS, **kwargs: Any
    ) -> Any:
        """Call a function on the board, with arguments as for `put` and a result as for `get`."""
        outgoing = values.Outgoing()
        arguments = [outgoing.expression(value) for value in args]
        arguments += [f"{name}={outgoing.expression(value)}" for name, value in kwargs.items()]
        for script in outgoing.scripts(values.sending(f"({function})({','.join(arguments)})")):
            output = self.exec(script, timeout)
        return values.received(output)

    def write_file(self, path: str, data: bytes) -> None:
        self.call("lambda p,d:(lambda f:(f.write(d),f.close()))(open(p,'wb'))", path, data)

    def read_file(self, path: str) -> bytes:
        return self.call("lambda p:(lambda f:(f.read(),f.close())[0])(open(p,'rb'))", path)

    def start(self, code: str, until: str | None = None) -> None:
        """Start code and return at once, or when it has printed `until`. Then call `wait`."""
        if self._placement.user is not self or not self.connection.in_step:
            self.reset()
        self.connection.start(code)
        if until:
            self.connection.wait_for_output(until, DEFAULT_SECONDS)

    def wait(self, timeout: float | None = DEFAULT_SECONDS) -> str:
        try:
            return self.connection.wait(timeout)
        except BoardError as error:
            raise BoardError(self.with_host_paths(error.traceback), error.output) from None

    def interrupt(self) -> None:
        """Send Ctrl-C: after `start`, or from another thread during `exec`."""
        self.connection.interrupt()

    def reset(self, bare: bool = False) -> None:
        """Start a fresh interpreter; files stay. With `bare` it has imported nothing yet."""
        self._placement.user = None
        self.connection.reset()
        self.connection.exec(prelude(self._placement.search_first, self._wanted_backend))
        if self._in_scratch:
            self.connection.exec(f"__import__('os').chdir({self._placement.scratch!a})")
        if not bare:
            self._import_library()
        if names := self._placement.modules.top_names():
            self.connection.exec(prefer(self._placement.project, names))
        self._placement.user = self

    def start_afresh(self) -> None:
        """Reset, with an empty working folder that is apart from the board's own files."""
        self.connection.reset()
        files = BoardFiles(self.connection)
        files.remove(self._placement.scratch)
        files.make_folder(self._placement.scratch)
        self._in_scratch = True
        self.reset()

    def keep_file(self, name: str, data: bytes) -> str:
        """Store a file for this session, apart from the board's own, and return its path."""
        path = f"{self._placement.scratch}/{name}"
        BoardFiles(self.connection).write(path, data)
        self._placement.user = None  # the helpers are still among its globals
        return path

    def provide(self, modules: Modules) -> None:
        """Let a fresh interpreter import these modules, in place of those provided before."""
        placement = self._placement
        if modules.contents != placement.modules.contents:
            placement.user = None
            placement.modules = Modules()
            self.connection.reset()
            files = BoardFiles(self.connection)
            files.remove(placement.project)  # or an empty folder could hide a module
            try:
                files.mirror(modules.contents, placement.project)
            except FlashFull as error:
                raise FlashFull(f"{modules.summary()} do not fit the board's flash") from error
        placement.modules = modules

    def with_host_paths(self, traceback: str) -> str:
        """A traceback that names the user's own files, and not their copies on the board."""
        for target, source in self._placement.modules.sources.items():
            traceback = traceback.replace(f'"{self._placement.project}/{target}"', f'"{source}"')
        return traceback

    def _import_library(self) -> None:
        self.connection.exec("import linalg32 as la")
        self.connection.exec(source_of("values"))
        answer = self.connection.exec(values.sending("la.backend,la.backend_reason"))
        self.backend, reason = values.received(answer)
        if self._wanted_backend not in (None, self.backend):
            reason = self.firmware.why_native_does_not_fit() or reason
            raise UserError(f"no native backend on this board ({reason}): use --backend python")


@contextmanager
def open_board(
    port: str = "virtual",
    backend: str | None = "native",
    heap_kb: int | None = DEFAULT_HEAP_KB,
    *,
    replace: Mapping[str, bytes | None] | None = None,
    **virtual_options: Any,
) -> Iterator[Board]:
    """Open a serial device, "auto", "virtual" or "unix". `backend=None` takes whichever loads.

    `heap_kb` and the other options are VirtualBoard's. `replace` gives some of the library's
    files other contents, or with None leaves them out.
    """
    heap_kb = DEFAULT_HEAP_KB if heap_kb is None else heap_kb
    with connect(port, heap_kb=heap_kb, **virtual_options) as connection:
        firmware = Firmware.of(connection)
        with_native = (port, backend) != ("unix", "python")  # spares a build
        files = {**library_files(firmware, with_native), **(replace or {})}
        kept = {name: data for name, data in files.items() if data is not None}
        with placed(connection, kept) as placement:
            yield Board(placement, firmware, backend)
