"""Products that are short, or that have a side with many known zeros."""

from .._backend import kernel
from .operands import SMALL, Operands, turned
from .small import finite, registers
from .tape import NOTHING, ZERO, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_TERMS = 40  # multiply-adds, beyond which the kernel is quicker
_NARROWEST = 8  # the columns that sparse_product takes at a time
_sparse_product = kernel("replay", "sparse_product")


def matmul(
    operands: Operands, a: "Any", b: "Any", out: "Any", turns_a: "Any", turns_b: "Any"
) -> bool:
    """As the functions of small.py."""
    # Whether each side is read column by column, to give lines that are multiplied with each other.
    sides = (a, bool(turns_a) and len(a[1]) == 2), (b, not turns_b or len(b[1]) == 1)
    inner, its_inner = [x[1][0 if is_turned else -1] for x, is_turned in sides]
    if inner != its_inner:
        return False
    left, right = [_nonzeros(operands, x, is_turned, inner) for x, is_turned in sides]
    count = sum([(p or 1) * (q or 1) for p, q in zip(left, right)])
    if a[0] is b[0] is None and count < 2 * _MOST_TERMS and sorted(a[2]) == sorted(b[2]):
        count = count * 2 // 3  # J.T @ J has most sums twice
    if count <= _MOST_TERMS and size_of(out[1]) <= SMALL:
        lines = [finite(operands, x) for x, _ in sides]
        lines = [turned(own, x[1]) if turns else own for own, (x, turns) in zip(lines, sides)]
        operands.write(out, _sums(operands, lines[0], lines[1], inner, registers(operands, out)))
        return True
    if turns_a or turns_b or len(out[1]) != 2:
        return False
    for is_right, side, other, counts in (0, a, b, left), (1, b, a, right):
        if 3 * sum(counts) <= size_of(side[1]) and out[1][1 - is_right] >= _NARROWEST:
            numbers = turned(side[2], side[1]) if is_right else side[2]
            listed = _listed(operands, numbers, counts)
            terms = None, (len(listed),), listed, None
            operands.call(_sparse_product, (terms, other, out, is_right))
            return True
    return False


def _nonzeros(operands: Operands, side: "Any", is_turned: bool, inner: int) -> "list[int]":
    """For each position in a line, how many lines may have other than zero there."""
    lines = size_of(side[1]) // inner
    counts = [lines] * inner
    for i, x in enumerate(side[2] if side[0] is None else ()):
        counts[i // lines if is_turned else i % inner] -= operands.number(x) in (ZERO, NOTHING)
    return counts


def _sums(operands: Operands, left: "Any", right: "Any", inner: int, places: range) -> "list[int]":
    results, known = [], {}  # type: list[int], dict[Any, int]
    for i in range(0, len(left), inner):
        for j in range(0, len(right), inner):
            row, column = tuple(left[i : i + inner]), tuple(right[j : j + inner])
            total = known.get((column, row))
            if total is None:
                total = ZERO
                for x, y in zip(row, column):
                    total = operands.program.multiply_add(places[len(results)], x, y, total)
            known[row, column] = total
            results.append(total)
    return results


def _listed(operands: Operands, numbers: "Any", counts: "list[int]") -> "list[int]":
    """The terms of sparse_product: the entries that may not be zero.

    An empty column keeps one zero, so that NaN on the other side still reaches the result.
    """
    listed, constant = [], operands.program.tape.constant
    for start in range(0, len(numbers), len(counts)):
        row: list[int] = []
        for j, count in enumerate(counts):
            if operands.number(numbers[start + j]) not in (ZERO, NOTHING) or not (start or count):
                row += constant(j), numbers[start + j]
        listed += [constant(len(row) // 2)] + row
    return listed
