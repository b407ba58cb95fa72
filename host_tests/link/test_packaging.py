"""The project works from a clean virtual environment, far from the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from command_line import BIN, CHECKOUT, write_tree

pytestmark = pytest.mark.packaging
LOCKED = ["--constraint", CHECKOUT / "requirements.lock"]


def must_run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the checkout as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    listing = must_run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=CHECKOUT).stdout
    for name in listing.split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        must_run(*git, *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def empty_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache") / "a folder, with spaces"


@pytest.fixture(scope="module", params=["wheel", "git"])
def venv(request, repository, tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp(request.param)
    must_run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv" / "bin" / "python"
    if request.param == "wheel":
        must_run(BIN / "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=repository)
        must_run(BIN / "uv", "pip", "install", "-p", python, *LOCKED, *tmp_path.glob("*.whl"))
    else:
        pip = [BIN / "pip", "--python", python]
        must_run(*pip, "install", "--no-compile", *LOCKED, f"git+{repository.as_uri()}")
    must_run(BIN / "uv", "pip", "install", "-p", python, *LOCKED, "pytest", "mypy")
    return tmp_path / "venv"


@pytest.fixture
def user(empty_cache, tmp_path):
    """The options that run a command in an empty folder."""
    return {"cwd": tmp_path, "env": os.environ | {"LINALG32_CACHE": str(empty_cache)}}


def test_the_project_of_the_docs_runs_passes_its_test_and_type_checks(venv, user, tmp_path):
    page = (CHECKOUT / "docs" / "project.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"(?s)```python\n# (\w+\.py)\n(.*?)```", page))
    assert list(files) == ["geometry.py", "main.py", "test_geometry.py"]
    write_tree(tmp_path, files)
    run = [venv / "bin" / "linalg32", "run", "--port", "virtual", "main.py"]
    assert must_run(*run, **user).stdout == "5.0\n"
    assert re.search(r"\n  combine .* 1\n", must_run(*run, "--profile", **user).stderr)
    assert "2 passed" in must_run(venv / "bin" / "pytest", "--port", "virtual", **user).stdout

    mypy = [venv / "bin" / "mypy", "--strict", "--disallow-any-expr", "main.py"]
    must_run(*mypy, **user)
    write_tree(tmp_path, {"main.py": files["main.py"] + "name: str = la.eye(2).T\n"})
    mistaken = subprocess.run(mypy, capture_output=True, text=True, **user)
    assert 'expression has type "Matrix"' in mistaken.stdout


def test_check_runs_on_the_native_backend(venv, user, empty_cache, tmp_path):
    (tmp_path / "matrix.csv").write_text("1,2,3\n2,1,1\n3,1,2\n1,0,1\n")
    command = [venv / "bin" / "linalg32", "check", "--port", "virtual", "matrix.csv"]
    output = must_run(*command, **user).stdout
    assert "native" in output and "5.6521" in output
    installed = must_run(command[0], "install", "--port", "virtual", **user).stdout
    assert installed.endswith("Backend: native\n") and "Removing" not in installed
    packs = {file.name for file in venv.rglob("_native*.mpy")}
    assert packs == {file.name for file in (CHECKOUT / "firmware" / "prebuilt").iterdir()}
    assert list(empty_cache.glob("virtual-firmware-*/micropython.elf"))
    assert "Building" not in must_run(*command, **user).stderr
