"""What a kernel returns, and the limits. `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
OK = 0
OPERAND = 1
SHAPE = 2
NOT_FINITE = 3
OVERLAP = 4
RANGE = 5
SINGULAR = 6
INDEFINITE = 7
UNSYMMETRIC = 8
NOT_CONVERGED = 9
NOT_READY = 10
EMPTY = 11
ARGUMENT = 12
CHANGED = 13
UNDETERMINED = 14
UPPER_TRIANGLE = 15
UNDEFINED = 16
OUT_OF_BOUNDS = 17
ZERO_DIVISOR = 18
MAX_ENTRIES = 2097152
MAX_SWEEPS = 60
MAX_ARENA = 16384
INTERFACE = 244678277  # a native module with another number is stale
