"""Whether a matrix is symmetric but for rounding, with each pair judged on its own rows' scale."""

from math import ldexp, sqrt

from ..._statuses import NOT_FINITE, OK, UNSYMMETRIC
from ..lines import finite, largest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ASYMMETRY = ldexp(1, -13)  # of a pair's scale: above rounding, below any real difference


def symmetrize(a: "Any", out: "Any") -> int:
    n = a.shape[0]
    if not finite(a.data):
        return NOT_FINITE
    return OK if take_mean(a.data, n, None if out is None else out.data, 1.0) else UNSYMMETRIC


def take_mean(a: "Any", n: int, out: "Any", factor: float) -> bool:
    """False unless `a` is symmetric. `out`, unless None, gets `factor` times the halves' mean."""
    for i in range(n):
        for j in range(i + 1):
            lower, upper = a[i * n + j], a[j * n + i]
            gap = abs(upper - lower)
            if gap > _ASYMMETRY * abs(lower):
                if gap > _ASYMMETRY * _root_of_scale(a, n, i) * _root_of_scale(a, n, j):
                    return False
            if out:
                lower *= factor
                out[i * n + j] = out[j * n + i] = lower + 0.5 * (upper * factor - lower)
    return True


def _root_of_scale(a: "Any", n: int, i: int) -> float:
    """In a definite matrix the diagonal tells a row's scale. Where that is small by chance, the
    row's largest entry does, once the scale of the other row that it lies in is taken out."""
    j = max(range(n), key=lambda j: abs(a[i * n + j]))
    entry = abs(a[i * n + j])
    other = max(entry, largest(a, range(j * n, j * n + n)))
    return max(sqrt(abs(a[i * (n + 1)])), entry and entry / sqrt(other))
