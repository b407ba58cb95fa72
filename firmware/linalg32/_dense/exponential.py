"""The exponential of a matrix, and its whole powers."""

from math import frexp, ldexp

import linalg32 as la

from .._choices.entry_kind import MASK
from .._errors import error
from .._functions import Matrix, allocate, as_matrix
from .._loading import lazy
from .._statuses import RANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TAYLOR_DEGREE = 8  # at a norm of 1/2, the next term is under rounding
_SAFE_SQUARINGS = 10  # each can double the error
_LARGEST_DOUBT = 1e-3  # as a share of the result's largest entry


def _square_copy(a: "Any", name: str) -> Matrix:
    a = lazy("_dense.plan").two_dimensional(a, name, True)
    lazy("_dense.scaling").largest(a, name)  # which refuses NaN and an empty matrix
    return allocate(a.shape).load(a)


def expm(a: "Any") -> Matrix:
    """The matrix exponential, I + a + a @ a / 2 + ..."""
    a = _square_copy(a, "expm")
    scaling = lazy("_dense.scaling")
    near_one = a.copy()
    exponent = scaling.scale_down(near_one, "expm")
    squarings = max(0, exponent + frexp(la.norm(near_one, 1))[1] + 1)
    try:
        result = _exponential(a, squarings)
        if squarings <= _SAFE_SQUARINGS:
            return result
        # A second way, which rounds otherwise, shows whether the digits mean anything.
        third = _exponential(a / 3, squarings - 1)
        doubt = scaling.largest(third @ third @ third - result, "expm")
    except la.LinAlgError:
        raise error(RANGE, "expm")
    if doubt > _LARGEST_DOUBT * scaling.largest(result, "expm") + 1e-37:
        raise la.LinAlgError("expm: the matrix is so large that rounding decides the result")
    return result


def _exponential(a: Matrix, squarings: int) -> Matrix:
    """Taylor's series for a / 2**squarings, squared that often.

    The result is held as diag(ones) + rest. Adding 1 early would round a slow mode away, and taking
    it off late would do the same to one that has died down; so each 1 moves over when that starts.
    """
    half = squarings // 2
    a = a * ldexp(1, -half) * ldexp(1, half - squarings)
    rest = a / _TAYLOR_DEGREE
    for k in range(_TAYLOR_DEGREE - 1, 0, -1):
        rest = (a + a @ rest) / k
    ones = la.ones(len(a))
    for _ in range(squarings):
        diagonal = la.diagonal(rest)
        moving = ones * (diagonal < -0.5)
        ones -= moving
        diagonal += moving
        rest = rest @ rest + rest * (ones + ones[:, None])
    return rest + la.diag(ones)


def matrix_power(a: "Any", n: int) -> Matrix:
    """a @ a @ ... with n factors. For a negative n they are inverses, and 0 gives the identity."""
    if not isinstance(n, int):
        raise TypeError("matrix_power: n is an integer, not %r" % (n,))
    a = as_matrix(a)
    if a._entry_kind == MASK:  # numpy's products of masks are logic
        raise TypeError("matrix_power: a is a mask: use .astype(float)")
    a = _square_copy(a, "matrix_power")
    if n < 0:
        a, n = la.inv(a), -n
    result = a if n else la.eye(len(a))
    digits = []  # of n in binary, from the last up to its leading 1
    while n > 1:
        digits.append(n & 1)
        n >>= 1
    try:
        while digits:
            result = result @ result
            if digits.pop():
                result = result @ a
    except la.LinAlgError:
        raise error(RANGE, "matrix_power")
    return result
