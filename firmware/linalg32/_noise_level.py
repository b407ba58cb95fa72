"""Where rounding noise ends. Every judgement of rank or singularity measures against this."""

from math import ldexp, sqrt

EPS, TINY = ldexp(1, -23), ldexp(1, -126)


def noise_level(n: int) -> float:
    """What rounding the entries, and then factoring n columns, leaves in a column of length 1."""
    return EPS * (1.25 + 0.5 * sqrt(n))
