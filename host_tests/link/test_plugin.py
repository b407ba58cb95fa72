"""The pytest plugin, in projects that use it and in projects that do not."""

import os

import pytest
from command_line import contents, run, write_tree

FILTER = "import linalg32 as la\n\ndef norm(x):\n    return la.norm(x)\n\ndef fail():\n    1 / 0\n"
TEST = """
def test_norm(board):
    board.exec("import filters")
    assert board.call("filters.norm", [3, 4]) == 5
"""


@pytest.fixture
def pytest_in(tmp_path):
    def pytest_in(files, *arguments, status=0, **options):
        write_tree(tmp_path / "my project", files)
        done = run("pytest", "-q", *arguments, cwd=tmp_path / "my project", **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return pytest_in


@pytest.mark.parametrize("arguments", [["--port", "virtual"], ["--port=virtual", "-n1"], []])
def test_the_board_imports_the_projects_modules(pytest_in, arguments):
    assert "2 passed" in pytest_in({"filters.py": FILTER, "tests/test_it.py": TEST}, *arguments)


def test_on_a_serial_port_the_boards_own_files_stay(pytest_in, device):
    write_tree(device.folder, {"filters.py": "old = True", "boot.py": "import filters"})
    before = contents(device.folder)
    files = {"pytest.ini": "[pytest]\nlinalg32_path = src", "src/filters.py": FILTER}
    files["test_it.py"] = TEST + "\ndef test_fails(native_board):\n"
    files["test_it.py"] += "    native_board.exec('import filters; filters.fail()')"
    output = pytest_in(files, "--port", device.port, status=1)
    assert "1 failed, 2 passed" in output
    assert 'my project/src/filters.py", line 7, in fail' in output
    assert contents(device.folder) == before


def test_each_test_file_gets_the_modules_beside_it(pytest_in):
    test = "def test_it(native_board):\n assert native_board.get('__import__(\"own\").n') == {}"
    files = {f"t{n}/own.py": f"n = {n}" for n in (1, 2)}
    files |= {f"t{n}/test_{n}.py": test.format(n) for n in (1, 2)}
    assert "2 passed" in pytest_in(files)


def test_the_heap_can_be_set(pytest_in):
    files = {"test_it.py": "def test_it(native_board):\n native_board.exec('bytearray(500_000)')"}
    assert "1 passed" in pytest_in(files, "--linalg32-heap=1000")


def test_no_board_is_one_line(pytest_in, tmp_path):
    output = pytest_in({"test_it.py": TEST}, "--port", tmp_path / "absent", status=1)
    assert "linalg32: no board at" in output and "Traceback" not in output


OWN_NAMES = """
import pytest

def pytest_addoption(parser):
    parser.addoption("--port", type=int, default=80)

@pytest.fixture(name="board")
def chess_board(request):
    return request.config.getoption("port")
"""


@pytest.mark.parametrize("home", ["conftest", "tests/conftest", "their_plugin"])
@pytest.mark.parametrize(("arguments", "port"), [([], 80), (["--port", "8080"], 8080)])
def test_a_project_keeps_its_own_port_and_board(pytest_in, home, arguments, port):
    files = {
        f"{home}.py": OWN_NAMES,
        "tests/test_it.py": f"def test(board): assert board == {port}",
    }
    if home == "their_plugin":  # loaded before ours
        arguments = ["-p", home, *arguments]
    output = pytest_in(files, *arguments, env=os.environ | {"PYTHONPATH": "."})
    assert "1 passed" in output


def test_other_projects_get_no_output_and_no_imports(pytest_in):
    test = """import sys
def test(request):
    assert not {"numpy", "serial", "mpremote", "linalg32", "linalg32_host.link"} & set(sys.modules)
    assert not [name for name in request.fixturenames if "linalg32" in name]
"""
    without = pytest_in({"test_it.py": test}, "-p", "no:linalg32_host.pytest_plugin")
    assert pytest_in({}).partition(" in ")[0] == without.partition(" in ")[0]
