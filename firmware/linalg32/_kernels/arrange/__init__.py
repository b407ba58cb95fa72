"""The Python twins of the pack 'arrange'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _sequence(op: "Any") -> None:
    """out[i] = start + i step."""
    count = shapes.integer_of(op[2])
    shapes.fit(op, 3, shapes.size(count, -1), None)


def _take(op: "Any") -> None:
    """out = a[rows, columns], entry by entry. A negative index counts from the end."""
    shapes.broadcast(op, 3)
    shapes.require(op, 3, 1, 2)
    m = shapes.first_size(op[3])
    n = shapes.second_size(op[3])


def _put(op: "Any") -> None:
    """a[rows, columns] = values, which has the whole shape. A refusal changes nothing."""
    shapes.broadcast(op, 3)
    shapes.require(op, 3, 1, 2)
    m = shapes.first_size(op[3])
    n = shapes.second_size(op[3])


def _find(op: "Any") -> None:
    """rows, columns = where the first `count` entries of a that are not zero are, row by row."""
    shapes.require(op, 0, 1, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    count = shapes.integer_of(op[1])
    shapes.fit(op, 2, shapes.size(count, -1), None)
    shapes.fit(op, 3, shapes.size(count, -1), None)


def _sort(op: "Any") -> None:
    """Sorts each column of a upward, and fills `order` with the rows that its entries came from. Equal entries keep their order."""
    shapes.require(op, 0, 1, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    shapes.fit(op, 1, m, n)


def _scan(op: "Any") -> None:
    """Each entry becomes the SUM or the PROD of its column down to it."""
    shapes.require(op, 0, 1, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'sequence': ('_choices.reduce _kernels.lines _kernels.steps.running _kernels.arrange.series', 'sequence start step count out', b'\x02\x02\x00\x17', True, _sequence),
    'take': ('_kernels.lines _kernels.steps.broadcasting _kernels.arrange.gathering', 'take rows columns out a', b'\x01\x01\x07\x01', True, _take),
    'put': ('_kernels.lines _kernels.steps.broadcasting _kernels.arrange.gathering', 'put rows columns values a', b'\x01\x01\x01\x03', True, _put),
    'find': ('_kernels.lines _kernels.steps.broadcasting _kernels.arrange.gathering', 'find a count rows columns', b'\x01\x00\x17\x17', True, _find),
    'sort': ('_choices.reduce _kernels.lines _kernels.steps.running _kernels.arrange.series', 'sort a order', b'\x03#', True, _sort),
    'scan': ('_choices.reduce _kernels.lines _kernels.steps.running _kernels.arrange.series', 'scan a operation', b'\x03\x00', True, _scan),
}
