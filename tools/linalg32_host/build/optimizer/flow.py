"""One function's instructions: what each reads and writes, and which registers are live where."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_REGISTER = re.compile(r"[afb]\d+$")
STORES = {"s8i", "s16i", "s32i", "ssi"}
LOADS = {"l8ui", "l16ui", "l16si", "l32i", "lsi"}
_ACCUMULATE = re.compile(r"(madd|msub)\.s|mov(t|f|eqz|nez|ltz|gez)(\.s)?$")
_SET_SHIFT = {"ssl", "ssr", "ssai"}
_USE_SHIFT = {"sll", "srl", "sra", "src"}
# Instructions that write their first operand and nothing else. Any unknown one is a barrier.
_PLAIN = re.compile(
    r"(add|sub)(x[248]|i|mi)?$|and$|x?or$|neg$|abs$|m(in|ax)u?$|mull$|(quo|rem)[su]$|movi?$|l32r$"
    r"|s(ll|rl|ra)i$|extui$|sext$|[rw]fr$|(add|sub|mul|neg|abs|mov|const|u?float|u?trunc)\.s$"
    r"|[ou](eq|lt|le|n)\.s$|un\.s$"
)
_ARGUMENTS = {f"a{i}" for i in range(10, 16)}
_LOST_IN_CALLS = {f"a{i}" for i in range(8, 16)} | {f"{f}{i}" for f in "fb" for i in range(16)}


@dataclass(eq=False)
class Line:
    """An instruction, or a label if `op` ends in a colon."""

    op: str
    operands: list[str] = field(default_factory=list)
    is_spill: bool = False
    inner: "list[Line] | None" = None  # a hand-written loop, which moves and changes as a whole

    def __str__(self) -> str:
        return self.op if self.is_label else f"\t{self.op} {', '.join(self.operands)}"

    @property
    def is_label(self) -> bool:
        return self.op.endswith(":")

    @property
    def is_branch(self) -> bool:
        return self.op[0] == "b" and not self.is_label

    @property
    def ends_flow(self) -> bool:
        return self.op in ("j", "retw.n")

    @property
    def target(self) -> str | None:
        return self.operands[-1] if self.is_branch or self.op == "j" else None

    @property
    def accumulates(self) -> bool:
        return bool(_ACCUMULATE.match(self.op))

    @property
    def has_result(self) -> bool:
        plain = bool(_PLAIN.match(self.op))
        return plain or self.accumulates or self.op in LOADS or self.op in _USE_SHIFT

    @property
    def is_movable(self) -> bool:
        return self.has_result or self.op in STORES or self.op in _SET_SHIFT

    @property
    def writes(self) -> set[str]:
        if self.op.startswith("call"):
            return _LOST_IN_CALLS
        return (
            {self.operands[0]} if self.has_result else {"sar"} if self.op in _SET_SHIFT else set()
        )

    @property
    def reads(self) -> set[str]:
        if self.inner is not None:
            read: set[str] = set()
            for line in reversed(self.inner):
                # The loads that step their pointer write their first operand too.
                steps = {line.operands[0]} if line.op in ("lsxp", "lsip") else set()
                read = (read - line.writes | line.reads) - steps
            return read
        sources = self.operands[1:] if self.has_result and not self.accumulates else self.operands
        read = {operand for operand in sources if _REGISTER.match(operand)}
        if self.op.startswith("call"):
            return read | _ARGUMENTS
        if self.op == "retw.n":
            return {"a2", "a3"}
        return read | {"sar"} if self.op in _USE_SHIFT else read


def parse(text: str) -> list[Line]:
    lines: list[Line] = []
    inline_from = 0
    for raw in text.splitlines():
        if raw.strip() == "#APP":
            inline_from = len(lines)
        elif raw.strip() == "#NO_APP" and not all(x.is_movable for x in lines[inline_from:]):
            lines[inline_from:] = [Line("inline", inner=lines[inline_from:])]
        elif words := raw.partition("#")[0].replace(",", " ").split():
            line = Line(words[0], words[1:], is_spill="Folded" in raw)
            if line.op == "or" and line.operands[1] == line.operands[2]:
                line = Line("mov", line.operands[:2])
            if line.op == "jx":
                raise ValueError("a computed jump hides the flow of control")
            lines.append(line)
    return lines


def live_after(lines: list[Line]) -> dict[Line, set[str]]:
    """The registers whose values may still be read after each line."""
    at_label: dict[str, set[str]] = {}
    effects = [(line, line.reads, line.writes) for line in reversed(lines)]
    result: dict[Line, set[str]] = {}
    changed = True
    while changed:
        changed = False
        live: set[str] = set()
        for line, reads, writes in effects:
            if line.ends_flow:
                live = set()
            if line.target:
                live = live | at_label.get(line.target, set())
            result[line] = live
            live = live - writes | reads
            if line.is_label and at_label.get(line.op[:-1]) != live:
                at_label[line.op[:-1]], changed = live, True
    return result


def runs(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """Start and end of each stretch of instructions that may be reordered."""
    start = 0
    for i, line in enumerate([*lines, Line("end")]):
        if not line.is_movable:
            if i > start:
                yield start, i
            start = i + 1
