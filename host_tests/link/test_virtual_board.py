"""The virtual board behaves as stock MicroPython on an ESP32-S3 does."""

import ast
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from command_line import contents, mpremote

from linalg32_host.errors import BoardError, BoardRestarted, UserError
from linalg32_host.link.connection import connect
from linalg32_host.virtual_board import VirtualBoard

NATIVE_FUNCTION = "@micropython.native\ndef f(x):\n return x + 1\n"


def value(connection, expression):
    return ast.literal_eval(connection.exec(f"print(repr({expression}))"))


def failure(connection, code):
    with pytest.raises(BoardError) as caught:
        connection.exec(code)
    return caught.value


def test_it_has_the_esp32_ports_options(bare):
    bare.exec("import gc, sys, time")
    assert value(bare, "sys.implementation._mpy") == 10 << 10 | 3 << 8 | 6
    assert value(bare, "(1 + 2**-24 == 1, 1 + 2**-23 == 1)") == (True, False)
    assert value(bare, "sys.path") == ["", "/lib"]
    assert value(bare, "time.ticks_add(0, -1)") == 2**30 - 1
    assert value(bare, "time.ticks_diff(3, 0x3ffffffe)") == 5
    assert 190_000 < value(bare, "gc.mem_free() + gc.mem_alloc()") < 200 * 1024
    boxed = "import micropython\nx = 1.5\nmicropython.heap_lock()\ntry: x = x * x\n"
    assert failure(bare, boxed + "finally: micropython.heap_unlock()").kind == "MemoryError"


def test_the_stack_ends_before_16_kb(bare):
    bare.exec(
        "import micropython\n"
        "def deepest():\n"
        " try: return deepest()\n"
        " except RuntimeError: return micropython.stack_use()"
    )
    assert 14 * 1024 < value(bare, "deepest()") < 16 * 1024


def test_it_has_no_module_that_stock_firmware_lacks(bare):
    listed = bare.exec("help('modules')").partition("Plus any")[0].split()
    stock = """__main__ array binascii builtins cmath collections errno gc hashlib io json machine
        math micropython os random struct sys time uctypes"""
    assert sorted(listed) == sorted(stock.split())


@pytest.mark.parametrize(("heap_kb", "fits"), [(100, False), (8192, True)])
def test_the_heap_has_the_size_asked_for(heap_kb, fits):
    with connect("virtual", heap_kb=heap_kb) as board:
        answer = board.exec("try: bytearray(8_000_000); print(1)\nexcept MemoryError: print(0)")
    assert int(answer) == fits


@pytest.mark.parametrize("options", [{"heap_kb": 8193}, {"heap_kb": 0}, {"executable_kb": 225}])
def test_impossible_sizes_are_refused(options):
    with pytest.raises(UserError, match="kB, not"):
        VirtualBoard(**options)


def test_executable_ram_runs_out_and_only_a_reset_frees_it():
    with connect("virtual", executable_kb=1) as board:
        fill = f"import gc\nfor _ in range(50):\n exec({NATIVE_FUNCTION!r})\n gc.collect()"
        assert failure(board, fill).kind == "MemoryError"
        board.reset()
        assert board.exec(NATIVE_FUNCTION + "print(f(1))") == "2\n"


def test_the_machine_name_can_be_set():
    name = "Generic ESP32S2 module with ESP32S2"
    with connect("virtual", machine=name) as board:
        board.exec("import os, sys")
        assert value(board, "(os.uname().machine, sys.implementation._machine)") == (name, name)


@pytest.mark.parametrize("waiting", ["while True: pass", "time.sleep(1000)", "sys.stdin.read(1)"])
def test_ctrl_c_interrupts(bare, waiting):
    bare.start(f"import sys, time\nprint('started')\n{waiting}")
    bare.wait_for_output("started", 10)
    bare.interrupt()
    with pytest.raises(BoardError, match="KeyboardInterrupt"):
        bare.wait(10)


def test_sleep_zero_delivers_what_is_pending(bare):
    # Viper code does not look for pending events itself.
    bare.exec(
        "import micropython, time\n"
        "@micropython.viper\n"
        "def poll(log):\n"
        " micropython.schedule(log.append, 'callback')\n"
        " log.append('before')\n"
        " time.sleep(0)\n"
        " log.append('after')\n"
        " print('started', log)\n"
        " while True: time.sleep(0)"
    )
    bare.start("poll([])")
    bare.wait_for_output("]", 10)
    bare.interrupt()
    with pytest.raises(BoardError, match="KeyboardInterrupt") as caught:
        bare.wait(10)
    assert caught.value.output == "started ['before', 'callback', 'after']\n"


def test_a_crash_restarts_the_board_and_keeps_its_files(bare):
    bare.exec("with open('kept', 'w') as f: f.write('yes')")
    with pytest.raises(BoardRestarted):
        bare.exec("@micropython.viper\ndef f(): ptr32(0)[0] = 1\nf()")
    bare.reset()
    assert contents(bare.device.folder) == {"kept": b"yes"}
    assert bare.exec("print(open('kept').read())") == "yes\n"


def test_main_py_runs_at_power_on_but_not_under_the_raw_repl(bare):
    folder = bare.device.folder
    for name in ("boot", "main"):
        (folder / f"{name}.py").write_text(f"with open('log', 'a') as f: f.write('{name} ')")
    bare.reset()
    assert (folder / "log").read_text() == "boot "
    with pytest.raises(BoardRestarted):
        bare.exec("import machine; machine.reset()")
    assert (folder / "log").read_text() == "boot boot main "


def test_files_follow_littlefs(bare):
    bare.exec(
        "import os\n"
        "os.mkdir('d'); os.chdir('d')\n"
        "with open('b', 'wb') as f: f.write(b'0123456789')\n"
        "with open('/d/a', 'w') as f: f.write('old')\n"
        "with open('b', 'ab') as f: f.write(b'!')\n"
        "f = open('b', 'rb'); f.seek(-3, 2); piece = bytearray(5); count = f.readinto(piece)"
    )
    assert value(bare, "(count, bytes(piece), f.tell())") == (3, b"89!\0\0", 11)
    assert value(bare, "list(os.ilistdir())") == [("a", 0x8000, 0, 3), ("b", 0x8000, 0, 11)]
    assert value(bare, "(os.getcwd(), os.stat('/d')[0], os.stat('b')[6])") == ("/d", 0x4000, 11)
    for code, number in {
        "open('none')": 2,
        "os.chdir('a')": 2,
        "os.mkdir('/d')": 17,
        "open('a', 'x')": 17,
        "open('/d')": 21,
        "os.rmdir('/d')": 39,
    }.items():
        assert bare.exec(f"try: {code}\nexcept OSError as e: print(e.errno)") == f"{number}\n", code
    bare.exec("os.rename('b', 'a')")
    assert contents(bare.device.folder) == {"d": None, "d/a": b"0123456789!"}


def test_paths_stay_inside_the_boards_folder(bare):
    bare.exec("import os\nos.chdir('../..')\nopen('../a', 'w').close()\nos.rename('a', '/../b')")
    assert value(bare, "(os.getcwd(), os.listdir('..'))") == ("/", ["b"])
    assert contents(bare.device.private) == {"flash": None, "flash/b": b""}


def test_files_left_open_are_closed_by_the_collector(bare):
    assert bare.exec("for i in range(1000): open('a', 'w')\nprint(i)") == "999\n"


def test_the_flash_fills_up():
    with connect("virtual", flash_kb=64) as board:
        board.exec("import os\nf = open('a', 'wb')")
        assert value(board, "os.statvfs('/')[:4]") == (4096, 4096, 16, 14)
        assert failure(board, "while True: f.write(bytes(4096))").message == "28"
        assert value(board, "(os.statvfs('/')[3], f.tell())") == (0, 14 * 4096)


def test_the_real_mpremote_copies_and_runs(device, tmp_path):
    data = bytes(range(256)) * 5
    (tmp_path / "data").write_bytes(data)
    (tmp_path / "script.py").write_text("print(len(open('d/data', 'rb').read()))")
    steps = "mkdir d + cp data :d/data + cp :d/data back + run script.py + ls d"
    output = mpremote(device, *steps.split(), cwd=tmp_path)
    assert "1280" in output.splitlines() and "1280 data" in output
    assert (tmp_path / "back").read_bytes() == data


def test_the_emulator_ends_with_its_host(device):
    """Even in an endless loop, it notices that the port has closed."""
    with connect(device.port) as connection:
        connection.start("import micropython\nmicropython.kbd_intr(-1)\nprint('go')\nwhile 1: pass")
        connection.wait_for_output("go", 10)
    process = device._process
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), device._host_end)
    assert process.wait(10) == 0


HOST = """
import sys
from linalg32_host.link.connection import connect
with connect(sys.argv[1]) as board:
    board.start("print('go')\\nwhile True: pass")
    board.wait_for_output("go", 20)
    print(board.device._process.pid, board.port, flush=True)
    input()
"""


def is_running(process):
    """One that has ended may stay listed, as a zombie."""
    try:
        return "State:\tZ" not in Path(f"/proc/{process}/status").read_text()
    except OSError:
        return False


@pytest.mark.parametrize("kind", ["virtual", "unix"])
def test_a_busy_board_ends_when_its_host_is_killed(kind, request, tmp_path):
    if kind == "unix":
        request.getfixturevalue("unix_micropython")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", HOST, kind], env=environment, **pipes) as host:
        number, port = host.stdout.readline().split()
        other_user = os.open(port, os.O_RDWR | os.O_NOCTTY)  # so the port does not close
        host.kill()
    deadline = time.monotonic() + 10
    while is_running(int(number)) and time.monotonic() < deadline:
        time.sleep(0.05)
    has_ended = not is_running(int(number))
    if not has_ended:
        os.kill(int(number), signal.SIGKILL)
    os.close(other_user)
    assert has_ended


def test_a_board_outlives_the_thread_that_restarted_it(bare):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(bare.device.restart).result()
    with pytest.raises(subprocess.TimeoutExpired):
        bare.device._process.wait(0.5)
