"""`linalg32 flash`: the real esptool against a stand-in loader and a loopback server."""

import http.server
import io
import threading

import firmware_images as images
import pytest
import serial
from esptool import loader as esptool_loader
from esptool.targets import ESP32C3ROM, ESP32S3ROM
from serial.tools.list_ports_common import ListPortInfo
from stand_in_loader import StandInLoader

from linalg32_host import cli
from linalg32_host.flash import image, loader
from linalg32_host.link import ports
from linalg32_host.variants import variants
from linalg32_host.virtual_board import VirtualBoard

GOOD = images.firmware()


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The USB ports that the command sees, in place of this machine's own."""
    listed = []
    monkeypatch.setattr(ports.list_ports, "comports", lambda include_links: list(listed))
    monkeypatch.setattr(esptool_loader, "DEFAULT_RESET_DELAY", 0)
    monkeypatch.setenv("no_proxy", "*")
    return listed


@pytest.fixture
def plug():
    boards = []

    def plug(**options):
        boards.append(StandInLoader(**options))
        return boards[-1]

    yield plug
    for board in boards:
        board.close()


@pytest.fixture
def flash(tmp_path, capsys):
    """Run the command; return None on success, else its one line of complaint."""

    def flash(port, *options, content=GOOD):
        if "--mirror" not in options:
            (tmp_path / "firmware.bin").write_bytes(content)
            options += ("--firmware", str(tmp_path / "firmware.bin"))
        status = cli.main(["flash", "--port", port, *options])
        if status == 0:
            return None
        before, _, message = capsys.readouterr().err.partition("linalg32: ")
        assert message.count("\n") == 1 and "Traceback" not in before
        return message

    return flash


@pytest.fixture
def mirror():
    """A loopback server of `mirror.files`: name -> (content, announced length)."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path[1:] not in server.files:
                return self.send_error(404)
            content, length = server.files[self.path[1:]]
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.url = {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def in_use(board, partitions):
    old = images.firmware(partitions, seed=1)
    board.flash[: len(old)] = old
    board.flash[0x9000:0x9008] = b"settings"
    board.flash[images.FILES_AT : images.FILES_AT + len(images.LITTLEFS)] = images.LITTLEFS
    return board


def holds_only(board, content):
    return board.flash == content.ljust(len(board.flash), b"\xff")


def usb_port(device, product, location):
    info = ListPortInfo(device, skip_link_detection=True)
    info.vid, info.pid, info.location = ports.ESPRESSIF, product, location
    return info


def test_writes_the_image_byte_for_byte(plug, flash, capsys):
    board = plug()
    assert flash(board.device) is None
    assert holds_only(board, GOOD)
    assert "100" in capsys.readouterr().out  # the progress bar's end


@pytest.mark.parametrize("name", ["generic", "octal"])
def test_downloads_the_image_of_the_variant(plug, flash, mirror, name):
    for seed, variant in enumerate(variants().values()):
        content = images.firmware(seed=seed)
        mirror.files[variant.image] = (content, len(content))
    board = plug()
    assert flash(board.device, "--mirror", mirror.url, "--variant", name) is None
    assert holds_only(board, mirror.files[variants()[name].image][0])


@pytest.mark.parametrize(
    ("served", "complaint"),
    [
        (None, "404"),
        ((GOOD[:100000], len(GOOD)), "cut short"),
        ((b"<html>Log in to this network</html>", 35), "not an ESP32-S3 firmware image"),
    ],
    ids=["absent", "connection drops", "captive portal"],
)
def test_a_failed_download_writes_nothing(plug, flash, mirror, served, complaint):
    if served:
        mirror.files[variants()["generic"].image] = served
    board = plug()
    assert complaint in flash(board.device, "--mirror", mirror.url, "--erase", "--yes")
    assert holds_only(board, b"") and not board.registers


def test_a_silent_server_times_out(plug, flash, monkeypatch):
    monkeypatch.setattr(image, "DOWNLOAD_SILENCE_SECONDS", 0.1)
    with http.server.HTTPServer(("127.0.0.1", 0), None) as unserved:
        url = f"http://127.0.0.1:{unserved.server_port}"
        assert "timed out" in flash(plug().device, "--mirror", url)


def flipped(at):
    return GOOD[:at] + bytes([GOOD[at] ^ 1]) + GOOD[at + 1 :]


BAD_IMAGES = {
    "other chip": (images.firmware_for_c3(), "built for ESP32-C3"),
    "empty": (b"", "not an ESP32-S3 firmware image"),
    "uf2": (b"UF2\n" + bytes(508), "not an ESP32-S3 firmware image"),
    "application alone": (GOOD[0x10000:], ".app-bin"),
    "bootloader damaged": (flipped(100), "damaged"),
    "table damaged": (flipped(0x8005), "partition table"),
    "application damaged": (flipped(0x18000), "damaged"),
    **{
        f"cut at {at}": (GOOD[:at], "cut short")
        for at in (20, 1000, 0x8010, 0x9000, 0x10010, 0x18000, -40, -33, -1)
    },
}


@pytest.mark.parametrize("case", BAD_IMAGES)
def test_a_bad_image_never_reaches_the_board(plug, flash, case):
    content, complaint = BAD_IMAGES[case]
    board = plug()
    assert complaint in flash(board.device, content=content)
    assert holds_only(board, b"") and not board.registers


def test_another_chip_is_not_even_erased(plug, flash):
    board = in_use(plug(chip_id=ESP32C3ROM.IMAGE_CHIP_ID), images.FILES_TO_THE_END)
    before = bytes(board.flash)
    assert "is an ESP32-C3" in flash(board.device, "--erase", "--yes")
    assert board.flash == before


def test_an_encrypted_chip_is_refused(plug, flash):
    board = plug()
    board.registers[ESP32S3ROM.EFUSE_SPI_BOOT_CRYPT_CNT_REG] = 1 << 18
    assert "flash encryption" in flash(board.device)
    assert holds_only(board, b"")


def test_a_layout_larger_than_the_flash_is_refused(plug, flash):
    board = plug(megabytes=4)
    assert "has 4 MB" in flash(board.device, content=images.firmware(images.FILES_TO_8_MB))
    assert holds_only(board, b"")


@pytest.mark.parametrize("old", [images.FILES_TO_THE_END, images.FILES_TO_8_MB])
def test_an_upgrade_keeps_files_and_settings(plug, flash, old):
    board = in_use(plug(), old)
    assert flash(board.device) is None
    expected = GOOD[:0x9000] + b"settings" + GOOD[0x9008:]
    assert holds_only(board, expected.ljust(images.FILES_AT, b"\xff") + images.LITTLEFS)


@pytest.mark.parametrize(
    ("megabytes", "old", "new"),
    [
        (8, images.FILES_TO_THE_END, images.firmware(images.LARGER_APPLICATION)),
        (16, images.FILES_TO_8_MB, GOOD),
        (8, images.FILES_TO_THE_END, GOOD.ljust(images.FILES_AT + 4096, b"\xff")),
    ],
    ids=["files move", "files resized", "image covers the files"],
)
def test_a_layout_that_loses_files_needs_erase(plug, flash, megabytes, old, new):
    board = in_use(plug(megabytes=megabytes), old)
    before = bytes(board.flash)
    assert "would lose the board's files" in flash(board.device, content=new)
    assert board.flash == before


def test_another_firmwares_files_count_too(plug, flash):
    board = plug()
    board.flash[0x8000:0x8C00] = images.table(images.ARDUINO).ljust(0xC00, b"\xff")
    board.flash[0x290000] = 0
    assert "would lose the board's files" in flash(board.device)


def test_leftovers_that_would_stop_micropython_need_erase(plug, flash):
    board = plug()
    board.flash[images.FILES_AT] = 0
    assert "--erase" in flash(board.device)


@pytest.mark.parametrize(("answer", "erased"), [("y\n", True), ("\n", False), ("", False)])
def test_erase_asks_first(plug, flash, monkeypatch, answer, erased):
    board = in_use(plug(), images.FILES_TO_8_MB)
    before = bytes(board.flash)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert (flash(board.device, "--erase") is None) == erased
    assert holds_only(board, GOOD if erased else before)


def test_a_pulled_cable_keeps_the_files_and_a_second_run_mends_it(plug, flash, monkeypatch):
    monkeypatch.setattr("esptool.cmds.DEFAULT_CONNECT_ATTEMPTS", 1)  # a second each
    board = in_use(plug(), images.FILES_TO_THE_END)
    board.unplug_after_blocks = 0
    assert "check the cable" in flash(board.device)
    again = plug()
    again.flash[:] = board.flash
    assert flash(again.device) is None
    assert holds_only(again, GOOD.ljust(images.FILES_AT, b"\xff") + images.LITTLEFS)


def test_a_write_that_does_not_verify_fails(plug, flash):
    board = plug()
    board.stuck_byte = 0x10000
    assert "MD5" in flash(board.device)


def test_a_board_that_stays_in_its_firmware_asks_for_the_boot_button(plug, flash, monkeypatch):
    monkeypatch.setattr(loader, "CONNECT_ATTEMPTS", 1)
    board = plug()
    board.running_firmware = True
    assert "hold BOOT" in flash(board.device)


@pytest.fixture
def serial_jtag(monkeypatch):
    monkeypatch.setattr(esptool_loader, "get_port_vid_pid", lambda _: (ports.ESPRESSIF, 0x1001))


def test_follows_the_board_through_both_changes_of_identity(plug, flash, usb, serial_jtag, capsys):
    running, rom, bystander = plug(), plug(), plug()
    other = usb_port(bystander.device, 0x1001, "1-1:1.0")
    usb[:] = [other, usb_port(running.device, 0x4001, "1-2:1.0")]

    def enter_loader():
        running.unplug()
        usb[1] = usb_port(rom.device, 0x1001, "1-2:1.0")

    def restart():
        assert not rom.registers[ESP32S3ROM.RTC_CNTL_OPTION1_REG] & 1
        usb[1] = usb_port("new-name", 0x4001, "1-2:1.0")

    running.running_firmware, running.on_first_byte, rom.on_watchdog = True, enter_loader, restart
    rom.registers[ESP32S3ROM.RTC_CNTL_OPTION1_REG] = 1
    assert flash(running.device) is None
    assert holds_only(rom, GOOD) and not bystander.registers
    assert "install --port new-name" in capsys.readouterr().out


# The virtual board has no machine.bootloader. This one leaves a file for the test to see.
BOOT_PY = """import sys
class machine:
    def bootloader():
        open("asked", "w").close()
        while True: pass
sys.modules["machine"] = machine
"""


def test_micropython_is_asked_when_it_ignores_the_reset_lines(plug, flash, usb, monkeypatch):
    """A pseudo-terminal has no DTR and RTS, so the reset does nothing, as on Windows."""
    monkeypatch.setattr(loader, "CONNECT_ATTEMPTS", 1)
    monkeypatch.setattr(loader, "await_micropython", lambda usb: usb.device)
    rom, finished = plug(), threading.Event()
    with VirtualBoard() as running:
        (running.folder / "boot.py").write_text(BOOT_PY)
        (running.folder / "main.py").write_text("print('looping')\nwhile True: pass")
        with serial.Serial(running.port, timeout=20) as port:
            running.restart()
            assert port.read_until(b"looping").endswith(b"looping")
        usb.append(usb_port(running.port, 0x4001, "1-2:1.0"))

        def enter_loader_when_asked():
            while not finished.wait(0.01):
                if (running.folder / "asked").exists():
                    usb[0] = usb_port(rom.device, 0x1001, "1-2:1.0")
                    return running.unplug()

        threading.Thread(target=enter_loader_when_asked).start()
        try:
            assert flash(running.port) is None
        finally:
            finished.set()
    assert holds_only(rom, GOOD)


def test_a_port_that_does_not_open_is_explained(plug, flash, tmp_path):
    assert "no board at" in flash(str(tmp_path / "absent"))
    with serial.Serial(plug().device, exclusive=True) as taken:
        assert "is busy" in flash(taken.name)


def test_says_so_when_the_board_does_not_come_back(plug, flash, usb, serial_jtag, monkeypatch):
    monkeypatch.setattr(loader, "RECONNECT_SECONDS", 0.1)
    board = plug()
    usb.append(usb_port(board.device, 0x1001, "1-2:1.0"))
    complaint = flash("auto")
    assert "press RESET" in complaint and "boot.py" in complaint
    assert holds_only(board, GOOD)
