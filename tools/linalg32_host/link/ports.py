"""Find a board's serial port, and follow it when it changes USB identity."""

import errno
import os
import time
from collections.abc import Callable

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from linalg32_host.errors import UserError

ESPRESSIF = 0x303A
# Silicon Labs, WCH and FTDI make the USB-to-UART bridges on development boards.
_BOARD_VENDORS = (ESPRESSIF, 0x10C4, 0x1A86, 0x0403)
# The chip's own USB ports while its ROM loader runs: Serial/JTAG and OTG.
_LOADER_PRODUCTS = (0x1001, 0x0009)
BOOT_PY = (
    "From MicroPython 1.27 the chip's own USB port appears only when boot.py has ended: "
    "wait for a slow one, and for an endless one see docs/install.md"
)


def usb_ports() -> list[ListPortInfo]:
    return sorted(info for info in list_ports.comports(include_links=False) if info.vid)


def find_port(port: str) -> str:
    """The device that `port` names, or the only board for "auto"."""
    return _only_board() if port == "auto" else port


def _only_board() -> str:
    ports = usb_ports()
    boards = [info for info in ports if info.vid in _BOARD_VENDORS] or ports
    if not boards:
        raise UserError(
            "no board found: plug it in with a USB cable that carries data, or name it with "
            f"--port. {BOOT_PY}"
        )
    if len(boards) > 1:
        names = ", ".join(f"{info.device} ({info.description})" for info in boards)
        raise UserError(f"several boards found: choose one with --port: {names}")
    return str(boards[0].device)


def why_it_does_not_open(device: str) -> str:
    """Ask only after an open has failed: on Windows, opening and closing a port resets a board."""
    try:
        serial.serial_for_url(device, 115200, exclusive=True).close()
    except (OSError, ValueError) as error:
        return advice(device, error)
    return f"cannot open {device}: try again"


def advice(device: str, error: Exception) -> str:
    """What to do about a port that did not open."""
    number = getattr(error, "errno", None)
    # On Windows pyserial sets no errno, and a port that is in use is "denied".
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
        return f"{device} is busy: close the program that has it open (Thonny, mpremote, a monitor)"
    if number in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {device}: run `sudo usermod -aG dialout $USER` "
            "(the group is uucp on Arch), then log in again"
        )
    if number == errno.ENOENT or "FileNotFoundError(" in str(error):
        return (
            f"no board at {device}: check the cable and the name, or use --port auto or virtual. "
            f"{BOOT_PY}"
        )
    return f"{device} does not open as a serial port ({error}): check the name, or use --port auto"


def usb_identity(device: str) -> ListPortInfo | None:
    names = (device, os.path.realpath(device))  # /dev/serial/by-id/ holds links
    return next((info for info in usb_ports() if info.device in names), None)


def is_loader(info: ListPortInfo) -> bool:
    return info.vid == ESPRESSIF and info.pid in _LOADER_PRODUCTS


def wait_for_identity(
    old: ListPortInfo, wanted: Callable[[ListPortInfo], bool], seconds: float
) -> ListPortInfo | None:
    """The port of the board that was `old`, as soon as `wanted` accepts it; None on time-out.

    Name, product id and serial number all change when the chip switches between its ROM loader
    and MicroPython. The USB socket does not, so another board is never taken for this one.
    """
    deadline = time.monotonic() + seconds
    while True:
        for info in usb_ports():
            if _socket(info) == _socket(old) and wanted(info):
                return info
        if time.monotonic() >= deadline:
            return None
        time.sleep(0.1)


def _socket(info: ListPortInfo) -> str:
    """The location less its interface number: 1-2.4 of 1-2.4:1.0."""
    return str(info.location or info.device).partition(":")[0]
