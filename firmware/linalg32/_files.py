"""Write a file so that a failure or a power cut leaves the old one whole."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# MicroPython's rename replaces the target; CPython's does not on Windows.
_replace = getattr(os, "replace", os.rename)


class replacing:
    """`with replacing(path) as file:` writes beside `path`, and renames when all went well."""

    def __init__(self, path: "Any") -> None:
        self._path = file_name(path)
        self._beside = self._path + ".saving"

    def __enter__(self) -> "Any":
        self._file = open(self._beside, "wb")
        return self._file

    def __exit__(self, failure: "Any", *_: "Any") -> None:
        renamed = False
        try:
            self._file.close()  # the last block is written here, so a full disk may show only now
            if failure is None:
                _replace(self._beside, self._path)
                renamed = True
        finally:
            if not renamed:
                os.remove(self._beside)


def file_name(path: "Any") -> str:
    if hasattr(path, "__fspath__"):
        path = path.__fspath__()
    if not isinstance(path, str):
        raise TypeError("a path is a str, not " + type(path).__name__)
    return path
