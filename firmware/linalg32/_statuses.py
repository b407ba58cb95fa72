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
FAILURES = (
    ('TypeError', 'an argument is of the wrong kind'),
    ('ValueError', 'the shapes do not match'),
    ('ValueError', 'the input holds NaN or infinity'),
    ('ValueError', 'the output overlaps an input'),
    ('LinAlgError', "the result is past float32's range"),
    ('LinAlgError', 'the matrix is singular to working precision'),
    ('LinAlgError', 'the matrix is not positive definite'),
    ('ValueError', 'the matrix is not symmetric'),
    ('LinAlgError', 'did not converge within max_sweeps'),
    ('ValueError', 'there are no factors: run the plan first'),
    ('ValueError', 'the matrix is empty'),
    ('ValueError', 'a count, an axis or a weight is out of range'),
    ('ValueError', "a matrix's array was resized, or the plan is already running"),
    ('LinAlgError', 'the input does not determine the result'),
    ('ValueError', 'the matrix has only its upper triangle; give its transpose'),
    ('LinAlgError', 'the result is not a real number'),
    ('IndexError', 'an index is out of range, or not a whole number'),
    ('ZeroDivisionError', 'divide by zero'),
)
