"""The words of the manifest's shapes; native/loops/shapes.h is the twin.

`op` holds each operand's shape, or its value if it is an integer. None stands for a size that a
shape lacks.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TO_MAKE, LEFT_OUT = "to make", "left out"  # in place of a shape


class Misfit(Exception):
    """Its argument is the number of the operand whose shape is wrong."""


def require(op: "Any", index: int, least: int, most: int) -> None:
    if not least <= len(op[index]) <= most:
        raise Misfit(index)


def fit(op: "Any", index: int, first: "Any", second: "Any") -> None:
    """An operand has these sizes, or is made with them. One entry will do for no dimensions."""
    shape = tuple([size for size in (first, second) if size is not None])
    if op[index] is TO_MAKE:
        op[index] = shape
    elif op[index] is not LEFT_OUT and op[index] != (shape or (1,)):
        raise Misfit(index)


def broadcast(op: "Any", count: int) -> None:
    """The first operands broadcast, as in numpy, to the last of them."""
    rows = columns = 1
    dimensions, last = 0, count - 1
    for index in range(last):
        own_rows, own_columns = ((1, 1) + op[index])[-2:]
        rows = own_rows if rows == 1 else rows
        columns = own_columns if columns == 1 else columns
        if own_rows not in (1, rows) or own_columns not in (1, columns):
            raise Misfit(index)
        dimensions = max(dimensions, len(op[index]))
    if op[last] is TO_MAKE:
        op[last] = (rows, columns)[2 - dimensions :]
    own_rows, own_columns = ((1, 1) + op[last])[-2:]
    if rows not in (1, own_rows) or columns not in (1, own_columns):
        raise Misfit(last)


def integer_of(value: "Any") -> "Any":
    return value


def first_size(shape: "Any") -> "Any":
    return shape[0]


def second_size(shape: "Any") -> "Any":
    return shape[1] if len(shape) == 2 else None


def leading_size(shape: "Any") -> "Any":
    return shape[0] if len(shape) == 2 else None


def trailing_size(shape: "Any") -> "Any":
    return shape[-1] if shape else None


def left_out(op: "Any", index: int) -> int:
    return int(op[index] is LEFT_OUT)


def size(given: "Any", otherwise: "Any") -> "Any":
    return otherwise if given is None else given


def either(flag: "Any", if_set: int, otherwise: int) -> int:
    return if_set if flag else otherwise


def exceeds(a: int, b: int) -> int:
    return int(a > b)


def triangle(n: int) -> int:
    return n * (n + 1) // 2


def outer_size(p: "Any", q: "Any", flip: "Any") -> "Any":
    """What the left side of a product gives to its shape."""
    return q if p is not None and flip else p


def inner_size(r: "Any", s: "Any", flip: "Any") -> "Any":
    """What the right side gives."""
    return r if s is not None and flip else s


def axis_of(axis: "Any", rows: "Any") -> "Any":
    """0 or 1, or None for all entries; `rows` is None for a vector."""
    return None if axis is None or rows is None else axis & 1


def reduced(given: "Any", axis: "Any", own: int, keepdims: "Any") -> "Any":
    """What a reduction along `axis` leaves of the size of axis `own`."""
    return given if given is None or axis == 1 - own else 1 if keepdims else None
