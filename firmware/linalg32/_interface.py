"""A native core with another number is stale. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
INTERFACE = 116012185
