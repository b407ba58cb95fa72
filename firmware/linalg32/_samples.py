"""Calls that take one raw sample at a time. As with plans, Python runs only on a refusal."""

from ._backend import binding
from ._indexing import copy_strided
from ._matrix import NUMBER, Matrix, allocate, as_matrix, check, lazy
from ._status import ARGUMENT, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_project = binding.kernel("project")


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


def bind_add(
    kernel: "Any", name: str, size: int, names: "Any", operands: "Any", state: "Any"
) -> "Any":
    """An `add` of one sample, or of several as rows. A refusal leaves all of `state` as it was."""
    sample = allocate((size,))

    def convert(samples: "Any", *rest: "Any") -> None:
        samples = as_matrix(samples)
        if samples.shape[-1] != size:
            check(SHAPE, name, samples, (size,))
        count, fixed = len(samples.data) // size, rest[len(names) - 1 :]
        numbers = [_per_row(values, count, name) for values in rest[: len(names) - 1]]
        before = [part.copy() for part in state]
        try:
            for row in zip(range(0, count * size, size), *numbers):
                copy_strided(1, size, samples, row[0], 0, 1, sample, 0, 0, 1)
                status = kernel(sample, *(row[1:] + fixed))
                if status:
                    check_weighted(status, name)
        except BaseException:
            for part, old in zip(state, before):
                part.load(old)
            raise

    return kernel.bind(names, operands, convert, None, (sample,))


def bind_projection(
    name: str, argument: str, centre: Matrix, matrix: Matrix, centred: Matrix
) -> "Any":
    """(x, out=None) gives matrix @ (x - centre), for one sample or for several as rows."""
    fixed, shape = (centre, matrix, centred), matrix.shape[:1]

    def convert(x: "Any", out: "Any", *_: Matrix) -> Matrix:
        x = as_matrix(x)
        if x.shape[-1:] != centre.shape:
            check(SHAPE, name, x, centre)
        if len(x.shape) == 2:
            return lazy("_arithmetic").matmul(x - centre, matrix, out, False, True)
        result = allocate(shape) if out is None else out
        status = _project(x, result, centre, matrix, centred)
        if status:
            check(status, name, result, shape)
        return result

    buffers = (allocate(centre.shape),)
    return _project.bind((argument, "out"), (None, None) + fixed, convert, 1, buffers)
