"""Into and out of the chip's ROM loader, whose USB identity is not MicroPython's."""

import contextlib
import sys
from collections.abc import Iterator

import serial
from esptool import cmds
from esptool.loader import ESPLoader
from esptool.targets import ESP32S3ROM
from esptool.util import FatalError
from serial.tools.list_ports_common import ListPortInfo

from linalg32_host.errors import UserError
from linalg32_host.link import ports
from linalg32_host.link.connection import RECONNECT_SECONDS, Connection

LINK_ERRORS: tuple[type[Exception], ...] = (FatalError, OSError, StopIteration)
if sys.platform != "win32":
    import termios

    LINK_ERRORS += (termios.error,)  # pyserial lets it through when a device goes away

CONNECT_ATTEMPTS = 4  # one for each of esptool's reset sequences
REAPPEAR_SECONDS = 10.0
_ENTER_BY_HAND = "hold BOOT, tap RESET, release BOOT, then run this again"


@contextlib.contextmanager
def connected(device: str) -> Iterator[ESPLoader]:
    """The ROM loader of an ESP32-S3. On leaving, the chip restarts into whatever it then holds."""
    chip = _connect(device)
    try:
        if chip.CHIP_NAME != ESP32S3ROM.CHIP_NAME:
            raise UserError(f"the chip on {device} is an {chip.CHIP_NAME}: connect an ESP32-S3")
        yield chip
    finally:
        with contextlib.suppress(*LINK_ERRORS):  # the port may vanish as the chip restarts
            _restart(chip)
        chip._port.close()


def _connect(device: str) -> ESPLoader:
    usb = ports.usb_identity(device)
    try:
        port = _open(device)
    except (OSError, ValueError) as error:
        raise UserError(ports.advice(device, error)) from error
    chip = _detect(port)
    # On the chip's own USB port, MicroPython answers the reset by leaving the bus.
    if chip is None and usb and usb.vid == ports.ESPRESSIF and not ports.is_loader(usb):
        _ask_micropython(device)
        if loader := ports.wait_for_identity(usb, ports.is_loader, REAPPEAR_SECONDS):
            with contextlib.suppress(*LINK_ERRORS):
                chip = _detect(_open(loader.device))
    if chip is None:
        raise UserError(f"no ROM loader answers on {device}: {_ENTER_BY_HAND}")
    return chip


def _open(device: str) -> serial.Serial:
    # Opened here, because esptool leaves a port of its own open when the device goes away.
    return serial.serial_for_url(device, exclusive=True)


def _detect(port: serial.Serial) -> ESPLoader | None:
    try:
        return cmds.detect_chip(port, connect_attempts=CONNECT_ATTEMPTS)
    except LINK_ERRORS:
        port.close()
        return None


def _ask_micropython(device: str) -> None:
    """Enter the loader from the REPL, if MicroPython is still there.

    It heeds a reset only if DTR and RTS change together, which on Windows they do not.
    """
    usb = ports.usb_identity(device)
    if usb and not ports.is_loader(usb):
        # Success is an error too: the board leaves the bus.
        with contextlib.suppress(UserError), contextlib.closing(Connection(device)) as board:
            board.stop_program()
            board.exec("import machine; machine.bootloader()")


def _restart(chip: ESPLoader) -> None:
    if chip.CHIP_NAME == ESP32S3ROM.CHIP_NAME and chip.uses_usb_jtag_serial():
        # A reset over Serial/JTAG does not sample BOOT again, so the chip would stay in the
        # loader; the watchdog's does. machine.bootloader() has also set the flag cleared here.
        chip.write_reg(chip.RTC_CNTL_OPTION1_REG, 0, chip.RTC_CNTL_FORCE_DOWNLOAD_BOOT_MASK)
        chip.watchdog_reset()
    else:
        chip.hard_reset()


def await_micropython(usb: ListPortInfo) -> str:
    """The port on which the restarted board comes back."""
    back = ports.wait_for_identity(usb, lambda info: not ports.is_loader(info), RECONNECT_SECONDS)
    if back is None:
        raise UserError(
            "the image is written and verified, but MicroPython's port has not appeared: "
            f"press RESET, then run `linalg32 install`. {ports.BOOT_PY}"
        )
    return str(back.device)
