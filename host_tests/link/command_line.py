"""Running the installed commands as a user does."""

import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BIN = Path(sys.executable).parent


def run(program, *arguments, timeout=120, **options):
    done = subprocess.run(
        [BIN / program, *arguments], capture_output=True, timeout=timeout, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def linalg32(*arguments, **options):
    return run("linalg32", *arguments, **options)


def mpremote(device, *arguments, **options):
    done = run("mpremote", "connect", device.port, *arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.replace("\r\n", "\n")


def contents(folder):
    """Everything under a folder, by relative path; None stands for a folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def write_tree(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)


def assert_one_line(status, errors, *words):
    assert status == 1
    assert errors.startswith("linalg32: ") and errors.count("\n") == 1, errors
    assert all(word in errors for word in words), errors
