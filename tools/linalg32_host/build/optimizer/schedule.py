"""Reorder instructions so that fewer wait for a result (list scheduling by critical path)."""

from linalg32_host.build.optimizer.flow import LOADS, STORES, Line, live_after, runs

# Cycles until a result can be used, where that is more than one.
_LATENCY = dict.fromkeys(("add.s", "sub.s", "mul.s", "madd.s", "msub.s"), 4) | dict.fromkeys(
    ("l8ui", "l16ui", "l16si", "l32i", "l32r", "mull", "float.s", "olt.s", "ole.s", "oeq.s"), 2
)
_RENAMABLE = {"a": [f"a{i}" for i in range(2, 16)], "f": [f"f{i}" for i in range(16)]}


def schedule(lines: list[Line]) -> list[Line]:
    live = live_after(lines)
    for start, end in runs(lines):
        block = lines[start:end]
        _rename(block, live[block[-1]])
        lines[start:end] = _reorder(block, lines[end].reads if end < len(lines) else set())
    return lines


def _rename(block: list[Line], live_out: set[str]) -> None:
    """Give short-lived values the register that has been idle longest, which frees their order."""
    last_busy: dict[str, int] = {}
    for i, line in enumerate(block):
        old = line.operands[0]
        if line.has_result and not line.accumulates and old in _RENAMABLE.get(old[0], ()):
            end = _last_use(block, i, live_out)
            if end is not None:
                taken = _live_before(block[end + 1 :], live_out)
                taken = taken.union(*(x.reads | x.writes for x in block[i + 1 : end + 1]))
                free = [old] + [name for name in _RENAMABLE[old[0]] if name not in taken]
                new = min(free, key=lambda name: last_busy.get(name, -1))
                line.operands[0] = new
                for user in block[i + 1 : end + 1]:
                    first = user.has_result and not user.accumulates
                    user.operands[first:] = [new if x == old else x for x in user.operands[first:]]
        last_busy |= dict.fromkeys(line.reads | line.writes, i)


def _last_use(block: list[Line], start: int, live_out: set[str]) -> int | None:
    """Where the value that block[start] makes is last read; None if it outlives the block."""
    register, last = block[start].operands[0], start
    for i in range(start + 1, len(block)):
        if register in block[i].reads:
            last = i
        if register in block[i].writes and not block[i].accumulates:
            return last
    return None if register in live_out else last


def _live_before(block: list[Line], live: set[str]) -> set[str]:
    for line in reversed(block):
        live = live - line.writes | line.reads
    return live


def _may_alias(first: Line, second: Line, between: list[Line]) -> bool:
    if (
        first.is_spill != second.is_spill
        and (first if second.is_spill else second).operands[1] != "a1"
    ):
        return False
    base = first.operands[1]
    if base != second.operands[1] or any(base in line.writes for line in between):
        return True
    return abs(int(first.operands[2]) - int(second.operands[2])) < 4


def _delay(block: list[Line], i: int, j: int) -> int:
    """The cycles that block[j] must follow block[i] by; 0 if their order is free."""
    first, second = block[i], block[j]
    if first.writes & second.reads:
        return _LATENCY.get(first.op, 1)
    if (first.reads | first.writes) & second.writes:
        return 1
    ops = {first.op, second.op}
    return int(
        bool(ops & STORES) and ops <= STORES | LOADS and _may_alias(first, second, block[i:j])
    )


def _reorder(block: list[Line], needed_next: set[str]) -> list[Line]:
    count = len(block)
    after = [
        {j: d for j in range(i + 1, count) if (d := _delay(block, i, j))} for i in range(count)
    ]
    path = [0] * count
    for i in reversed(range(count)):
        own = _LATENCY.get(block[i].op, 1) + bool(block[i].writes & needed_next)
        path[i] = max([own] + [delay + path[j] for j, delay in after[i].items()])
    waiting = [sum(j in followers for followers in after) for j in range(count)]
    earliest, left, now, order = [0] * count, set(range(count)), 0, []
    while left:
        ready = (i for i in left if not waiting[i])
        chosen = min(ready, key=lambda i: (max(earliest[i], now), -path[i], i))
        now = max(now, earliest[chosen])
        for j, delay in after[chosen].items():
            waiting[j] -= 1
            earliest[j] = max(earliest[j], now + delay)
        left.remove(chosen)
        order.append(block[chosen])
        now += 1
    return order
