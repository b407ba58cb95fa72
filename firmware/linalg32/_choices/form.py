"""The choices of "form". `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
MULTIPLY_ADDS = 0
MOVES = 1
QUOTIENTS = 2
ROOTS = 3
