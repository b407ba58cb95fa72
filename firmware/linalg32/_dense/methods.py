"""The names of the methods of `svd` and `eigh`."""

_METHODS = ("jacobi", "qr", "auto")  # in the manifest's order


def method_number(method: str, count: int) -> int:
    """The kernels' number for one of the first `count` methods."""
    for number in range(count):
        if method == _METHODS[number]:
            return number
    raise ValueError("method is one of %s, not %r" % (_METHODS[:count], method))
