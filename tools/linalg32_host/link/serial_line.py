"""The serial port as mpremote's transport sees it: buffered, and with a deadline."""

import math
import time

import serial

from linalg32_host.errors import BoardRestarted, BoardTimeout, LinkError

POLL_SECONDS = 0.1
WRITE_SECONDS = 5
# What a board prints when it starts: MicroPython's greeting, and before it the ROM's on a UART.
GREETING = b'Type "help()" for more information.\r\n>>> '
_SIGNS_OF_RESTART = (GREETING, b"ESP-ROM:esp32")


class SerialLine:
    """Reads wait for data and raise LinkError, where mpremote would sleep, hang or print."""

    def __init__(self, port: serial.Serial) -> None:
        port.timeout = POLL_SECONDS
        port.write_timeout = WRITE_SECONDS
        self.port = port
        self._buffer = bytearray()
        self._recent = b""
        self.allow(0)

    def allow(self, seconds: float | None, *, restart: bool = False) -> None:
        """Set the time for all reads from now on, and whether the board may restart in it."""
        self._seconds = seconds
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._restart_allowed = restart

    def read(self, count: int) -> bytes:
        while len(self._buffer) < count:
            self._receive()
        data = bytes(self._buffer[:count])
        del self._buffer[:count]
        return data

    def write(self, data: bytes) -> None:
        try:
            self.port.write(data)
        except serial.SerialTimeoutException:
            raise BoardTimeout(f"{self.port.name} takes no input: reset the board") from None
        except OSError as error:
            raise self._lost() from error

    def inWaiting(self) -> int:  # pyserial's old name, which mpremote uses
        try:
            return len(self._buffer) or self.port.in_waiting
        except OSError as error:
            raise self._lost() from error

    def discard_input(self) -> None:
        self.port.reset_input_buffer()
        self._buffer.clear()

    def _receive(self) -> None:
        if time.monotonic() > self._deadline:
            raise BoardTimeout(
                f"the board on {self.port.name} did not finish within {self._seconds:g} s: "
                "check its cable, reset it and try again"
            )
        try:
            data = self.port.read(self.port.in_waiting or 1)
        except OSError as error:
            raise self._lost() from error
        self._buffer += data
        seen, self._recent = self._recent + data, (self._recent + data)[-len(GREETING) :]
        if any(sign in seen for sign in _SIGNS_OF_RESTART):
            self._recent = b""
            if not self._restart_allowed:
                raise BoardRestarted(
                    f"the board on {self.port.name} restarted in mid-command: "
                    "unless your code did that, check its power supply and try again"
                )

    def _lost(self) -> LinkError:
        return LinkError(f"lost the board on {self.port.name}: it restarted, or its cable is loose")
