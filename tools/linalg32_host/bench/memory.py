"""The memory budgets that are not about a single call."""

import io
import math

from linalg32_host.bench.budgets import MEMORY
from linalg32_host.bench.inputs import Problem, inputs
from linalg32_host.bench.results import Verdict
from linalg32_host.errors import BoardError
from linalg32_host.install.library import NATIVE
from linalg32_host.link import open_board
from linalg32_host.paths import PREBUILT

_FIRST_USE = """
import gc
gc.collect()
before = gc.mem_alloc()
import linalg32 as la
result = la.svd([[1, 2, 3], [2, 1, 1], [3, 1, 2]])
gc.collect()
print(gc.mem_alloc() - before)
"""


def verdicts(port: str, seed: int) -> list[Verdict]:
    found = [
        Verdict(
            "heap after import and a 3x3 svd", _first_use(port), MEMORY["import_bytes"], "bytes"
        ),
        Verdict("native code", _native_code_bytes(), MEMORY["native_code_bytes"], "bytes"),
    ]
    if port == "virtual":  # only its heap can be set
        heap_kb = MEMORY["svd_64_heap_kb"]
        subject = f"heap in use after a 64x64 svd, run in {heap_kb} kB"
        found.append(Verdict(subject, _large_svd(heap_kb, seed), 1024 * heap_kb, "bytes"))
    return found


def _first_use(port: str) -> int:
    with open_board(port) as board:
        board.reset(bare=True)
        return int(board.exec(_FIRST_USE))


def _large_svd(heap_kb: int, seed: int) -> float:
    with open_board("virtual", "native", heap_kb) as board:
        try:
            board.put("a", inputs(Problem(64), seed)["a"])
            board.exec("import gc; result = la.svd(a); used = gc.mem_alloc()")
        except BoardError as error:
            if error.kind != "MemoryError":
                raise
            return math.inf
        return int(board.exec("result = None; print(used)"))


def _native_code_bytes() -> int:
    """The size of the module's text, in the format that py/persistentcode.c reads."""
    module = io.BytesIO((PREBUILT / NATIVE).read_bytes()[4:])

    def number() -> int:
        value = 0
        while (byte := module.read(1)[0]) & 0x80:
            value = value << 7 | byte & 0x7F
        return value << 7 | byte

    names, constants = number(), number()
    for _ in range(names):
        if not (length := number()) & 1:  # an odd one is the index of a built-in name
            module.read(length // 2 + 1)
    module.read(constants)  # a native module's only constant is a one-byte tag
    return number() >> 3
