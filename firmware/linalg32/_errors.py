"""Turn a kernel's status into an exception."""

from ._loading import lazy


class LinAlgError(ValueError):
    """The input is well formed, but float32 has no answer for it."""


def error(status: int, name: str = "", message: str = "") -> Exception:
    """The exception for a status, in a function's name, with another message if one is given."""
    kind, usual = lazy("_failures").FAILURES[status - 1]
    for known in LinAlgError, ValueError, TypeError, IndexError, ZeroDivisionError:
        if known.__name__ == kind:
            break
    return known("%s: %s" % (name, message or usual) if name else usual)


def check(status: int, name: str) -> None:
    if status:
        raise error(status, name)
