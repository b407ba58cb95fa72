"""The budgets in budgets.toml, as limits on the benchmark's cases."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("budgets.toml").read_text(encoding="utf-8"))
MEMORY: dict[str, int] = _DATA["memory"]
ESP_DSP_PRODUCT = {int(n): cycles for n, cycles in _DATA["peers"]["esp-dsp product"].items()}


@dataclass(frozen=True)
class Rule:
    case: str
    backend: str = "native"
    min_n: int = 2
    max_n: int = 128
    peer: str | None = None
    other: str | None = None
    cubic: float = 0
    divisor: float = 1
    plus: int = 1000
    no_multiple_of: int | None = None

    def covers(self, n: int) -> bool:
        has_figure = self.peer is None or str(n) in _DATA["peers"][self.peer]
        is_excluded = self.no_multiple_of and n % self.no_multiple_of == 0
        return self.min_n <= n <= self.max_n and has_figure and not is_excluded

    def limit(self, n: int, other_cycles: int = 0) -> int:
        peer_cycles = _DATA["peers"][self.peer][str(n)] if self.peer else 0
        return int((peer_cycles + other_cycles + self.cubic * n**3) / self.divisor) + self.plus

    def __str__(self) -> str:
        base = self.peer or self.other or (f"{self.cubic} n^3" if self.cubic else "")
        share = f"{base} / {self.divisor}" if self.divisor > 1 else base
        return " + ".join(filter(None, [share, self.plus and f"{self.plus:,}" or ""]))


@dataclass(frozen=True)
class ProgramBudget:
    ulab: int
    written: int
    planned: int


@dataclass(frozen=True)
class CallBudget:
    ulab: dict[str, int] = field(default_factory=dict)
    half_at_8: bool = False
    plan: str = ""
    plus: int = 0

    def limit(self, n: int, plan_cycles: int | None) -> tuple[int, str] | None:
        """With what it rests on."""
        if plan_cycles is not None:
            return plan_cycles + self.plus, f"its plan + {self.plus:,}"
        if self.ulab and n == 3:
            return self.ulab["3"], "ulab"
        return (self.ulab["8"] // 2, "ulab / 2") if self.half_at_8 and n == 8 else None


RULES = [Rule(**rule) for rule in _DATA["cycles"]["rules"]]
PROGRAMS = {name: ProgramBudget(**entry) for name, entry in _DATA["programs"].items()}
CALLS = {call: CallBudget(**entry) for call, entry in _DATA["calls"].items()}


def rule_for(case: str, backend: str, n: int) -> Rule | None:
    return next((r for r in RULES if (r.case, r.backend) == (case, backend) and r.covers(n)), None)
