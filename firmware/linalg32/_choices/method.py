"""The choices of "method". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
JACOBI = 0
QR = 1
AUTO = 2
