"""Polynomials as vectors of coefficients, the highest power first."""

import linalg32 as la

from .._functions import Matrix, function
from .._loading import lazy
from ._operands import vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORST_LOSS = 1e-3  # of the largest y, between a fit and its coefficients in powers of x


def vander(x: "Any", N: "int | None" = None, increasing: bool = False) -> Matrix:
    """A column for each of the first N powers of x, the highest first."""
    x = vector(x, "vander", "x")
    result = la.ones((len(x), len(x) if N is None else N))
    powers = result if increasing else result[:, ::-1]
    powers[:, 1:] = x[:, None]
    la.cumprod(powers, 1, powers)
    return result


polyval = function("polyval", "signals.polyval", "p x")


def polyfit(x: "Any", y: "Any", deg: int, *, w: "Any" = None) -> Matrix:
    """The least-squares coefficients, the highest power first. `w` weighs each residual."""
    x = vector(x, "polyfit", "x")
    y = vector(y, "polyfit", "y", len(x))
    if deg < 0:
        raise ValueError("polyfit: deg is at least 0")
    # Powers of raw x are too nearly dependent for float32, so the fit is made on -1 to 1.
    centre, half = la.max(x) / 2 + la.min(x) / 2, la.max(x) / 2 - la.min(x) / 2 or 1
    t, size = (x - centre) / half, la.max(abs(y))
    terms = vander(t, deg + 1)
    if w is not None:
        w = vector(w, "polyfit", "w", len(x))
        terms, y = terms * w[:, None], y * w
    mapped, _, rank, _ = la.lstsq(terms, y)
    if rank <= deg:
        raise la.LinAlgError("polyfit: x does not determine a polynomial of degree %d" % deg)
    mapped += la.lstsq(terms, y - terms @ mapped)[0]  # the small high terms gain a digit
    result = mapped[:1].copy()
    for coefficient in mapped[1:]:
        result = lazy("numpy._signals").convolve(result, (1 / half, -centre / half))
        result[-1] += coefficient
    if la.max(abs(polyval(result, x) - polyval(mapped, t))) > _WORST_LOSS * size:
        raise la.LinAlgError(
            "polyfit: float32 cannot hold these coefficients well enough; "
            "subtract x's mean, or use linalg32.fit.polyfit"
        )
    return result


def polyder(p: "Any", m: int = 1) -> Matrix:
    """The m-th derivative."""
    result = vector(p, "polyder", "p").copy()
    if m < 0:
        raise ValueError("polyder: m is at least 0")
    for _ in range(m):
        result = result[:-1] * la.arange(len(result) - 1, 0, -1)
    return result


def polyint(p: "Any", *, k: float = 0) -> Matrix:
    """The integral that is k at 0."""
    p = vector(p, "polyint", "p")
    return la.concatenate((p / la.arange(len(p), 0, -1), [k]))
