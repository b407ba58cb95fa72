"""The choices of "reduce". `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
SUM = 0
PROD = 1
ANY = 2
ALL = 3
LENGTH = 4
SQUARES = 5
MAGNITUDES = 6
LARGEST = 7
MEAN = 8
VAR = 9
STD = 10
MIN = 11
MAX = 12
ARGMIN = 13
ARGMAX = 14
