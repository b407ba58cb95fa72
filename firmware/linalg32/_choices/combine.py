"""The choices of "combine". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
ADD = 0
SUBTRACT = 1
MULTIPLY = 2
DIVIDE = 3
MINIMUM = 4
MAXIMUM = 5
AND = 6
OR = 7
XOR = 8
LESS = 9
GREATER = 10
EQUAL = 11
LESS_EQUAL = 12
GREATER_EQUAL = 13
NOT_EQUAL = 14
