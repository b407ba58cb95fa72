"""The choices of "form". `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
MULTIPLY_ADDS = 0
MOVES = 1
STORES = 2
QUOTIENTS = 3
ROOTS = 4
