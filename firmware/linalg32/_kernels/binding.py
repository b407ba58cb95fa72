"""The Python twin of the native module: matrices, kernels, and kernels bound to their buffers.

A kernel takes operands of the kinds in its signature and returns a status:

    r  a Matrix that it reads         w  a Matrix that it writes     o  w, or None
    x  r, or a number                 e  w that may be an x itself
    i  an integer, a bool or None     f  a number
    s  a plan's state, or None for a call that stands alone
"""

import gc
from array import array

from .._status import CHANGED, EMPTY, OK, OPERAND, OVERLAP, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each kernel's module and signature; the same table is in native/kernel_table.h.
KERNELS = {
    "add_scaled": ("elementwise", "efx"),
    "band_solve": ("banded", "rfww"),
    "band_values": ("banded", "www"),
    "chebyshev": ("chebyshev", "xwoff"),
    "cholesky": ("cholesky", "rwos"),
    "cholesky_solve": ("cholesky", "rwrs"),
    "copy_block": ("copying", "rwii"),
    "copy_strided": ("copying", "iiriiiwiii"),
    "cross": ("products", "rrw"),
    "determinant": ("lu", "rww"),
    "eigh": ("eigh", "riiiiwows"),
    "elementwise": ("elementwise", "xxeif"),
    "ellipsoid_add": ("ellipsoid", "rww"),
    "ellipsoid_held": ("ellipsoid", "www"),
    "least_squares_add": ("givens", "rffwwf"),
    "lu": ("lu", "rwww"),
    "lu_factor": ("lu", "rws"),
    "lu_solve": ("lu", "rwrs"),
    "matmul": ("products", "rrwii"),
    "moments_add": ("moments", "rww"),
    "norms": ("norms", "rwii"),
    "orient": ("bases", "wi"),
    "project": ("moments", "xerrw"),
    "qr": ("qr", "rowws"),
    "qr_solve": ("qr", "rwrrws"),
    "residual": ("moments", "rwrrw"),
    "rotate_rows": ("givens", "ww"),
    "solve_triangular": ("triangular", "rrwii"),
    "svd": ("svd", "riiiiowows"),
    "svd_solve": ("svd", "rwrrrwsif"),
    "symmetrize": ("symmetry", "ro"),
    "transpose": ("copying", "rw"),
    "wahba": ("wahba", "rrowiiwf"),
}

_NUMBER = (float, int, bool)
_SMALL = 256
_matrix_class: "Any" = None
_check_shape: "Any" = None
# The signature and operands of each kernel under way. Callbacks and threads make it more than one.
_running: "list[Any]" = []


def matrix_type(methods: "Any", construct: "Any", check_shape: "Any") -> "Any":
    """The type of matrices. Here the class serves as it is; the native type borrows its methods."""
    global _matrix_class, _check_shape
    _matrix_class, _check_shape = methods, check_shape
    return methods


def keep_errors(errors: "Any") -> None:
    """The native module raises these while the heap is locked. Python kernels cannot run then."""


def _entries(shape: "Any") -> int:
    return shape[0] * shape[1] if len(shape) == 2 else shape[0]


def _is_shape(shape: "Any") -> bool:
    if not isinstance(shape, tuple) or not 0 < len(shape) < 3:
        return False
    m, n = shape[0], shape[-1]
    return type(m) is int and type(n) is int and m >= 0 and n >= 0


def wrap(data: "Any", shape: "Any") -> "Any":
    """A Matrix over `data`, or a status."""
    if not isinstance(data, array) or not _holds_floats(data):
        return OPERAND
    if not _is_shape(shape) or len(data) != _entries(shape):
        return SHAPE
    result = object.__new__(_matrix_class)
    result.data, result.shape = data, shape
    return result


def _holds_floats(data: "Any") -> bool:
    # MicroPython's arrays tell their type code only in their repr.
    return repr(data[:0]) == "array('f')"


def allocate(shape: "Any") -> "Any":
    if not (_is_shape(shape) and 0 < _entries(shape) <= _SMALL):
        shape = _check_shape(shape)
    result = object.__new__(_matrix_class)
    result.data, result.shape = _zeros(_entries(shape)), shape
    return result


def _zeros(count: int) -> "array[float]":
    if count <= _SMALL:
        return array("f", bytes(4 * count))
    # A large array made from bytes would take twice its size for a moment.
    data = array("f", range(count))
    entries, done = memoryview(data), 1
    while done < count:
        entries[done : 2 * done] = entries[: min(done, count - done)]
        done *= 2
    return data


def fill(out: "Any", values: "Any") -> int:
    """Copy by value, from rows or from one flat sequence. A refusal leaves `out` as it was."""
    if isinstance(values, _matrix_class) and len(values.shape) == 2:
        if values.shape != out.shape:
            return SHAPE
        values = values.data
    nested = isinstance(values, (list, tuple)) and values and not isinstance(values[0], _NUMBER)
    if nested and (len(out.shape) != 2 or len(values) != out.shape[0]):
        return SHAPE
    rows = []
    for row in values if nested else (values,):
        if isinstance(row, _matrix_class) and len(row.shape) == 1:
            row = row.data
        if not isinstance(row, (list, tuple, array, memoryview)):
            return OPERAND
        if len(row) != (out.shape[1] if nested else len(out.data)):
            return SHAPE
        for value in row if isinstance(row, (list, tuple)) else ():
            if not isinstance(value, _NUMBER):
                return OPERAND
        rows.append(row)
    data, i = out.data, 0
    if isinstance(rows[0], array) and not nested and _holds_floats(rows[0]) and len(data):
        memoryview(data)[:] = rows[0]
        return OK
    for row in rows:
        for value in row:
            data[i] = value
            i += 1
    return OK


class Kernel:
    """Checks the operands against the signature, then runs the kernel."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._home, self.signature = KERNELS[name]
        self._function: Any = None

    def __call__(self, *operands: "Any") -> int:
        if len(operands) != len(self.signature):
            raise TypeError("wrong number of operands")
        status = _check(self.signature, operands)
        if status:
            return status
        if self._function is None:
            gc.collect()  # or the module lands above spent floats, and splits the free heap
            home = __import__("linalg32._kernels." + self._home, None, None, [self._name])
            self._function = getattr(home, self._name)
        if "s" in self.signature:
            at = self.signature.index("s")
            if operands[at] is None:
                operands = operands[:at] + (array("i", (1, 0, 0, 0, 0, 0)),) + operands[at + 1 :]
        call = self.signature, operands
        try:
            _running.append(call)
            if len(_running) > 1 and _collides(call):
                return CHANGED
            return self._function(*operands)
        finally:
            _running.remove(call)

    def bind(
        self,
        names: "Any",
        defaults: "Any",
        convert: "Any",
        result: "int | None",
        buffers: "Any" = (),
    ) -> "Any":
        """A function of the first operands, called `names`, that returns operand `result`.

        When the kernel refuses, it returns `convert(*operands)` instead. An operand that is no
        Matrix is first copied into one like its entry of `buffers`, if it has one and fits.
        """
        # Chosen by index: a branch after the kernel would let a callback replace the results.
        endings = (lambda *operands: None) if result is None else _picker(result), convert

        def call(*args: "Any", **keywords: "Any") -> "Any":
            if len(args) > len(names):
                raise TypeError("too many arguments")
            operands = list(args + defaults[len(args) :])
            for name in keywords:
                if name not in names[len(args) :]:
                    raise TypeError("unexpected keyword argument '%s'" % name)
                operands[names.index(name)] = keywords[name]
            for i, buffer in enumerate(buffers):
                if not (operands[i] is None or isinstance(operands[i], _matrix_class)):
                    own = allocate(buffer.shape)  # a callback could overwrite a shared one
                    if not fill(own, operands[i]):
                        operands[i] = own
            return endings[self(*operands) != OK](*operands)

        return call


kernel = Kernel


def _picker(index: int) -> "Any":
    return lambda *operands: operands[index]


def _collides(call: "Any") -> bool:
    """Whether another kernel under way shares an array with this one, and either writes it."""
    own = _arrays(call)
    return any(
        data is other_data and (written or other_written)
        for other in _running[:]
        if other is not call
        for other_data, other_written in _arrays(other)
        for data, written in own
    )


def _arrays(call: "Any") -> "list[tuple[Any, bool]]":
    return [(x.data, kind in "woe") for kind, x in zip(*call) if isinstance(x, _matrix_class)]


def _check(signature: str, operands: "Any") -> int:
    written: list[int] = []
    seen: list[int] = []
    for kind, operand in zip(signature, operands):
        if kind == "i":
            if not (operand is None or isinstance(operand, (int, bool)) and abs(operand) < 1 << 30):
                return OPERAND
        elif isinstance(operand, _matrix_class) and kind != "f":
            count, identity = len(operand.data), id(operand.data)
            if count != _entries(operand.shape):
                return CHANGED
            if not count:
                return EMPTY
            if identity in (seen if kind in "wo" else written):
                return OVERLAP
            seen.append(identity)
            if kind in "wo":
                written.append(identity)
        elif not (
            kind == "s"
            or (kind == "o" and operand is None)
            or (kind in "fx" and isinstance(operand, _NUMBER))
        ):
            return OPERAND
    return OK
