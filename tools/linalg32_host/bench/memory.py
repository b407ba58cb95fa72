"""The memory budgets that are not about a single call."""

import math

from linalg32_host.bench.budgets import MEMORY
from linalg32_host.bench.inputs import Problem, inputs
from linalg32_host.bench.loops import load_program
from linalg32_host.bench.results import Verdict
from linalg32_host.errors import BoardError
from linalg32_host.install.library import code_bytes, pack_of, prebuilt_modules
from linalg32_host.link import Board, open_board

_FIRST_USE = """
import gc
gc.collect()
before = gc.mem_alloc()
import linalg32 as la
result = la.svd([[1, 2, 3], [2, 1, 1], [3, 1, 2]])
gc.collect()
print(gc.mem_alloc() - before, *la._backend.packs)
"""
_LARGE_SVD = "for _ in range(5):\n result = None\n result = la.svd(a)"


def verdicts(port: str, seed: int) -> list[Verdict]:
    with open_board(port) as board:
        board.reset(bare=True)
        heap, *packs = board.exec(_FIRST_USE).split()
    code = {file.name: code_bytes(file.read_bytes()) for file in prebuilt_modules()}
    loaded = sum(size for name, size in code.items() if pack_of(name) in (None, *packs))
    figures: list[tuple[str, float, int]] = [
        ("heap after import and a 3x3 svd", int(heap), MEMORY["import_bytes"]),
        ("native code after import and an svd", loaded, MEMORY["svd_code_bytes"]),
        ("native code in the largest file", max(code.values()), MEMORY["native_file_bytes"]),
    ]
    if port == "virtual":  # only its heap can be set
        heap_kb = MEMORY["small_heap_kb"]
        with open_board(port, "native", heap_kb) as board:
            board.put("a", inputs(Problem(64), seed)["a"])
            subject = f"heap after five 64x64 svd, run in {heap_kb} kB"
            figures.append((subject, _heap_after(board, _LARGE_SVD), 1024 * heap_kb))
            if board.get("hasattr(la, 'plan')"):
                load_program(board, "navigation")
                used = _heap_after(board, "fast = la.plan(step, *arguments)")
                subject = f"heap after planning navigation, run in {heap_kb} kB"
                figures.append((subject, used, 1024 * heap_kb))
    return [Verdict(*figure, "bytes") for figure in figures]


def _heap_after(board: Board, code: str) -> float:
    try:
        return int(board.exec(f"{code}\nimport gc; gc.collect(); print(gc.mem_alloc())"))
    except BoardError as error:
        if error.kind != "MemoryError":
            raise
        return math.inf
