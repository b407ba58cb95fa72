"""Where a case's modelled cycles go, by function of the native module and of MicroPython."""

import bisect
from collections import Counter
from collections.abc import Iterator, Sequence

from linalg32_host.bench.report import table
from linalg32_host.bench.results import label
from linalg32_host.bench.runner import TIMEOUT_SECONDS, Trial, heap_kb
from linalg32_host.bench.selection import Job
from linalg32_host.build import xtensa
from linalg32_host.build.virtual_board import build_firmware
from linalg32_host.emulators.virtual_board import VirtualBoard
from linalg32_host.errors import UserError
from linalg32_host.link import Board, open_board

SMALLEST_SHARE = 0.005
_VECTOR_STUBS = "(vector loads and stores)"  # the virtual board runs each in a stub
_LOADED = "[name.split('.')[-1] for name in __import__('sys').modules]"


def profiles(jobs: Sequence[Job], seed: int) -> Iterator[str]:
    for job in jobs:
        with open_board("virtual", job.backend, heap_kb(job.problem), profiled=True) as board:
            board.start_afresh()
            trial = Trial(board, job)
            total = trial.measure(seed).cycles
            setup, statement, names = trial.stage(seed)
            # Both wait in one heap and start by one command, so that its cost cancels.
            work, idle = (
                f"prepare({setup!a}, {trial.looped(statement)!a}, {names!a})",
                f"prepare('pass', {trial.looped('pass')!a}, [])",
            )
            board.exec(f"waiting = [{work}, {idle}, {idle}]", TIMEOUT_SECONDS)
            _, overhead, spent = (_profile_next(board) for _ in range(3))
            spent = Counter({name: n // trial.repeats for name, n in (spent - overhead).items()})
        rows = [
            [name, f"{cycles:,}", f"{cycles / total:.1%}"]
            for name, cycles in spent.most_common()
            if cycles >= SMALLEST_SHARE * total
        ]
        yield f"{label(job)}: {total:,} cycles\n\n{table(['function', 'cycles', 'share'], rows)}"


def _profile_next(board: Board) -> Counter[str]:
    device = board.device
    assert isinstance(device, VirtualBoard)
    board.exec("gc.collect()")
    before = device.profile()
    board.exec("next(waiting.pop())", TIMEOUT_SECONDS)
    after = device.profile()
    symbols = _symbols(after.native_text, board.get(_LOADED))
    starts = sorted(symbols)
    spent: Counter[str] = Counter()
    for address, cycles in (after.cycles - before.cycles).items():
        spent[symbols[starts[bisect.bisect(starts, address) - 1]]] += cycles
    return spent


def _symbols(native_text: list[range], loaded: list[str]) -> dict[int, str]:
    firmware = xtensa.functions(build_firmware())
    symbols = {at: f"MicroPython: {name}" for at, name in firmware.items()}
    symbols |= {at: _VECTOR_STUBS for at, name in firmware.items() if name.endswith("_stubs")}
    if native_text:
        from linalg32_host.build import native  # it needs the checkout and its dev extra

        # The board tells only where code went and how long it is.
        modules = {x.sizes()["text"]: x for x in native.build().values() if x.mpy.stem in loaded}
        for text in native_text:
            if len(text) not in modules:
                raise UserError("the prebuilt modules do not match the sources: run `make native`")
            module = modules[len(text)]
            symbols[text.start] = f"(the entry of {module.mpy.name})"
            symbols |= {text.start + at: name for at, name in module.functions().items()}
    return symbols
