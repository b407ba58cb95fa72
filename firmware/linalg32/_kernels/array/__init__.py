"""The Python twins of the pack 'array'. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
from ..binding import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _copy(op: "Any") -> None:
    """out = a, whatever the values are."""
    shapes.broadcast(op, 2)


def _transpose(op: "Any") -> None:
    """out = the transpose of a, whatever the values are."""
    shapes.require(op, 0, 1, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    shapes.fit(op, 1, n, m)


def _copy_block(op: "Any") -> None:
    """Copies source into out, with its corner there. A vector goes into a matrix as a row, and into a vector from index row + col."""
    shapes.require(op, 0, 1, 2)
    m = shapes.leading_size(op[0])
    n = shapes.trailing_size(op[0])
    shapes.require(op, 1, 1, 2)
    p = shapes.leading_size(op[1])
    q = shapes.trailing_size(op[1])


def _combine(op: "Any") -> None:
    """out = a (operation) b. Comparisons take infinity. A refusal changes no input."""
    shapes.broadcast(op, 3)


def _add_scaled(op: "Any") -> None:
    """y += alpha x. A refusal changes nothing."""
    shapes.broadcast(op, 2)


def _map(op: "Any") -> None:
    """out = operation(a). A refusal changes no input."""
    shapes.broadcast(op, 2)


def _select(op: "Any") -> None:
    """out = a where the condition is not zero, and b elsewhere, whatever the values are."""
    shapes.broadcast(op, 4)


def _matmul(op: "Any") -> None:
    """out = a b, with either side transposed first. As in numpy, a vector is a row on the left and a column on the right."""
    shapes.require(op, 0, 1, 2)
    p = shapes.leading_size(op[0])
    q = shapes.trailing_size(op[0])
    shapes.require(op, 1, 1, 2)
    r = shapes.first_size(op[1])
    s = shapes.second_size(op[1])
    transpose_a = shapes.integer_of(op[3])
    transpose_b = shapes.integer_of(op[4])
    shapes.fit(op, 2, shapes.outer_size(p, q, transpose_a), shapes.inner_size(r, s, transpose_b))


def _cross(op: "Any") -> None:
    """out = a x b; exactly zero for parallel vectors."""
    shapes.fit(op, 0, 3, None)
    shapes.fit(op, 1, 3, None)
    shapes.fit(op, 2, 3, None)


def _trace(op: "Any") -> None:
    """out = the sum of the main diagonal."""
    shapes.require(op, 0, 2, 2)
    m = shapes.first_size(op[0])
    n = shapes.second_size(op[0])
    shapes.fit(op, 1, None, None)


def _eye(op: "Any") -> None:
    """out = ones on the k-th diagonal above the main one, and zeros elsewhere."""
    n = shapes.integer_of(op[0])
    m = shapes.integer_of(op[1])
    shapes.fit(op, 3, shapes.size(n, -1), shapes.size(m, n))


# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.
KERNELS = {
    'copy': ('_kernels.lines _kernels.steps.broadcasting _kernels.array.copying', 'copy a out', b'\x01G', True, _copy),
    'transpose': ('_kernels.lines _kernels.steps.broadcasting _kernels.array.copying', 'transpose a out', b'\x01\x03', True, _transpose),
    'copy_block': ('_kernels.lines _kernels.steps.broadcasting _kernels.array.copying', 'copy_block source out row col', b'\x01\x03\x00\x00', False, _copy_block),
    'combine': ('_choices.combine _kernels.lines _kernels.steps.broadcasting _kernels.array.entrywise', 'combine a b out operation', b'\x01\x01G\x00', True, _combine),
    'add_scaled': ('_choices.combine _kernels.lines _kernels.steps.broadcasting _kernels.array.entrywise', 'add_scaled x y alpha', b'\x01C\x02', True, _add_scaled),
    'map': ('_choices.map _kernels.lines _kernels.steps.broadcasting _kernels.array.mapping', 'map a out operation', b'\x01G\x00', True, _map),
    'select': ('_kernels.lines _kernels.steps.broadcasting _kernels.array.copying', 'select condition a b out', b'\x01\x01\x01G', True, _select),
    'matmul': ('_kernels.lines _kernels.steps.running _kernels.array.products', 'matmul a b out transpose_a transpose_b', b'\x01\x01\x07\x00\x00', False, _matmul),
    'cross': ('_kernels.lines _kernels.steps.running _kernels.array.products', 'cross a b out', b'\x01\x01\x07', False, _cross),
    'trace': ('_kernels.lines _kernels.steps.running _kernels.array.products', 'trace a out', b'\x01\x07', False, _trace),
    'eye': ('_kernels.lines _kernels.steps.broadcasting _kernels.array.copying', 'eye n m k out', b'\x00\x00\x00\x17', True, _eye),
}
