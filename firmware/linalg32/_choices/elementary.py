"""The choices of "elementary". `make native` writes this from firmware/kernels.toml."""

# fmt: off
# ruff: noqa
EXP = 0
LOG = 1
LOG2 = 2
LOG10 = 3
SIN = 4
COS = 5
TAN = 6
TANH = 7
ARCSIN = 8
ARCCOS = 9
ARCTAN = 10
ARCTAN2 = 11
HYPOT = 12
POWER = 13
REMAINDER = 14
FLOOR_DIVIDE = 15
