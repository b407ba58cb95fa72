"""Run code on a board through mpremote's raw REPL, with time-outs and one-line errors."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from linalg32_host.emulators.pty_board import PtyBoard
from linalg32_host.emulators.unix_board import UnixBoard
from linalg32_host.emulators.virtual_board import VirtualBoard
from linalg32_host.errors import BoardError, BoardTimeout, LinkError, UserError
from linalg32_host.link.ports import find_port, why_it_does_not_open
from linalg32_host.link.serial_line import GREETING, SerialLine

INTERRUPT_ATTEMPTS = 6  # of a second each
BOOT_SECONDS = 20  # boot.py may be joining a network
REPLY_SECONDS = 10
RECONNECT_SECONDS = 5 + BOOT_SECONDS  # the USB port may wait for boot.py
SLOWEST_BYTES_PER_SECOND = 2000
CTRL_C, CTRL_D = b"\x03", b"\x04"


class Connection:
    """`device` is the emulator behind the port, or None for a real board."""

    def __init__(self, port: str, device: PtyBoard | None = None) -> None:
        self.port = port
        self.device = device
        self._open()

    def exec(self, code: str | bytes, timeout: float | None = REPLY_SECONDS) -> str:
        """Run code and return what it printed. An exception on the board raises BoardError."""
        self.start(code)
        return self.wait(timeout)

    def start(self, code: str | bytes) -> None:
        self._line.allow(REPLY_SECONDS + len(code) / SLOWEST_BYTES_PER_SECOND)
        self.in_step = False
        self._output.clear()
        try:
            self.transport.exec_raw_no_follow(code)
        except TransportError as error:
            raise LinkError(
                f"garbled answer from {self.port} ({error}): stop timers and threads that print"
            ) from error

    def wait_for_output(self, text: str, timeout: float | None) -> None:
        """Return once the code that was started has printed `text`, or has ended."""
        self._line.allow(timeout)
        while not self._output.endswith((text.encode(), CTRL_D)):
            self._output += self._line.read(1)

    def wait(self, timeout: float | None, on_output: Callable[[bytes], None] | None = None) -> str:
        """Follow the code that was started to its end; `on_output` takes its output as it comes."""
        self._line.allow(timeout)
        try:
            if not self._output.endswith(CTRL_D):
                consumer = on_output or self._output.extend
                self.transport.read_until(1, CTRL_D, timeout=None, data_consumer=consumer)
        except BoardTimeout:
            self.interrupt()
            raise
        self._line.allow(REPLY_SECONDS)
        traceback = self.transport.read_until(1, CTRL_D, timeout=None)
        self.in_step = True
        if traceback != CTRL_D:
            raise BoardError(_text(traceback), _text(self._output))
        return _text(self._output)

    def has_more_output(self) -> bool:
        return self._line.inWaiting() > 0

    def interrupt(self) -> None:
        """Send Ctrl-C. Another thread may call this."""
        if isinstance(self.device, UnixBoard):
            self.device.send_signal(signal.SIGINT)
        else:
            self._line.write(CTRL_C)

    def reset(self) -> None:
        """Stop whatever runs and start a fresh interpreter, without main.py."""
        was_in_step, self.in_step = self.in_step, False
        if isinstance(self.device, UnixBoard):  # it has no soft reset
            self._restart(self.device)
        else:
            if not was_in_step:
                self.stop_program()
            self._soft_reset()
        self.in_step = True

    def reconnect(self, seconds: float = RECONNECT_SECONDS) -> None:
        """Open the port again, after a restart that took the board off the USB bus."""
        self._line.port.close()
        deadline = time.monotonic() + seconds
        while True:
            try:
                self._open()
                return self.reset()
            except UserError:
                self._line.port.close()
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)

    @contextmanager
    def plain_port(self) -> Iterator[None]:
        """Give the transport its own serial port back, for mpremote's other functions."""
        self.in_step = False
        self.transport.serial = self._line.port
        try:
            yield
        finally:
            self.transport.serial = self._line

    def close(self) -> None:
        with suppress(LinkError):
            if not self.in_step:
                self._line.write(CTRL_C)
            self.transport.exit_raw_repl()
        with self.plain_port(), suppress(OSError):
            self.transport.close()
        self._line.port.close()

    def _open(self) -> None:
        try:
            self.transport = SerialTransport(self.port)
        except TransportError, ValueError:  # mpremote does not pass the reason on
            raise LinkError(why_it_does_not_open(self.port)) from None
        self.transport.serial = self._line = SerialLine(self.transport.serial)
        self.transport.is_pty = True  # read without polling: SerialLine does the waiting
        self._output = bytearray()
        self.in_step = False  # whether the board is known to be waiting for a command

    def _restart(self, device: PtyBoard) -> None:
        device.restart(while_off=self._line.discard_input)
        self._line.allow(BOOT_SECONDS, restart=True)
        self.transport.read_until(1, GREETING, timeout=None)
        self.transport.enter_raw_repl(soft_reset=False)

    def _soft_reset(self) -> None:
        self._line.allow(BOOT_SECONDS, restart=True)
        try:
            self.transport.enter_raw_repl(soft_reset=True)
        except BoardTimeout:
            raise BoardTimeout(
                f"the board on {self.port} is stuck in its boot.py: make that file end, "
                "or start afresh with `linalg32 flash --erase`"
            ) from None

    def stop_program(self) -> None:
        """Reach the raw REPL without a reset, and so without running boot.py."""
        for _ in range(INTERRUPT_ATTEMPTS):
            self._line.allow(1, restart=True)
            with suppress(BoardTimeout):
                return self.transport.enter_raw_repl(soft_reset=False)
        raise BoardTimeout(
            f"the board on {self.port} does not answer Ctrl-C: if it is stuck in a loop, reset it "
            "and try again at once; if it has no MicroPython, run `linalg32 flash`"
        )


def _text(data: bytes | bytearray) -> str:
    return data.removesuffix(CTRL_D).decode(errors="replace").replace("\r\n", "\n")


@contextmanager
def connect(port: str, **virtual_options: Any) -> Iterator[Connection]:
    """A fresh interpreter on a serial device, "auto", "virtual" or "unix".

    The options are VirtualBoard's; other boards ignore them.
    """
    with ExitStack() as stack:
        if port in ("virtual", "unix"):
            device = UnixBoard() if port == "unix" else VirtualBoard(**virtual_options)
            connection = Connection(stack.enter_context(device).port, device)
        else:
            connection = Connection(find_port(port))
        stack.callback(connection.close)
        connection.reset()
        yield connection
