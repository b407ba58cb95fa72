"""What the plans share: their state, their checks, and the way from users' values to a kernel."""

from array import array

from ._matrix import Matrix, allocate, as_matrix, check
from ._status import OPERAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._matrix import Shape

_METHODS = ("jacobi", "qr", "auto")


def new_state() -> "array[int]":
    """ready, sweeps, rank, converged, the bits of `off`, calls: state_t in native/kernel.h."""
    return array("i", b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")


class Iterative:
    """How far the last run got. Only `off` allocates."""

    _state: "array[int]"

    @property
    def sweeps(self) -> int:
        return self._state[1]

    @property
    def converged(self) -> bool:
        return bool(self._state[3])

    @property
    def off(self) -> float:
        return array("f", bytes(self._state))[4]


def method_number(method: str, count: int) -> int:
    """The kernels' number for one of the first `count` methods."""
    for number in range(count):
        if method == _METHODS[number]:
            return number
    raise ValueError("method is one of %s, not %r" % (_METHODS[:count], method))


def check_size(
    m: "Any", n: "Any", max_sweeps: "Any" = None, what: str = "a plan's sizes and max_sweeps"
) -> None:
    if type(m) is not int or type(n) is not int or not isinstance(max_sweeps or 0, int):
        raise TypeError(what + " are integers")
    if m < 1 or n < 1 or (max_sweeps is not None and max_sweeps < 1):
        raise ValueError(what + " are at least 1")
    if m * n > 1 << 21:
        allocate((m, n))  # which states the limit


def two_dimensional(a: "Any", name: str, square: bool = False) -> Matrix:
    if not isinstance(a, Matrix):
        a = as_matrix(a)
    shape = a.shape
    if len(shape) != 2 or (square and shape[0] != shape[1]):
        kind = "square" if square else "2-D"
        raise ValueError("%s: expected a %s matrix, not shape %s" % (name, kind, shape))
    return a


def bind_run(kernel: "Any", name: str, shape: "Shape", names: "Any", operands: "Any") -> "Any":
    """A plan's `run`: the kernel, bound to the plan's buffers."""

    def convert(a: "Any", *rest: "Any") -> None:
        a = as_matrix(a)
        status = kernel(a, *rest)
        if status == OPERAND:
            raise TypeError(name + ".run: warm is a bool, and sweeps an integer below 2**30")
        check(status, name, a, shape)

    return kernel.bind(names, operands, convert, None)


def bind_solve(kernel: "Any", name: str, shape: "Shape", factors: "Any") -> "Any":
    """A plan's `solve(b, out=None)`."""

    def convert(b: "Any", out: "Any", *rest: "Any") -> Matrix:
        b = as_matrix(b)
        result = allocate(shape[1:] + b.shape[1:]) if out is None else out
        check(kernel(b, result, *rest), name, shape, b, out)
        return result

    return kernel.bind(("b", "out"), (None, None) + factors, convert, 1)
