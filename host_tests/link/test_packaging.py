"""The project works from a clean virtual environment, far from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from command_line import BIN, CHECKOUT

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


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_check_runs_on_the_native_backend(route, repository, empty_cache, tmp_path):
    must_run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv" / "bin" / "python"
    if route == "wheel":
        must_run(BIN / "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=repository)
        must_run(BIN / "uv", "pip", "install", "-p", python, *LOCKED, *tmp_path.glob("*.whl"))
    else:
        pip = [BIN / "pip", "--python", python]
        must_run(*pip, "install", "--no-compile", *LOCKED, f"git+{repository.as_uri()}")

    (tmp_path / "matrix.csv").write_text("1,2,3\n2,1,1\n3,1,2\n1,0,1\n")
    command = [python.with_name("linalg32"), "check", "--port", "virtual", "matrix.csv"]
    user = {"cwd": tmp_path, "env": os.environ | {"LINALG32_CACHE": str(empty_cache)}}
    output = must_run(*command, **user).stdout
    assert "native" in output and "5.6521" in output
    installed = must_run(command[0], "install", "--port", "virtual", **user).stdout
    assert installed.endswith("Backend: native\n") and "Removing" not in installed
    packs = {file.name for file in (tmp_path / "venv").rglob("_native*.mpy")}
    assert packs == {file.name for file in (CHECKOUT / "firmware" / "prebuilt").iterdir()}
    assert list(empty_cache.glob("virtual-firmware-*/micropython.elf"))
    assert "Building" not in must_run(*command, **user).stderr
