"""Calls that take one raw sample at a time. As with plans, Python runs only on a refusal."""

from ._backend import binding
from ._indexing import copy_strided
from ._matrix import NUMBER, Matrix, allocate, as_matrix, check, lazy
from ._status import ARGUMENT, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_project = binding.kernel("project")
_norms = binding.kernel("norms")
_TAME = 1e12  # no kernel finds a value under this out of range


def snapshot(a: Matrix) -> Matrix:
    """A copy of `a` as it is now, whatever callbacks do to it.

    MicroPython runs callbacks only where the code branches. So a fallback that was handed a shared
    buffer takes this first, before any `if` or loop.
    """
    return binding.wrap(a.data[:], a.shape)


def check_weighted(status: int, name: str, *shown: "Any") -> None:
    if status == ARGUMENT:
        raise ValueError(name + ": a weight is negative")
    check(status, name, *shown)


def _per_row(values: "Any", count: int, name: str) -> "Any":
    """A number for each of `count` rows, from one number or a vector."""
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, NUMBER):
        return (values,) * count
    values = as_matrix(values)
    if values.shape != (count,):
        check(SHAPE, name, values, (count,))
    return values.data


def _is_tame(values: Matrix) -> bool:
    peak = allocate((1,))
    return not _norms(values, peak, 0, None) and peak.data[0] < _TAME


def bind_add(
    kernel: "Any", name: str, size: int, names: "Any", operands: "Any", state: "Any"
) -> "Any":
    """An `add` of one sample, or of several as rows. A refusal leaves all of `state` as it was."""
    buffer = allocate((size,))

    def add_each(samples: Matrix, numbers: "Any", fixed: "Any") -> None:
        sample = allocate((size,))
        for row in zip(range(0, len(samples.data), size), *numbers):
            copy_strided(1, size, samples, row[0], 0, 1, sample, 0, 0, 1)
            status = kernel(sample, *(row[1:] + fixed))
            if status:
                check_weighted(status, name)

    def convert(samples: "Any", *rest: "Any") -> None:
        kept = snapshot(buffer)
        samples = kept if samples is buffer else as_matrix(samples)
        if samples.shape[-1] != size:
            check(SHAPE, name, samples, (size,))
        count, fixed = len(samples.data) // size, rest[len(names) - 1 :]
        numbers = [_per_row(values, count, name) for values in rest[: len(names) - 1]]
        if count > 1 and (
            not all(_is_tame(as_matrix(values)) for values in [samples] + numbers)
            or (names[-1] == "weight" and min(numbers[-1]) < 0)
        ):
            # Rehearse on copies. Undoing rows afterwards would undo those of a callback too.
            copies = [snapshot(x) if any(x is part for part in state) else x for x in fixed]
            add_each(samples, numbers, tuple(copies))
        add_each(samples, numbers, fixed)

    return kernel.bind(names, operands, convert, None, (buffer,))


def bind_projection(name: str, argument: str, centre: Matrix, matrix: Matrix) -> "Any":
    """(x, out=None) gives matrix @ (x - centre), for one sample or for several as rows."""
    buffer, shape = allocate(centre.shape), matrix.shape[:1]

    def convert(x: "Any", out: "Any", *_: Matrix) -> Matrix:
        kept = snapshot(buffer)
        x = kept if x is buffer else as_matrix(x)
        if x.shape[-1:] != centre.shape:
            check(SHAPE, name, x, centre)
        if len(x.shape) == 2:
            own_centre, own_matrix = snapshot(centre), snapshot(matrix)
            return lazy("_arithmetic").matmul(x - own_centre, own_matrix, out, False, True)
        result = allocate(shape) if out is None else out
        status = _project(x, result, centre, matrix, allocate(centre.shape))
        if status:
            check(status, name, result, shape)
        return result

    operands = (None, None, centre, matrix, allocate(centre.shape))
    return _project.bind((argument, "out"), operands, convert, 1, (buffer,))
