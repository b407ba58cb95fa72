"""Turn a kernel's status into an exception."""

from ._backend import binding
from ._status import (
    ARGUMENT,
    CHANGED,
    EMPTY,
    INDEFINITE,
    NOT_CONVERGED,
    NOT_FINITE,
    NOT_READY,
    OPERAND,
    OVERLAP,
    RANGE,
    SHAPE,
    SINGULAR,
    UNDETERMINED,
    UNSYMMETRIC,
    UPPER_TRIANGLE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LinAlgError(ValueError):
    """The input is well formed, but float32 has no answer for it."""


_FAILURES = {
    OPERAND: (TypeError, "an argument is of the wrong kind; out must be a Matrix"),
    SHAPE: (ValueError, "the shapes do not match"),
    NOT_FINITE: (ValueError, "the input holds NaN or infinity"),
    OVERLAP: (ValueError, "the output overlaps an input"),
    RANGE: (LinAlgError, "the result is past float32's range"),
    SINGULAR: (LinAlgError, "the matrix is singular to working precision"),
    INDEFINITE: (LinAlgError, "the matrix is not positive definite"),
    UNSYMMETRIC: (ValueError, "the matrix is not symmetric"),
    NOT_CONVERGED: (LinAlgError, "did not converge within max_sweeps"),
    NOT_READY: (ValueError, "there are no factors: run the plan first"),
    EMPTY: (ValueError, "the matrix is empty"),
    ARGUMENT: (ValueError, "a count or an index is out of range"),
    CHANGED: (ValueError, "a matrix's array was resized, or the plan is already running"),
    UNDETERMINED: (LinAlgError, "the input does not determine the result"),
    UPPER_TRIANGLE: (ValueError, "the matrix has only its upper triangle; give its transpose"),
}
# While the heap is locked no exception can be made, so the native module raises one of these.
binding.keep_errors(
    (None,) + tuple(_FAILURES[i + 1][0](_FAILURES[i + 1][1]) for i in range(len(_FAILURES)))
)


def error(status: int, name: str, shown: "Any") -> Exception:
    """`shown` holds the matrices or shapes to name when they do not fit together."""
    if status == SHAPE:
        shapes = [getattr(x, "shape", x) for x in shown]
        names = " and ".join(str(shape) for shape in shapes if isinstance(shape, tuple))
        return ValueError("%s: shapes %s do not match" % (name, names))
    kind, message = _FAILURES[status]
    return kind("%s: %s" % (name, message))
