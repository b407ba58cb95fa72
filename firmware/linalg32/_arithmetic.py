"""Sums and products. Given Matrices and `out`, each goes straight to its kernel.

The Python function beside each one runs only when the kernel refuses: it converts the operands,
makes `out`, and raises if the kernel refuses again. A refused call has changed no input.
"""

from ._backend import binding
from ._matrix import NUMBER, Matrix, allocate, as_matrix, check
from ._status import SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Operations of the elementwise kernel; the same numbers are in native/elementwise.c.
_ADD, _MULTIPLY, _DIVIDE, _MAXIMUM, _ROOT = range(5)

_elementwise = binding.kernel("elementwise")
_add_scaled = binding.kernel("add_scaled")
_matmul = binding.kernel("matmul")
_transpose = binding.kernel("transpose")
_copy_block = binding.kernel("copy_block")
_cross = binding.kernel("cross")


def _elementwise_function(name: str, operation: int, factor: int = 1) -> "Any":
    def convert(a: "Any", b: "Any", out: "Any", *_: int) -> Matrix:
        shape: Any = ()
        if not isinstance(a, NUMBER):
            a = as_matrix(a)
            shape = a.shape
        if not isinstance(b, NUMBER):
            b = as_matrix(b)
            shape = b.shape if shape in ((), b.shape) else _broadcast(name, shape, b.shape)
        result = allocate(shape or (1,)) if out is None else out
        status = _elementwise(a, b, result, operation, factor)
        if status:
            check(status, name, a, b, out)
        return result

    operands = (None, None, None, operation, factor)
    return _elementwise.bind(("a", "b", "out"), operands, convert, 2)


def _broadcast(name: str, a: "Any", b: "Any") -> "Any":
    shape = []
    for x, y in zip(((1,) + a)[-2:], ((1,) + b)[-2:]):
        if x != y and 1 not in (x, y):
            check(SHAPE, name, a, b)
        shape.append(max(x, y))
    return tuple(shape[-max(len(a), len(b)) :])


add = _elementwise_function("add", _ADD)
subtract = _elementwise_function("subtract", _ADD, -1)
multiply = _elementwise_function("multiply", _MULTIPLY)
divide = _elementwise_function("divide", _DIVIDE)
maximum = _elementwise_function("maximum", _MAXIMUM)
# root(a, floor) is the square root of max(a, floor), where floor >= 0.
root = _elementwise_function("root", _ROOT)


def _convert_add_scaled(y: "Any", alpha: "Any", x: "Any") -> Matrix:
    if not isinstance(y, Matrix) or not isinstance(alpha, NUMBER):
        raise TypeError("add_scaled: y must be a Matrix and alpha a number")
    x = as_matrix(x)
    check(_add_scaled(y, alpha, x), "add_scaled", y, x)
    return y


def _convert_matmul(a: "Any", b: "Any", out: "Any", flip_a: "Any", flip_b: "Any") -> "Any":
    a, b = as_matrix(a), as_matrix(b)
    shape = a.shape[1:] if flip_a else a.shape[:-1]
    shape += b.shape[:-1] if flip_b else b.shape[1:]
    result = allocate(shape or (1,)) if out is None else out
    status = _matmul(a, b, result, bool(flip_a), bool(flip_b))
    if status:
        check(status, "matmul", a, b, out)
    return result.data[0] if out is None and not shape else result


def _convert_transpose(a: "Any", out: "Any") -> Matrix:
    a = as_matrix(a)
    if out is None:
        out = allocate(a.shape[1:] + a.shape[:1])
        if not len(a.data):
            return out
    check(_transpose(a, out), "transpose", a, out)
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
    _convert_matmul,
    2,
)
transpose = _transpose.bind(("a", "out"), (None, None), _convert_transpose, 1)
copy_block = _copy_block.bind(
    ("source", "out", "row", "col"), (None, None, 0, 0), _convert_copy_block, 1
)
cross = _cross.bind(("a", "b", "out"), (None, None, None), _convert_cross, 2)
