"""Calls that take one raw sample at a time. As with plans, Python runs only on a refusal."""

import linalg32 as la

from ._backend import binding
from ._functions import NUMBER, Matrix, allocate, as_matrix, function
from ._loading import lazy
from ._statuses import ARGUMENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TAME = 1e12  # no kernel finds a value under this out of range


def snapshots(*owners: Matrix) -> "list[Matrix]":
    """Copies that are all of one moment, whatever callbacks do.

    MicroPython runs callbacks only where Python code branches, and `map` takes no branch.
    """
    arrays = list(map(lambda data: data[:], [a.data for a in owners]))
    return [binding.wrap(data, a.shape) for data, a in zip(arrays, owners)]


def mismatch(name: str, *shapes: "Any") -> Exception:
    """The error for shapes that do not go together."""
    return lazy("_explaining").mismatch(name, *shapes)


def _rows(samples: "Any", size: int, name: str) -> Matrix:
    samples = as_matrix(samples)
    if samples.shape[-1] != size:
        raise mismatch(name, samples.shape, (size,))
    return samples if samples.ndim == 2 else samples[None]


def _per_row(values: "Any", count: int, name: str) -> Matrix:
    """A number for each of `count` rows, from one number or a vector."""
    if not isinstance(values, Matrix) and hasattr(values, "tolist"):
        values = values.tolist()
    values = la.full(count, values) if isinstance(values, NUMBER) else as_matrix(values)
    if values.shape != (count,):
        raise mismatch(name, values.shape, (count,))
    return values


def bind_add(
    name: str, path: str, parameters: str, size: int, state: "dict[str, Matrix]", **others: "Any"
) -> "Any":
    """An `add` of one sample, or of several as rows. A refusal leaves all of `state` as it was.

    The first parameter is the sample, and any others are numbers. `others` are default operands.
    """

    def bind(own: "Any", fallback: "Any" = None, buffers: "Any" = ()) -> "Any":
        operands: Any = dict(others, **own)
        notes = {ARGUMENT: "a weight is negative"} if "weight" in others else None
        return function(name, path, parameters, "", 0, fallback, buffers, None, notes, **operands)

    def add_rows(*args: "Any", **keywords: "Any") -> None:
        names = parameters.split()
        given = list(args) + [keywords.pop(key, others.get(key)) for key in names[len(args) :]]
        if keywords or len(given) > len(names):
            raise TypeError("%s takes %s" % (name, ", ".join(names)))
        rows = _rows(given[0], size, name)
        columns = [rows] + [_per_row(values, len(rows), name) for values in given[1:]]
        if len(rows) > 1 and _may_be_refused(columns, "weight" in others, name):
            # Rehearse on copies. Undoing rows afterwards would undo those of a callback too.
            _add_each(bind(dict(zip(state, snapshots(*state.values())))), columns)
        _add_each(add, columns)

    add = bind(state, add_rows, (allocate(size),))
    return add


def _add_each(add: "Any", columns: "list[Matrix]") -> None:
    for arguments in zip(*columns):
        add(*arguments)


def _may_be_refused(columns: "list[Matrix]", last_is_weight: bool, name: str) -> bool:
    largest = lazy("_dense.scaling").largest
    is_wild = max([largest(values, name) for values in columns]) >= _TAME
    return is_wild or (last_is_weight and la.min(columns[-1]) < 0)


def bind_projection(name: str, argument: str, centre: Matrix, matrix: Matrix) -> "Any":
    """(x, out=None) gives matrix @ (x - centre), for one sample or for several as rows."""

    def project_rows(x: "Any" = None, out: "Any" = None, **keywords: "Any") -> Matrix:
        x = as_matrix(keywords.pop(argument, x))
        if keywords or not (out is None or isinstance(out, Matrix)):
            raise TypeError("%s takes %s, and a Matrix as out" % (name, argument))
        rows = _rows(x, len(centre), name)
        if x.ndim == 1:  # the kernel takes one sample, so only `out` can be at fault
            raise mismatch(name, getattr(out, "shape", ()), (len(matrix),))
        own_centre, own_matrix = snapshots(centre, matrix)
        return la.matmul(rows - own_centre, own_matrix.T, out)

    size = len(centre)
    own: Any = {"centre": centre, "matrix": matrix, "work": allocate(size)}
    own.update(fallback=project_rows, buffers=(allocate(size),))
    return function(name, "streams.project", argument + "=x out", **own)
