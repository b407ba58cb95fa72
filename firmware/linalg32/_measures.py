"""Numbers that sum up a matrix, and the products of vectors."""

from ._arithmetic import add_scaled, common_shape, matmul, maximum, multiply, number_or_matrix
from ._backend import binding
from ._matrix import MULTIPLY, NUMBER, Matrix, allocate, as_matrix, check, elementwise, lazy
from ._spares import borrow, give_back

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Kinds of the norms kernel; the same numbers are in native/norms.c.
LARGEST, SUM, LENGTH, SQUARES = range(4)
_INFINITY = float("inf")
_VECTOR_KINDS = {None: LENGTH, 2: LENGTH, 1: SUM, _INFINITY: LARGEST}

_norms = binding.kernel("norms")


def norms(a: Matrix, kind: int, axis: "int | None" = None, name: str = "norm") -> Matrix:
    """One norm of each column (axis 0), each row (axis 1) or all entries. SQUARES may give inf."""
    out = allocate((1 if axis is None else a.shape[1 - axis],))
    status = _norms(a, out, kind, axis)
    if status:
        check(status, name)
    return out


def norm(a: "Any", ord: "Any" = None, axis: "int | None" = None) -> "Any":
    a = as_matrix(a)
    dimensions = len(a.shape)
    if axis is not None and not -dimensions <= axis < dimensions:
        raise ValueError("norm: axis %r is out of range for shape %s" % (axis, a.shape))
    if dimensions == 1 or ord is None or axis is not None:
        if ord in _VECTOR_KINDS:
            if dimensions == 2 and axis is not None:
                return norms(a, _VECTOR_KINDS[ord], axis % 2)
            return norms(a, _VECTOR_KINDS[ord]).data[0]
    elif ord == "fro":
        return norm(a)
    elif ord in (1, _INFINITY):
        return norm(norms(a, SUM, 0 if ord == 1 else 1), _INFINITY)
    elif ord in (2, -2, "nuc"):
        values = lazy("_svd").svdvals(a)
        return norm(values, 1) if ord == "nuc" else values.data[0 if ord == 2 else -1]
    raise ValueError("norm: ord=%r is not supported for shape %s" % (ord, a.shape))


def dot(a: "Any", b: "Any", out: "Matrix | None" = None) -> "Any":
    scales = isinstance(a, NUMBER) or isinstance(b, NUMBER)
    return multiply(a, b, out) if scales else matmul(a, b, out)


def outer(a: "Any", b: "Any", out: "Matrix | None" = None) -> Matrix:
    a, b = as_matrix(a).data, as_matrix(b).data
    if out is None:
        out = allocate((len(a), len(b)))
    return multiply(binding.wrap(a, (len(a), 1)), binding.wrap(b, (1, len(b))), out)


def trace(a: "Any") -> float:
    a = as_matrix(a)
    if len(a.shape) != 2:
        raise ValueError("trace: expected a 2-D matrix, not shape %s" % (a.shape,))
    diagonal = lazy("_build").diag(a)
    spare = borrow(_ones_and_total, diagonal.shape)
    total = matmul(diagonal, spare[0], spare[1])[0]
    give_back(spare)
    return total


def _ones_and_total(shape: "Any") -> "Any":
    return lazy("_build").ones(shape), allocate((1,))


def allclose(a: "Any", b: "Any", rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    """Whether |a - b| <= atol + rtol * |b| everywhere."""
    spare = _halves(number_or_matrix(a), number_or_matrix(b))
    close = _is_within(spare, rtol, 0.5 * atol)
    give_back(spare)
    return close


def _halves(a: "Any", b: "Any") -> "Any":
    """Temporaries that start with (a - b) / 2, which is always finite, and b / 2."""
    spare = borrow(_temporaries, common_shape(a, b, "allclose"))
    status = elementwise(a, 0.5, spare[0], MULTIPLY, 1)
    status = status or elementwise(b, 0.5, spare[1], MULTIPLY, 1)
    if status:
        check(status, "allclose")
    add_scaled(spare[0], -1, spare[1])
    return spare


def _temporaries(shape: "Any") -> "Any":
    return allocate(shape), allocate(shape), allocate(shape), allocate((1,))


def _is_within(spare: "Any", rtol: float, atol: float) -> bool:
    """Whether the first of the temporaries is within the tolerances of zero, beside the second."""
    if rtol >= 0 and _largest(spare[0], spare[3]) <= atol:
        return True
    gap = _magnitudes(spare[0], spare[2])
    add_scaled(gap, -rtol, _magnitudes(spare[1], spare[2]))
    return _largest(maximum(gap, 0, gap), spare[3]) <= atol


def _magnitudes(a: Matrix, work: Matrix) -> Matrix:
    return maximum(a, multiply(a, -1, work), a)


def _largest(a: Matrix, out: Matrix) -> float:
    _norms(a, out, LARGEST, None)  # the arithmetic before it has refused all that it would
    return out[0]
