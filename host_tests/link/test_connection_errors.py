"""Each way of not reaching a board ends in one line that says what to do."""

import os
import tty
from unittest.mock import Mock

import pytest
import serial
from command_line import assert_one_line
from serial.tools.list_ports_common import ListPortInfo

from linalg32_host import cli
from linalg32_host.link import connection, placement, ports
from linalg32_host.link.board_files import BoardFiles

NOBODY = 65534
DEAF_LOOP = "import micropython\nmicropython.kbd_intr(-1)\nwhile True: pass"


@pytest.fixture(params=["install", "run"])
def fails(request, capfd):
    def fails(port, *words):
        script = [os.devnull] if request.param == "run" else []
        status = cli.main([request.param, "--port", port, *script])
        assert_one_line(status, capfd.readouterr().err, *words)

    return fails


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "INTERRUPT_ATTEMPTS", 1)


@pytest.fixture
def silent_port():
    far_end, port = os.openpty()
    tty.setraw(port)
    yield os.ttyname(port)
    os.close(port)
    os.close(far_end)


def test_no_board(fails, monkeypatch, tmp_path):
    monkeypatch.setattr(ports, "usb_ports", list)
    fails("auto", "no board found", "plug it in")
    fails(str(tmp_path / "ttyACM0"), "no board at", "check the cable")


def test_several_boards(fails, monkeypatch, tmp_path):
    boards = [ListPortInfo(str(tmp_path / name)) for name in ("ttyACM0", "ttyACM1")]
    for board in boards:
        board.vid = ports.ESPRESSIF
    monkeypatch.setattr(ports, "usb_ports", lambda: boards)
    fails("auto", "several boards", "--port", "ttyACM0", "ttyACM1")


def test_a_busy_port(fails, silent_port):
    with serial.Serial(silent_port, exclusive=True):
        fails(silent_port, "busy", "close the program")


def test_no_permission(fails, silent_port, monkeypatch):
    os.chmod(silent_port, 0)
    user, open_port = os.geteuid(), connection.Connection._open

    def as_an_ordinary_user(self):
        os.seteuid(user or NOBODY)
        try:
            return open_port(self)
        finally:
            os.seteuid(user)

    monkeypatch.setattr(connection.Connection, "_open", as_an_ordinary_user)
    fails(silent_port, "no permission", "dialout")


def test_a_command_does_not_reset_the_board_as_a_plain_close_does_on_windows(device, monkeypatch):
    """Windows drops DTR before RTS, and a bridge's RTS without DTR resets the chip."""
    resets, close = [], serial.Serial.close

    def close_as_on_windows(port):
        if port.is_open and port.rts:
            resets.append(port.name)
        close(port)

    monkeypatch.setattr(serial.Serial, "close", close_as_on_windows)
    with connection.connect(device.port) as board:
        assert board.exec("print(1)") == "1\n"
    assert resets == []
    serial.Serial(device.port).close()
    assert resets == [device.port]


def test_a_restart_waits_for_the_port_that_a_slow_boot_py_hides(device, tmp_path, monkeypatch):
    port, clock = tmp_path / "ttyACM0", [0.0]

    def sleep(seconds):
        clock[0] += seconds
        if clock[0] > connection.BOOT_SECONDS:
            port.symlink_to(device.port)

    port.symlink_to(device.port)
    with connection.connect(str(port)) as board:
        port.unlink()
        monkeypatch.setattr(connection, "time", Mock(sleep=sleep, monotonic=lambda: clock[0]))
        board.reconnect()
        assert board.exec("print(1)") == "1\n"


def test_a_port_without_micropython(fails, silent_port, impatient):
    fails(silent_port, "does not answer", "linalg32 flash")


def start_with(device, name, code):
    """Restart the board and return once it is running that file."""
    (device.folder / name).write_text(code.replace("while", "print('looping')\nwhile", 1))
    with serial.Serial(device.port, timeout=20) as port:
        device.restart()
        assert port.read_until(b"looping").endswith(b"looping")


def test_a_board_stuck_in_a_loop(fails, device, impatient):
    start_with(device, "main.py", DEAF_LOOP)
    fails(device.port, "stuck in a loop", "reset it")


def test_a_boot_py_that_never_ends(fails, device, monkeypatch):
    monkeypatch.setattr(connection, "BOOT_SECONDS", 0.5)
    start_with(device, "boot.py", "while True: print('chatter')")
    fails(device.port, "boot.py")


def test_an_ordinary_endless_main_py_is_simply_stopped(device):
    start_with(device, "main.py", "while True: print('chatter')")
    with connection.connect(device.port) as board:
        assert board.exec("print(1)") == "1\n"


def test_a_cable_pulled_in_mid_transfer(fails, device, monkeypatch):
    monkeypatch.setattr(placement, "SECONDS_TO_COME_BACK", 0)
    send = BoardFiles._exec

    def pull_at_the_first_piece(self, code, *timeout):
        if code.startswith("write("):
            self._connection.start(code)
            device.unplug()
        return send(self, code, *timeout)

    monkeypatch.setattr(BoardFiles, "_exec", pull_at_the_first_piece)
    fails(device.port, "lost the board", "cable")
