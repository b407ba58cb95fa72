"""Finding the serial port. The list of USB ports is a mock, and the ports are pseudo-terminals."""

import errno
import os

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from linalg32_host.errors import UserError
from linalg32_host.link import ports
from linalg32_host.link.connection import Connection

UNKNOWN_VENDOR = 0x1234


@pytest.fixture
def attach(monkeypatch):
    listed, descriptors = [], []
    monkeypatch.setattr(ports.list_ports, "comports", lambda include_links: listed)

    def attach(vendor=ports.ESPRESSIF):
        descriptors.extend(os.openpty())
        listed.append(ListPortInfo(os.ttyname(descriptors[-1])))
        listed[-1].vid = vendor
        return listed[-1].device

    yield attach
    for descriptor in descriptors:
        os.close(descriptor)


def refusal(port):
    with pytest.raises(UserError) as caught:
        Connection(ports.find_port(port))
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_auto_prefers_the_board_to_other_ports(attach):
    attach(None), attach(UNKNOWN_VENDOR)
    board = attach()
    assert ports.find_port("auto") == board


def test_auto_takes_a_lone_port_of_any_vendor(attach):
    board = attach(UNKNOWN_VENDOR)
    assert ports.find_port("auto") == board


def test_no_board(attach, tmp_path):
    attach(None)
    assert "no board found" in refusal("auto")
    assert "no board at" in refusal(str(tmp_path / "absent"))
    assert "does not open as a serial port" in refusal("mistyped://board")


def test_a_port_that_boot_py_hides_is_not_blamed_on_the_cable_alone(attach, tmp_path):
    assert all("boot.py" in refusal(port) for port in ("auto", str(tmp_path / "absent")))


def test_several_boards_are_named(attach):
    boards = attach(), attach(0x10C4)
    assert all(text in refusal("auto") for text in (*boards, "--port"))


def test_busy(attach):
    with serial.Serial(attach(), exclusive=True):
        assert "is busy" in refusal("auto")


def test_no_permission(attach, monkeypatch):
    def denied(path, flags):  # file modes would not stop a test run by root
        raise PermissionError(errno.EACCES, "Permission denied")

    attach()
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", denied)
        assert "dialout" in refusal("auto")


def test_an_ordinary_file_is_refused_and_left_whole(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("kept")
    assert "does not open as a serial port" in refusal(str(file))
    assert file.read_text() == "kept"
