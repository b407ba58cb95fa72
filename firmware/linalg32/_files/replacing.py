"""Write a file so that a failure or a power cut leaves the old one whole."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# MicroPython's rename replaces the target; CPython's does not on Windows.
_replace = getattr(os, "replace", os.rename)
_SAVING = ".saving"
_open_paths: "list[str]" = []  # being saved now; a callback must not write into the same file


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def whole_version(path: str, verify: "Any") -> str:
    """`path`, or the file beside it if a power cut left only that, and it is whole.

    On FAT, rename removes the old file first. `verify(file)` raises ValueError for a part of one.
    """
    if not _exists(path):
        try:
            with open(path + _SAVING, "rb") as file:
                verify(file)
            return path + _SAVING
        except (OSError, ValueError):
            pass
    return path


class replacing:
    """`with replacing(path, verify) as file:` writes beside `path`, and renames on success."""

    def __init__(self, path: "Any", verify: "Any") -> None:
        self._path, self._verify = file_name(path), verify
        self._beside = self._path + _SAVING

    def __enter__(self) -> "Any":
        if self._path in _open_paths:
            raise ValueError("%s is already being saved" % self._path)
        try:
            _open_paths.append(self._path)
            if whole_version(self._path, self._verify) == self._beside:
                _replace(self._beside, self._path)  # or the only whole copy would be overwritten
            self._file = open(self._beside, "wb")
        except BaseException:
            _open_paths.remove(self._path)
            raise
        return self._file

    def __exit__(self, failure: "Any", *_: "Any") -> None:
        is_whole = False
        try:
            self._file.close()  # the last block is written here, so a full disk may show only now
            if failure is None:
                is_whole = True
                _replace(self._beside, self._path)
        finally:
            _open_paths.remove(self._path)
            # A rename that fails may already have removed the old file.
            if _exists(self._beside) and (not is_whole or _exists(self._path)):
                os.remove(self._beside)


def file_name(path: "Any") -> str:
    """The str for a str or a path object."""
    if hasattr(path, "__fspath__"):
        path = path.__fspath__()
    if not isinstance(path, str):
        raise TypeError("a path is a str, not " + type(path).__name__)
    return path
