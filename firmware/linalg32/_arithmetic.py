"""Sums and products. Given Matrices and `out`, each goes straight to its kernel.

The Python function beside each one runs only when the kernel refuses: it converts the operands,
makes `out`, and raises if the kernel refuses again. A refused call has changed no input.

MicroPython puts a frame of more than 11 words on the heap, which costs more than a small kernel.
So the commonest refusal, a missing `out`, has a small function to itself.
"""

from ._backend import binding
from ._matrix import (
    ADD,
    DIVIDE,
    MAXIMUM,
    MULTIPLY,
    NUMBER,
    ROOT,
    Matrix,
    allocate,
    as_matrix,
    check,
    elementwise,
)
from ._status import SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_add_scaled = binding.kernel("add_scaled")
_matmul = binding.kernel("matmul")
_transpose = binding.kernel("transpose")
_copy_block = binding.kernel("copy_block")
_cross = binding.kernel("cross")


def _elementwise_function(operation: int, factor: int = 1) -> "Any":
    operands = (None, None, None, operation, factor)
    return elementwise.bind(("a", "b", "out"), operands, _elementwise_into_new, 2)


def _elementwise_into_new(a: "Any", b: "Any", out: "Any", operation: int, factor: int) -> Matrix:
    if out is None and isinstance(a, Matrix):
        if b.shape == a.shape if isinstance(b, Matrix) else isinstance(b, NUMBER):
            out = allocate(a.shape)
            if not elementwise(a, b, out, operation, factor):
                return out
            out = None
    return _convert_elementwise(a, b, out, operation, factor)


def _convert_elementwise(a: "Any", b: "Any", out: "Any", operation: int, factor: int) -> Matrix:
    name = "subtract" if factor < 0 else ("add", "multiply", "divide", "maximum", "root")[operation]
    a, b = number_or_matrix(a), number_or_matrix(b)
    result = allocate(common_shape(a, b, name)) if out is None else out
    status = elementwise(a, b, result, operation, factor)
    if status:
        check(status, name, a, b, out)
    return result


def number_or_matrix(a: "Any") -> "Any":
    return a if isinstance(a, Matrix) or isinstance(a, NUMBER) else as_matrix(a)


def common_shape(a: "Any", b: "Any", name: str) -> "Any":
    """What two numbers or Matrices broadcast to."""
    if not isinstance(a, Matrix):
        return b.shape if isinstance(b, Matrix) else (1,)
    if not isinstance(b, Matrix) or a.shape == b.shape:
        return a.shape
    return _broadcast(name, a.shape, b.shape)


def _broadcast(name: str, a: "Any", b: "Any") -> "Any":
    if len(a) == len(b) == 1:
        shape: Any = (max(a[0], b[0]),)
    else:
        shape = (max(((1,) + a)[-2], ((1,) + b)[-2]), max(a[-1], b[-1]))
    for own in (a, b):
        if own[-1] not in (1, shape[-1]) or (len(own) == 2 and own[0] not in (1, shape[0])):
            check(SHAPE, name, a, b)
    return shape


add = _elementwise_function(ADD)
subtract = _elementwise_function(ADD, -1)
multiply = _elementwise_function(MULTIPLY)
divide = _elementwise_function(DIVIDE)
maximum = _elementwise_function(MAXIMUM)
# root(a, floor) is the square root of max(a, floor), where floor >= 0.
root = _elementwise_function(ROOT)


def _convert_add_scaled(y: "Any", alpha: "Any", x: "Any") -> Matrix:
    if not isinstance(y, Matrix) or not isinstance(alpha, NUMBER):
        raise TypeError("add_scaled: y must be a Matrix and alpha a number")
    x = as_matrix(x)
    check(_add_scaled(y, alpha, x), "add_scaled", y, x)
    return y


def _matmul_into_new(a: "Any", b: "Any", out: "Any", flip_a: "Any", flip_b: "Any") -> "Any":
    if out is None and isinstance(a, Matrix) and isinstance(b, Matrix):
        out = allocate(_product_shape(a.shape, b.shape, flip_a, flip_b))
        if not _matmul(a, b, out, flip_a, flip_b):
            return out if len(a.shape) == 2 or len(b.shape) == 2 else out[0]
        out = None
    return _convert_matmul(a, b, out, flip_a, flip_b)


def _product_shape(a: "Any", b: "Any", flip_a: "Any", flip_b: "Any") -> "Any":
    rows, columns = a[-1 if flip_a else 0], b[0 if flip_b else -1]
    if len(a) == 2:
        return (rows, columns) if len(b) == 2 else (rows,)
    return (columns,) if len(b) == 2 else (1,)


def _convert_matmul(a: "Any", b: "Any", out: "Any", flip_a: "Any", flip_b: "Any") -> "Any":
    a, b = as_matrix(a), as_matrix(b)
    result = allocate(_product_shape(a.shape, b.shape, flip_a, flip_b)) if out is None else out
    status = _matmul(a, b, result, bool(flip_a), bool(flip_b))
    if status:
        check(status, "matmul", a, b, out)
    return result[0] if out is None and len(a.shape) == len(b.shape) == 1 else result


def _convert_transpose(a: "Any", out: "Any") -> Matrix:
    a = as_matrix(a)
    if out is None:
        out = allocate((a.shape[1], a.shape[0]) if len(a.shape) == 2 else a.shape)
        if not len(a.data):
            return out
    status = _transpose(a, out)
    if status:
        check(status, "transpose", a, out)
    return out


def _convert_copy_block(source: "Any", out: "Any", row: int, col: int) -> Matrix:
    source = as_matrix(source)
    check(_copy_block(source, out, row, col), "copy_block at (%r, %r)" % (row, col), source, out)
    return out


def _convert_cross(a: "Any", b: "Any", out: "Any") -> Matrix:
    a, b = as_matrix(a), as_matrix(b)
    result = allocate((3,)) if out is None else out
    check(_cross(a, b, result), "cross of 3-vectors", a, b, out)
    return result


add_scaled = _add_scaled.bind(("y", "alpha", "x"), (None, None, None), _convert_add_scaled, 0)
matmul = _matmul.bind(
    ("a", "b", "out", "transpose_a", "transpose_b"),
    (None, None, None, 0, 0),
    _matmul_into_new,
    2,
)
transpose = _transpose.bind(("a", "out"), (None, None), _convert_transpose, 1)
copy_block = _copy_block.bind(
    ("source", "out", "row", "col"), (None, None, 0, 0), _convert_copy_block, 1
)
cross = _cross.bind(("a", "b", "out"), (None, None, None), _convert_cross, 2)
