"""The exception and message of each status. `make native` writes this from firmware/kernels.toml."""
# fmt: off
# ruff: noqa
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
