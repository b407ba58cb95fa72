"""The choices of "state". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
READY = 0
SWEEPS = 1
RANK = 2
CONVERGED = 3
OFF = 4
SWEEP_LIMIT = 5
CALLS = 6
