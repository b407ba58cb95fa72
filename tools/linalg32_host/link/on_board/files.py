# The board's half of linalg32_host/link/board_files.py.
import binascii
import hashlib
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

FOLDER = 0x4000
buffer = memoryview(bytearray(512))


def kind_of(path: "str") -> "str | None":
    try:
        return "folder" if os.stat(path)[0] & FOLDER else "file"
    except OSError:
        return None


def feed(path: "str", consume: "Callable[[memoryview], object]") -> "None":
    with open(path, "rb") as file:
        while count := file.readinto(buffer):
            consume(buffer[:count])


def print_digests(folder: "str", prefix: "str" = "") -> "None":
    """One at a time, since all of them together may not fit the heap."""
    for name in os.listdir(folder) if kind_of(folder) == "folder" else ():
        path = folder + "/" + name
        if kind_of(path) == "folder":
            print_digests(path, prefix + name + "/")
        else:
            digest = hashlib.sha256()
            feed(path, digest.update)
            print(repr((prefix + name, digest.digest().hex())) + ",")


def remove(path: "str") -> "None":
    if kind_of(path) == "folder":
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    elif kind_of(path):
        os.remove(path)


def make_folder(path: "str") -> "None":
    if path and not kind_of(path):
        make_folder(path.rpartition("/")[0])
        os.mkdir(path)


def create(path: "str") -> "BinaryIO":
    make_folder(path.rpartition("/")[0])
    return open(path, "wb")


def copy(source: "str", target: "str") -> "None":
    with create(target) as file:
        feed(source, file.write)


def write(file: "BinaryIO", encoded: "bytes") -> "None":
    file.write(binascii.a2b_base64(encoded))
