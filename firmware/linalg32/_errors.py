"""Turn a kernel's status into an exception. It loads only when something has failed."""

from . import _status
from ._matrix import Matrix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LinAlgError(ValueError):
    """The input is well formed, but float32 has no answer for it."""


_FAILURES = {
    _status.OPERAND: (TypeError, "an argument is of the wrong kind; out must be a Matrix"),
    _status.NOT_FINITE: (ValueError, "the input holds NaN or infinity"),
    _status.OVERLAP: (ValueError, "the output overlaps an input"),
    _status.RANGE: (LinAlgError, "the result is past float32's range"),
    _status.SINGULAR: (LinAlgError, "the matrix is singular to working precision"),
    _status.INDEFINITE: (LinAlgError, "the matrix is not positive definite"),
    _status.UNSYMMETRIC: (ValueError, "the matrix is not symmetric"),
    _status.NOT_CONVERGED: (LinAlgError, "did not converge within max_sweeps"),
    _status.NOT_READY: (ValueError, "there are no factors: run the plan first"),
    _status.EMPTY: (ValueError, "the matrix is empty"),
    _status.ARGUMENT: (ValueError, "a count or an index is out of range"),
    _status.CHANGED: (ValueError, "a matrix's array was resized, or the plan is already running"),
    _status.UNDETERMINED: (LinAlgError, "the input does not determine the result"),
}


def error(status: int, name: str, shown: "Any") -> Exception:
    """`shown` holds the matrices or shapes to name when they do not fit together."""
    if status == _status.SHAPE:
        shapes = [x.shape if isinstance(x, Matrix) else x for x in shown]
        names = " and ".join(str(shape) for shape in shapes if isinstance(shape, tuple))
        return ValueError("%s: shapes %s do not match" % (name, names))
    kind, message = _FAILURES[status]
    return kind("%s: %s" % (name, message))
