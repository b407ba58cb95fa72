"""Files of float32 matrices, with a version and a checksum. docs/model-files.md has the format."""

from binascii import crc32
from struct import pack, unpack

from .._functions import Matrix, allocate
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAGIC = b"LA32"
_VERSION = 1
_HEADER = "<4sI4sI"  # magic, version, kind, number of matrices
_KINDS = {b"CAL ": "calibration", b"PCA ": "PCA model"}
# The CRC-32 of any bytes that are followed by their own CRC-32.
_RESIDUE = 0x2144DF1C


def save(path: str, kind: bytes, matrices: "Any") -> None:
    """The matrices own their entries."""
    for a in matrices:
        lazy("_dense.scaling").largest(a, "save")  # which refuses NaN and infinity
    head = pack(_HEADER, _MAGIC, _VERSION, kind, len(matrices))
    for a in matrices:
        head += pack("<II", *((0,) + a.shape)[-2:])
    checksum = 0
    with lazy("_files.replacing").replacing(path, _checked_size) as file:
        for part in [head] + [a.data for a in matrices]:
            file.write(part)
            checksum = crc32(part, checksum)
        file.write(pack("<I", checksum))


def load(path: str, kind: bytes, expected: "Any") -> "list[Matrix]":
    """`expected(shapes)` gives the shapes that this kind of file should have."""
    files = lazy("_files.replacing")
    with open(files.whole_version(files.file_name(path), _checked_size), "rb") as file:
        size = _checked_size(file, path)
        file.seek(0)
        _, version, found, count = unpack(_HEADER, file.read(16))
        if version != _VERSION:
            raise ValueError("%s has format version %d; update linalg32" % (path, version))
        if found != kind:
            raise ValueError("%s holds no %s" % (path, _KINDS[kind]))
        sizes = [unpack("<II", file.read(8)) for _ in range(count if 20 + 8 * count < size else 0)]
        shapes = [shape if shape[0] else shape[1:] for shape in sizes]
        entries = sum((rows or 1) * columns for rows, columns in sizes)
        if not sizes or size != 20 + 8 * count + 4 * entries or shapes != expected(shapes):
            raise ValueError("%s is damaged: its sizes do not agree" % path)
        matrices = [allocate(shape) for shape in shapes]
        for a in matrices:
            file.readinto(a.data)
    return matrices


def _checked_size(file: "Any", path: str = "") -> int:
    """Nothing in the file is believed before this has passed."""
    part = file.read(4)
    if part != _MAGIC:
        raise ValueError("%s is damaged, or is no linalg32 model file" % path)
    size = checksum = 0
    while part:
        size, checksum = size + len(part), crc32(part, checksum)
        part = file.read(512)
    if checksum != _RESIDUE or size < 20:
        raise ValueError("%s is damaged or cut short: its checksum is wrong" % path)
    return size
