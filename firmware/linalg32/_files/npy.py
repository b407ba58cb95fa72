"""numpy's .npy files, streamed so that the data is never held twice."""

from array import array
from struct import pack, unpack

from ._backend import binding
from ._files import file_name, replacing, whole_version
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, as_matrix, fill, lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

_MAGIC = b"\x93NUMPY"
_LONGEST_HEADER = 1024  # numpy writes 128 bytes for any array that a Matrix can hold
_PIECE = 128  # entries converted at a time
# Each of numpy's types, followed by struct's code for it.
_TYPES = " f4f f8d f2e i1b i2h i4i i8q u1B u2H u4I u8Q b1B"


def save(path: "Any", a: "Any") -> None:
    """As in numpy, ".npy" is added to a name that lacks it."""
    path, a = file_name(path), as_matrix(a)
    _check_finite(a, "save: the matrix")
    header = "{'descr': '<f4', 'fortran_order': False, 'shape': %s, }" % (a.shape,)
    header += " " * (117 - len(header)) + "\n"  # the data starts at byte 128
    with replacing(path if path.endswith(".npy") else path + ".npy", _read_layout) as file:
        file.write(_MAGIC + pack("<BBH", 1, 0, len(header)) + header.encode())
        file.write(a.data)


def load(path: "Any") -> Matrix:
    path = file_name(path)
    with open(whole_version(path, _read_layout), "rb") as file:
        try:
            a = _read(file)
            _check_finite(a, "it")
        except ValueError as error:
            raise ValueError("load: %s: %s" % (path, error))
    return a


def _check_finite(a: Matrix, subject: str) -> None:
    # The kernel alone, for the largest entry: the module around it would take 8 kB of heap.
    if len(a.data) and binding.kernel("norms")(a, allocate((1,)), 0, None):
        raise ValueError(subject + " holds NaN, infinity or a value past float32's range")


def _read_layout(file: "Any") -> "tuple[str, str, bool, Shape]":
    """As _read_header, with struct's code after the dtype. It refuses a file that is cut short."""
    kind, by_columns, shape = _read_header(file)
    at = _TYPES.find(" " + kind[1:])
    if len(kind) != 3 or kind[0] not in "<>|" or at < 0:
        raise ValueError("expected real numbers, not dtype %r" % kind)
    m, n = ((1,) + lazy("_convert").checked_shape(shape))[-2:]
    start = file.tell()
    missing = start + m * n * int(kind[2]) - file.seek(0, 2)
    if missing > 0:
        raise ValueError("the file is cut short by %d bytes" % missing)
    file.seek(start)
    return kind, _TYPES[at + 3], by_columns, shape


def _read(file: "Any") -> Matrix:
    kind, code, by_columns, shape = _read_layout(file)
    width, big_endian = int(kind[2]), kind[0] == ">"
    m, n = ((1,) + shape)[-2:]
    a = allocate(shape)
    if kind == "<f4" and not by_columns:
        file.readinto(a.data)
    elif m * n:

        def read_values(count: int) -> "Any":
            raw = file.read(count * width)
            if big_endian or code == "e":  # which an array cannot hold
                return unpack("%s%d%s" % (kind[0].replace("|", "<"), count, code), raw)
            return array(code, raw)

        _convert(read_values, a, *((n, m, n) if by_columns else (1, m * n, 1)))
    return a


def _convert(read_values: "Any", a: Matrix, lines: int, length: int, step: int) -> None:
    """The file holds `lines` runs of `length` entries, which lie `step` apart in `a`."""
    together = max(1, _PIECE // length)
    piece = allocate((0,))
    for line in range(0, lines, together):
        rows = min(together, lines - line)
        for start in range(0, length, _PIECE):
            columns = min(_PIECE, length - start)
            if len(piece.data) != rows * columns:
                piece = allocate((rows * columns,))
            fill(piece, read_values(rows * columns))
            copy_strided(rows, columns, piece, 0, columns, 1, a, line + start * step, 1, step)


def _read_header(file: "Any") -> "tuple[str, bool, Shape]":
    """The dtype, whether the order is Fortran's, and the shape. The text is never evaluated."""
    start = file.read(8)
    if start[:2] == b"PK":
        raise ValueError("this is a .npz or zip archive; save one array with numpy.save")
    if start[:6] != _MAGIC[: len(start)]:
        raise ValueError("this is not a .npy file")
    version = (start + _exactly(file, 8 - len(start)))[6]
    if not 1 <= version <= 3:
        raise ValueError(".npy version %d is not supported" % version)
    length = int.from_bytes(_exactly(file, 2 if version == 1 else 4), "little")
    if length > _LONGEST_HEADER:
        raise ValueError("the header is damaged, or describes records")
    text = _exactly(file, length).replace(b" ", b"").replace(b'"', b"'")
    if b"'descr':[" in text:
        raise ValueError("expected real numbers, not records")
    try:
        kind = _between(text, b"'descr':'", b"'").decode()
        order = _between(text.replace(b"}", b","), b"'fortran_order':", b",")
        sizes = _between(text, b"'shape':(", b")").split(b",")
        shape = tuple(int(size.decode()) for size in sizes if size)
        return kind, bool((b"False", b"True").index(order)), shape
    except ValueError:
        raise ValueError("the header is damaged")


def _between(text: bytes, opening: bytes, closing: bytes) -> bytes:
    start = text.index(opening) + len(opening)
    return text[start : text.index(closing, start)]


def _exactly(file: "Any", count: int) -> bytes:
    data = file.read(count)
    if len(data) < count:
        raise ValueError("the file is cut short")
    return data
