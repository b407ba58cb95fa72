"""numpy's .npy files, streamed so that the data is never held twice."""

from array import array
from math import isfinite
from struct import pack, unpack

from .._backend import backend, binding
from .._functions import Matrix, allocate, as_matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .._functions import Shape

_MAGIC = b"\x93NUMPY"
_LONGEST_HEADER = 1024  # numpy writes 128 bytes for any array that a Matrix can hold
_PIECE = 128  # entries converted at a time
# Each of numpy's types, followed by struct's code for it.
_TYPES = " f4f f8d f2e i1b i2h i4i i8q u1B u2H u4I u8Q b1B"


def save(path: "Any", a: "Any") -> None:
    """Write a .npy file of float32. As in numpy, ".npy" is added to a name that lacks it."""
    files = lazy("_files.replacing")
    path, a = files.file_name(path), as_matrix(a)
    _check_finite(a, "save: the matrix")
    header = "{'descr': '<f4', 'fortran_order': False, 'shape': %s, }" % (a.shape,)
    header += " " * (117 - len(header)) + "\n"  # the data starts at byte 128
    with files.replacing(path if path.endswith(".npy") else path + ".npy", _read_layout) as file:
        file.write(_MAGIC + pack("<BBH", 1, 0, len(header)) + header.encode())
        if a.base is None:
            file.write(a.data)
        elif a.size:
            for piece in _pieces(a):
                file.write(piece.copy().data)


def load(path: "Any") -> Matrix:
    """Read a .npy file of any real type, in one or two dimensions."""
    files = lazy("_files.replacing")
    path = files.file_name(path)
    with open(files.whole_version(path, _read_layout), "rb") as file:
        try:
            a = _read(file)
            _check_finite(a, "it")
        except ValueError as error:
            raise ValueError("load: %s: %s" % (path, error))
    return a


def _check_finite(a: Matrix, subject: str) -> None:
    try:
        if backend == "python" and a.base is None:  # the kernel's code might not fit beside `a`
            if not all(map(isfinite, a.data)):
                raise ValueError
        elif a.size:
            lazy("_dense.scaling").largest(a, subject)
    except ValueError:
        raise ValueError(subject + " holds NaN, infinity or a value past float32's range")


def _read_layout(file: "Any") -> "tuple[str, str, bool, Shape]":
    """As _read_header, with struct's code after the dtype. It refuses a file that is cut short."""
    kind, by_columns, shape = _read_header(file)
    at = _TYPES.find(" " + kind[1:])
    if len(kind) != 3 or kind[0] not in "<>|" or at < 0:
        raise ValueError("expected real numbers, not dtype %r" % kind)
    m, n = ((1,) + lazy("_array.converting").checked_shape(shape))[-2:]
    start = file.tell()
    missing = start + m * n * int(kind[2]) - file.seek(0, 2)
    if missing > 0:
        raise ValueError("the file is cut short by %d bytes" % missing)
    file.seek(start)
    return kind, _TYPES[at + 3], by_columns, shape


def _read(file: "Any") -> Matrix:
    kind, code, by_columns, shape = _read_layout(file)
    width, big_endian = int(kind[2]), kind[0] == ">"
    a = allocate(shape)
    if kind == "<f4" and not by_columns:
        file.readinto(a.data)
    elif a.size:
        for piece in _pieces(a.T if by_columns else a):
            values = file.read(piece.size * width)
            if big_endian or code == "e":  # which an array cannot hold
                values = unpack("%s%d%s" % (kind[0].replace("|", "<"), piece.size, code), values)
            else:
                values = array(code, values)
            binding.fill(piece, values)
    return a


def _pieces(a: Matrix) -> "Iterator[Matrix]":
    """Small views that cover `a` row by row: several short rows, or a part of a long one."""
    rows = a if a.ndim == 2 else a[None]
    m, n = rows.shape
    together = max(1, _PIECE // n)
    for top in range(0, m, together):
        for left in range(0, n, _PIECE):
            yield rows[top : top + together, left : left + _PIECE]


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
