"""The choices of "entry_kind". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
REAL = 0
MASK = 1
INDEX = 2
