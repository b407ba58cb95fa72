"""The choices of "map". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
NEGATIVE = 0
ABSOLUTE = 1
SIGN = 2
SQRT = 3
SQUARE = 4
FLOOR = 5
CEIL = 6
RINT = 7
NOT = 8
ISNAN = 9
ISINF = 10
ISFINITE = 11
