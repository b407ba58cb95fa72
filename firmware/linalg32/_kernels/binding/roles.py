"""What a kernel does with an operand. `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
MATRIX = 1
WRITTEN = 2
MADE = 4
SCRATCH = 8
DENSE = 16
OPTIONAL = 32
IN_PLACE = 64
WHOLE = 128
INTEGER = 0
NUMBER = 2
STATE = 4
