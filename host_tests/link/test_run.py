"""`linalg32 run`, `repl` and `demo`."""

import os
import select
import signal
import subprocess
import time

import pytest
from command_line import BIN, assert_one_line, contents, linalg32, write_tree

from linalg32_host import cli
from linalg32_host.commands import repl
from linalg32_host.errors import LinkError

SHOW_BACKEND = "import linalg32 as la\nprint(la.backend, la.svdvals([[3, 0], [0, 4]]).tolist())"


@pytest.fixture
def script(tmp_path):
    return tmp_path / "it's a script.py"


@pytest.fixture
def run(script, capfd):
    def run(source, *options, port="virtual"):
        script.write_bytes(source.encode() if isinstance(source, str) else source)
        return cli.main(["run", "--port", port, *options, str(script)]), *capfd.readouterr()

    return run


@pytest.mark.parametrize("backend", ["native", "python"])
def test_only_the_scripts_output_is_printed(run, backend):
    assert run(SHOW_BACKEND, "--backend", backend) == (0, f"{backend} [4.0, 3.0]\n", "")


def test_the_script_starts_in_a_clean_interpreter(run):
    source = "import sys\nprint(__name__, 'linalg32' in sys.modules, 'la' in dir(), end='\\r')"
    assert run(source) == (0, "__main__ False False\r", "")


def test_an_exception_names_the_script_and_fails(run, script):
    status, output, errors = run("print('é')\n1 / 0")
    assert (status, output) == (1, "é\n")
    assert errors.splitlines()[1:] == [
        f'  File "{script}", line 2, in <module>',
        "ZeroDivisionError: divide by zero",
    ]


@pytest.mark.parametrize(
    ("argument", "status", "errors"), [("", 0, ""), ("0", 0, ""), ("3", 3, ""), ("'no'", 1, "no\n")]
)
def test_sys_exit_sets_the_status(run, argument, status, errors):
    assert run(f"import sys\nsys.exit({argument})\nprint('too far')") == (status, "", errors)


def test_a_script_as_windows_saves_it(run):
    assert run("if 1:\r\n    print('é')\r\n".encode("utf-8-sig")) == (0, "é\n", "")
    assert run("") == (0, "", "")
    status, _, errors = run("print(1)".encode("utf-16"))
    assert_one_line(status, errors, "not UTF-8")


def test_heap_sizes_the_virtual_board_only(run, device):
    assert run("bytearray(150_000)")[0] == 0
    assert "MemoryError" in run("bytearray(150_000)", "--heap", "100")[2]
    status, _, errors = run("", "--heap", "100", port=device.port)
    assert_one_line(status, errors, "--heap")


def test_a_missing_script_and_a_time_limit(run, capfd):
    assert_one_line(
        cli.main(["run", "--port=virtual", "absent.py"]), capfd.readouterr().err, "absent"
    )
    status, _, errors = run("while True: pass", "--timeout", "0.2")
    assert_one_line(status, errors, "still running")


def test_a_real_boards_own_files_are_left_alone(run, device):
    (device.folder / "lib" / "linalg32").mkdir(parents=True)
    (device.folder / "lib" / "linalg32" / "__init__.py").write_text("backend = 'its own'")
    (device.folder / "boot.py").write_text("import linalg32")
    (device.folder / "data.txt").write_text("mine")
    before = contents(device.folder)
    outcome = run(SHOW_BACKEND + "\nprint(open('data.txt').read())", port=device.port)
    assert outcome == (0, "native [4.0, 3.0]\nmine\n", "")
    assert contents(device.folder) == before


PROJECT = {
    "helper.py": "from robot import arm\r\nNAME = 'é'\r\n".encode("utf-8-sig"),
    "robot/__init__.py": "",
    "robot/arm.py": "import driver\ndef fail():\n    1 / 0",
    "lib/driver.py": "",
}
BOARDS_OWN = {"helper.py": "NAME = 'old'", "boot.py": "import helper", "lib/own.py": "N = 7"}


@pytest.fixture
def used_board(device):
    """A serial board with files of its own, which must be as they were after the test."""
    write_tree(device.folder, BOARDS_OWN)
    before = contents(device.folder)
    yield device
    assert contents(device.folder) == before


def test_the_modules_beside_the_script_are_imported(run, tmp_path):
    write_tree(tmp_path, PROJECT)
    assert run("import helper\nprint(helper.NAME)") == (0, "é\n", "")


def test_they_come_before_a_boards_own_and_errors_name_them(run, tmp_path, used_board):
    write_tree(tmp_path, PROJECT)
    source = "import helper, own\nprint(helper.NAME, own.N)\nhelper.arm.fail()"
    status, output, errors = run(source, port=used_board.port)
    assert (status, output) == (1, "é 7\n")
    assert f'File "{tmp_path / "robot" / "arm.py"}", line 3, in fail' in errors


def test_a_module_that_is_broken_missing_or_too_large(run, tmp_path):
    write_tree(tmp_path, {"broken.py": "x = 1\ndef f(:\n", "huge.py": "#" * 7_000_000})
    assert 'broken.py", line 2\nSyntaxError' in run("import broken")[2]
    assert run("import absent")[2].endswith("ImportError: no module named 'absent'\n")
    status, _, errors = run("import huge")
    assert_one_line(status, errors, "huge.py", "flash")


def test_data_files_go_to_the_virtual_board_only_when_named(run, tmp_path, tmp_path_factory):
    near, far = tmp_path / "logs" / 'it\'s "é".csv', tmp_path_factory.mktemp("far") / "far.bin"
    write_tree(tmp_path, {near: "1,2", far: bytes(range(256))})
    source = f"print(open({'logs/' + near.name!r}).read(), sum(open('far.bin', 'rb').read()))"
    options = [f"--data={near}", f"--data={far}"]
    assert run(source, *options) == (0, "1,2 32640\n", "")
    assert "--data" in run(source)[2]
    status, _, errors = run(source, *options, port="unix")
    assert_one_line(status, errors, "mpremote cp")


def test_a_numpy_user_is_told_what_to_import(run):
    assert "`from linalg32 import numpy as np`" in run("import numpy as np")[2]
    assert run("from linalg32 import numpy as np\nprint(np.ones(2).sum())") == (0, "2.0\n", "")


def test_a_script_that_resets_the_board_off_the_bus_leaves_nothing(run, used_board, monkeypatch):
    def vanish(connection, *_):
        def lost(*_):
            raise LinkError("lost the board")

        monkeypatch.setattr(connection._line, "write", lost)  # until the port is opened again
        used_board.restart()
        lost()

    monkeypatch.setattr("linalg32_host.commands.run.follow", vanish)
    status, _, errors = run("", port=used_board.port)
    assert_one_line(status, errors, "lost the board")


@pytest.mark.parametrize("ending", ["many Ctrl-C", "Ctrl-C while copying", "SIGTERM"])
def test_an_interrupted_run_leaves_nothing(script, used_board, ending):
    write_tree(script.parent, PROJECT)
    script.write_text("import helper\nprint('go')\nwhile True: pass")
    command = ["env", "--default-signal=INT", BIN / "linalg32", "run", "--port", used_board.port]
    with subprocess.Popen([*command, script], stdout=subprocess.PIPE) as process:
        try:
            if ending == "Ctrl-C while copying":
                while not any(used_board.folder.glob(".linalg32-session/*/*.mpy")):
                    assert process.poll() is None
                    time.sleep(0.01)
            else:
                assert process.stdout.readline() == b"go\n"
            process.send_signal(signal.SIGTERM if ending == "SIGTERM" else signal.SIGINT)
            while ending == "many Ctrl-C" and (used_board.folder / ".linalg32-session").exists():
                assert process.poll() is None
                time.sleep(0.05)
                process.send_signal(signal.SIGINT)
            assert process.wait(60) in (130, -signal.SIGINT)
        finally:
            process.kill()


def test_ctrl_c_reaches_the_script(script):
    script.write_text("try:\n print('go')\n while True: pass\nfinally:\n print('tidied')")
    # A shell starts a background job with SIGINT ignored, and its children inherit that.
    command = ["env", "--default-signal=INT", BIN / "linalg32", "run", "--port", "virtual", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"go\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=20)[0] == b"tidied\n"
        finally:
            process.kill()  # or leaving the block would wait for the endless script
    assert process.returncode == 130


def test_the_repl_has_the_library_and_leaves_nothing_behind(device, tmp_path):
    write_tree(tmp_path, PROJECT)
    keyboard, terminal = os.openpty()
    command = [BIN / "linalg32", "repl", "--port", device.port]
    with (
        subprocess.Popen(command, stdin=terminal, stdout=terminal, cwd=tmp_path) as process,
        open(keyboard, "r+b", buffering=0) as user,
    ):
        os.close(terminal)

        def expect(text):
            seen = b""
            while not seen.endswith(text):
                if not select.select([user], [], [], 60)[0]:
                    process.kill()
                    pytest.fail(f"waited for {text}, and saw {seen}")
                seen += user.read(1)

        expect(b">>> ")
        user.write(b"la.backend, la.svdvals([[3, 4]]).tolist()\r")
        expect(b"('native', [5.0])")
        user.write(b"import helper; ord(helper.NAME)\r")
        expect(b"233")
        user.write(b"\x1d")
        assert process.wait(30) == 0
    assert contents(device.folder) == {}


def test_the_repl_sends_a_large_folder_only_if_it_is_named(tmp_path, monkeypatch, capsys):
    write_tree(tmp_path, PROJECT | {"table.py": "#" * 300_000})
    monkeypatch.chdir(tmp_path)
    assert repl.chosen_modules(None).top_names() == []
    assert "linalg32 repl main.py" in capsys.readouterr().out
    assert repl.chosen_modules(tmp_path / "helper.py").top_names() == ["driver", "helper", "robot"]
    assert "table" in repl.chosen_modules(tmp_path).top_names()


def test_the_repl_needs_a_terminal():
    done = linalg32("repl", "--port", "virtual", stdin=subprocess.DEVNULL)
    assert_one_line(done.returncode, done.stderr, "terminal")


def test_the_demo_prints_the_boards_result_beside_numpys(capfd):
    assert cli.main(["demo"]) == 0
    output = capfd.readouterr().out
    (row,) = (line.split()[1:] for line in output.splitlines() if line.startswith("S "))
    assert list(map(float, row)) == pytest.approx([5.652116, 1.908116, 0.642399] * 2, abs=3e-6)
    assert "not an ESP32-S3 chip" in output
