"""The choices of "ready". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
NO_FACTORS = 0
FACTORED = 1
FACTORED_WITH_CARE = 2
RANK_CHECKED = 3
