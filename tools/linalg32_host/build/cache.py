"""Folders that are built once and kept in the user's cache."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from linalg32_host.paths import cache_folder


def fingerprint(files: Iterable[Path]) -> str:
    """A short name that changes whenever one of the files does."""
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, made by `fill(folder)` unless a complete one is there."""
    folder = cache_folder() / name
    complete = folder / ".complete"
    if not complete.exists():
        with FileLock(folder.with_name(f"{name}.lock")):
            if not complete.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                complete.touch()
    return folder
