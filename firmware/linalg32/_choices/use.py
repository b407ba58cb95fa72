"""The choices of "use". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
READS = 0
WRITES = 1
ONE_NUMBER = 2
SAME_OBJECT = 3
