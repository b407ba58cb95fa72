"""Sums and products whose errors do not pile up."""

from math import frexp, ldexp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def sums(terms: "Any") -> "Iterator[float]":
    """Running sums that keep their own rounding, so that it does not pile up (Kahan 1965)."""
    total = lost = 0.0
    for term in terms:
        term += lost
        before, total = total, total + term
        lost = term - (total - before)
        yield total


def careful_sum(terms: "Any") -> float:
    total = 0.0
    for total in sums(terms):  # noqa: B007
        pass
    return total


def products(factors: "Any") -> "Iterator[float]":
    """Running products. Powers of two are summed apart, so an overflow spoils no later one."""
    fraction, exponent = 1.0, 0
    for factor in factors:
        factor, power = frexp(factor)
        fraction, carry = frexp(fraction * factor)
        exponent += power + carry
        yield times_power(fraction, exponent)


def times_power(fraction: float, exponent: int) -> float:
    """ldexp, which gives infinity or zero past float32's range where Python would raise."""
    half = max(-125, min(125, exponent // 2))
    return fraction * ldexp(1, half) * ldexp(1, max(-125, min(125, exponent - half)))
