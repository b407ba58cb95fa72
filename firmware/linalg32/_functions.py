"""The Matrix type, and kernels bound as the functions that users call."""

from . import _hooks
from ._backend import binding, kernel
from ._errors import error
from ._statuses import FAILURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._kernels.binding.matrix import Matrix as Matrix

    Shape = tuple[int, ...]
else:
    Matrix = binding.Matrix


class Unknown:
    """A number that a recorded plan will have only when it runs."""


NUMBER = (float, int, bool, Unknown)  # in MicroPython a bool is no int
# allocate(shape, entry_kind=REAL) is zeros with no Python frame.
allocate = binding.allocate

# While the heap is locked no exception can be made, so the native core raises one of these.
binding.connect(_hooks, _hooks.Methods, tuple(map(error, range(len(FAILURES) + 1))))


def as_matrix(values: "Any") -> Matrix:
    """`values` itself if it is a Matrix, else a copy."""
    return values if isinstance(values, Matrix) else binding.copy(values)


def function(
    name: str,
    path: str,
    parameters: str,
    returns: str = "out",
    entry_kind: int = 0,
    fallback: "Any" = None,
    buffers: "Any" = (),
    expects: "Shape | None" = None,
    notes: "dict[int, str] | None" = None,
    **defaults: "Any",
) -> "Any":
    """A function called `name` that runs the kernel "pack.kernel", on native with no Python frame.

    parameters: operands' names, with "other=operand" for one that users know by another name.
    returns: operands' names. Results that are not given are made, with entries of `entry_kind`.
    defaults: by operand; None for any that is left out.
    fallback: is called in its place with arguments that the function does not have, that are of the
        wrong kind or shape, or that leave the result UNDETERMINED.
    buffers: for the first parameters, a Matrix that takes raw samples without allocating.
    expects, notes: for messages: the shape that the arguments go with, and words by status.
    """
    found = kernel(*path.split("."))
    operands = found.names.split()[1:]
    pairs = [text.split("=") for text in parameters.split()]
    names = tuple([pair[0] for pair in pairs])
    slots = tuple([operands.index(pair[-1]) for pair in pairs])
    results = tuple(map(operands.index, returns.split()))
    about = name, names, slots, expects, notes
    values = tuple(map(defaults.get, operands))
    return found.bind(about, names, slots, values, results, entry_kind, fallback, buffers)
