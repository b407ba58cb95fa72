"""Run the same text on a board and on numpy, from the same values, and compare."""

import re

import numpy as np

from linalg32_host.install.library import X64

_random = np.random.default_rng(12)
_SHAPES = {"a": (4, 5), "b": (4, 5), "c": (5, 3), "s": (4, 4), "column": (4, 1), "row": (1, 5)}
_SHAPES |= {"v": (5,), "w": (5,), "u": (4,), "p": (3,), "q": (3,), "one": (1,)}
VALUES = {
    name: _random.uniform(-1, 1, shape).astype(np.float32).astype(float)
    for name, shape in _SHAPES.items()
}

# A case is statements, and last an expression. Its outcome also holds each value that it names.
_RUNNER = """
def described(x):
    if isinstance(x, np.ndarray):
        return ["bool" if x.dtype == bool else "number", x]
    if isinstance(x, (tuple, list)):
        return tuple([described(item) for item in x])
    return x

def outcome(statements, expression, names):
    scope = {"np": np, "la": la}
    for name in names:
        scope[name] = values[name].copy()
    kept = [scope[name] for name in names]
    try:
        exec(statements, scope)
        return described((eval(expression, scope), kept))
    except Exception as error:
        return "%s: %s" % (type(error).__name__, error)

def outcomes(cases):
    return [outcome(*case) for case in cases]
"""
_IN_PLACE = {"*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow", "@": "matmul"}
_IN_PLACE |= {"&": "and", "|": "or", "^": "xor"}


def cases(text):
    """Cases are apart by two spaces or a line; the statements of one by semicolons."""
    return re.split(r"\s\s+|\n", text.strip())


def for_board(board, code):
    """MicroPython for x64 calls only __iadd__ and __isub__ of a class in Python."""
    if board.backend == "native" or board.firmware.architecture != X64:
        return code
    return re.sub(
        r"(?m)^([^=\n]*: | *)(\w+) (\*\*|//|[*/%@&|^])= (.*)$",
        lambda m: f"{m[1]}{m[2]} = {m[2]}.__i{_IN_PLACE[m[3]]}__({m[4]})",
        code,
    )


def _parts(case):
    *statements, expression = case.split("; ")
    names = [name for name in VALUES if re.search(rf"(?<![\w.]){name}\b", case)]
    return "\n".join(statements), expression, names


def on_board(board, texts):
    board.put("values", VALUES)
    board.exec("from linalg32 import numpy as np\n" + _RUNNER)
    parts = [(for_board(board, code), *rest) for code, *rest in map(_parts, texts)]
    return [x for i in range(0, len(parts), 20) for x in board.call("outcomes", parts[i : i + 20])]


def on_numpy(texts):
    scope = {"np": np, "la": None, "values": VALUES}
    exec(_RUNNER, scope)
    with np.errstate(all="ignore"):
        return scope["outcomes"](map(_parts, texts))


def difference(got, wanted, share):
    """None if they agree: in structure, in being masks, and within `share` of the largest entry."""
    if isinstance(got, str) or isinstance(wanted, str):
        return f"{got}, where numpy gives {wanted}"
    if isinstance(wanted, tuple):
        if not isinstance(got, tuple) or len(got) != len(wanted):
            return f"{got}, where numpy gives {wanted}"
        found = (difference(x, y, share) for x, y in zip(got, wanted, strict=True))
        return next(filter(None, found), None)
    if wanted is None:
        return None if got is None else f"{got}, where numpy gives None"
    (kind, x), (wanted_kind, y) = _with_kind(got), _with_kind(wanted)
    largest = np.abs(y[np.isfinite(y)]).max(initial=0)
    agrees = (kind, x.shape) == (wanted_kind, y.shape) and np.allclose(
        x, y, rtol=0, atol=share * largest, equal_nan=True
    )
    return None if agrees else f"{kind} {x}, where numpy gives {wanted_kind} {y}"


def _with_kind(value):
    if isinstance(value, list):
        return value[0], np.asarray(value[1], float)
    return "bool" if isinstance(value, bool | np.bool_) else "number", np.asarray(value, float)


def assert_as_numpy(board, texts, share=1e-6):
    compared = zip(texts, on_board(board, texts), on_numpy(texts), strict=True)
    faults = [(text, difference(got, wanted, share)) for text, got, wanted in compared]
    report = "\n".join(f"{text}: {fault}" for text, fault in faults if fault)
    assert not report, report


def assert_refused(board, expected):
    """`expected` gives each case a pattern for "Kind: message"."""
    compared = zip(expected.items(), on_board(board, list(expected)), strict=True)
    report = "\n".join(
        f"{text}: {got}, not {pattern}"
        for (text, pattern), got in compared
        if not (isinstance(got, str) and re.match(pattern, got))
    )
    assert not report, report
