"""The budgets in budgets.toml, as limits on the benchmark's cases."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from linalg32_host.bench.cases import CASES

_DATA = tomllib.loads(Path(__file__).with_name("budgets.toml").read_text(encoding="utf-8"))
MEMORY: dict[str, int] = _DATA["memory"]


@dataclass(frozen=True)
class Rule:
    case: str
    backend: str = "native"
    min_n: int = 2
    max_n: int = 128
    peer: str | None = None
    other: str | None = None
    cubic: float = 0
    divisor: int = 1
    plus: int = 0

    def covers(self, n: int) -> bool:
        has_figure = self.peer is None or str(n) in _DATA["peers"][self.peer]
        return self.min_n <= n <= self.max_n and has_figure

    def limit(self, n: int, other_cycles: int = 0) -> int:
        peer_cycles = _DATA["peers"][self.peer][str(n)] if self.peer else 0
        return int((peer_cycles + other_cycles + self.cubic * n**3) / self.divisor) + self.plus

    def __str__(self) -> str:
        base = self.peer or self.other or (f"{self.cubic} n^3" if self.cubic else "")
        share = f"{base} / {self.divisor}" if self.divisor > 1 else base
        return " + ".join(filter(None, [share, self.plus and f"{self.plus:,}" or ""]))


RULES = [Rule(**rule) for rule in _DATA["cycles"]["rules"]] + [
    Rule(case.name, other=case.plan or None, **_DATA["one_shot"])
    for case in CASES.values()
    if case.plan is not None
]


def rule_for(case: str, backend: str, n: int) -> Rule | None:
    return next((r for r in RULES if (r.case, r.backend) == (case, backend) and r.covers(n)), None)
