"""What a kernel returns. The same numbers are in native/kernel.h."""

OK = 0
OPERAND = 1  # not the kind that the kernel takes; the caller converts it and tries again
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
