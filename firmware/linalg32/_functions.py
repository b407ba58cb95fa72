"""The Matrix type, and kernels bound as the functions that users call."""

from array import array as plain_array

from . import _hooks
from ._backend import backend, binding, kernel
from ._errors import error
from ._loading import lazy, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._kernels.binding.matrix import Matrix as Matrix

    Shape = tuple[int, ...]
else:
    Matrix = binding.Matrix


class Unknown:
    """A number that a recorded plan will have only when it runs."""


NUMBER: "Any" = (float, int, bool, Unknown)  # in MicroPython a bool is no int
# allocate(shape, entry_kind=REAL) is zeros with no Python frame.
allocate = binding.allocate
array, zeros = binding.array, binding.zeros
# as_matrix(values) is `values` itself if it is a Matrix, else a copy.
as_matrix = binding.as_matrix
_parsed: "dict[Any, Any]" = {}

# While the heap is locked no exception can be made, so the native core raises one of these.
if backend == "native":
    _statuses = range(len(lazy("_failures").FAILURES) + 1)
    binding.connect(_hooks, _hooks.Methods, tuple(map(error, _statuses)))
    unload("_failures")


def float32(value: "Any") -> float:
    """The nearest float32. It also serves as a `dtype`, so it lives where it is never reloaded."""
    return plain_array("f", (float(value),))[0]


def zeros_in_full(shape: "Any", dtype: "Any" = None) -> Matrix:
    """`shape` is n, (n,) or (m, n). Nearly every program needs this, and many no other maker."""
    return allocate(shape, 0 if dtype is None else lazy("_array.converting").entry_kind(dtype))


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
    found, names = _parsed.get(path) or (kernel(*path.split(".")), None)
    recipe = name, parameters, returns, entry_kind, fallback, buffers, expects, notes, defaults
    if hasattr(found, "bind_later"):
        return found.bind_later(recipe)
    names = names or found.names
    if expects:  # each new string is sought among all the interned ones
        _parsed[path] = found, names
    return found.bind(*settings(names, *recipe))


def settings(
    kernel_names: str,
    name: str,
    parameters: str,
    returns: str,
    entry_kind: int,
    fallback: "Any",
    buffers: "Any",
    expects: "Shape | None",
    notes: "dict[int, str] | None",
    defaults: "dict[str, Any]",
) -> "Any":
    """The arguments of `function` as a binding takes them, with operands by number."""
    names: Any
    slots: Any
    results: Any
    key = kernel_names, parameters, returns
    parsed = _parsed.get(key)
    if not parsed:  # plain loops, since a thread has no stack for a comprehension or a map
        operands, names, slots, results = kernel_names.split()[1:], (), (), ()
        for text in parameters.split():
            pair = text.split("=")
            names, slots = names + (pair[0],), slots + (operands.index(pair[-1]),)
        for text in returns.split():
            results += (operands.index(text),)
        parsed = operands, names, slots, results
        if expects and backend == "native":  # plans are made again and again, and splitting is slow
            _parsed[key] = parsed
    operands, names, slots, results = parsed
    about = name, names, slots, expects, notes
    values = []
    for text in operands:
        values.append(defaults.get(text))
    return about, names, slots, tuple(values), results, entry_kind, fallback, buffers
