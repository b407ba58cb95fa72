"""The benchmark's results, judged against the budgets."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from linalg32_host.bench.budgets import CALLS, PROGRAMS, Rule, rule_for
from linalg32_host.bench.cases import CASES
from linalg32_host.bench.selection import Job


@dataclass(frozen=True)
class Timing:
    """Medians over the seeds; the most bytes of any seed, or None if they outgrew the heap."""

    cycles: int
    allocated: int | None
    eigen: int | None = None

    @property
    def speed_up(self) -> str:
        ratio = (self.eigen or 0) / self.cycles
        return f"{ratio:.1f}" if ratio >= 1 else f"{ratio:.2f}"


@dataclass(frozen=True)
class ProgramTiming:
    """The mean cycles of a step."""

    written: int
    planned: int | None = None
    eigen: int | None = None


@dataclass(frozen=True)
class CallTiming:
    """The mean cycles of a call in a loop, and of its plan if the budget rests on that."""

    cycles: int
    plan: int | None = None


@dataclass(frozen=True)
class Verdict:
    """A measured figure and its limit."""

    subject: str
    measured: float
    limit: int
    unit: str
    basis: str = ""

    @property
    def ratio(self) -> float:
        if self.limit:
            return self.measured / self.limit
        return math.inf if self.measured else 0.0


@dataclass
class Results:
    about: dict[str, str] = field(default_factory=dict)
    programs: dict[str, ProgramTiming] = field(default_factory=dict)
    calls: dict[tuple[str, int], CallTiming] = field(default_factory=dict)  # by call and n
    timings: dict[Job, Timing] = field(default_factory=dict)
    memory: list[Verdict] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    too_large: list[Job] = field(default_factory=list)

    def budget(self, job: Job) -> tuple[int, Rule] | None:
        rule = rule_for(job.case, job.backend, job.problem.size)
        if rule is None or not job.problem.is_standard:
            return None
        if rule.other is None:
            return rule.limit(job.problem.size), rule
        other = self.timings.get(job._replace(case=rule.other))
        return (rule.limit(job.problem.size, other.cycles), rule) if other else None

    def verdicts(self) -> list[Verdict]:
        """Worst gap first."""
        verdicts = [*self.memory, *self._loop_verdicts()]
        for job, timing in self.timings.items():
            if budget := self.budget(job):
                verdicts.append(
                    Verdict(label(job), timing.cycles, budget[0], "cycles", str(budget[1]))
                )
            if job.backend == "native" and CASES[job.case].allocation_free:
                allocated = math.inf if timing.allocated is None else timing.allocated
                verdicts.append(Verdict(label(job), allocated, 0, "bytes", "no allocation"))
        return sorted(verdicts, key=lambda verdict: -verdict.ratio)

    def _loop_verdicts(self) -> Iterator[Verdict]:
        for name, step in self.programs.items():
            if limits := PROGRAMS.get(name):
                yield Verdict(f"{name} as written", step.written, limits.written, "cycles")
                if step.planned is not None:
                    yield Verdict(f"{name} as la.plan", step.planned, limits.planned, "cycles")
        for (call, n), timing in self.calls.items():
            if found := CALLS[call].limit(n, timing.plan):
                yield Verdict(f"{call}, n = {n}", timing.cycles, found[0], "cycles", found[1])

    def passed(self) -> bool:
        return not self.errors and all(verdict.ratio <= 1 for verdict in self.verdicts())

    def growth(self) -> dict[Job, float]:
        """The power of n by which each job's cycles grew from the next smaller size."""
        powers = {}
        previous: dict[tuple[str, ...], tuple[float, float]] = {}
        for job in sorted(self.timings, key=lambda job: job.problem.size):
            series = (job.case, job.backend, job.problem.shape, job.problem.kind)
            point = (math.log(job.problem.size), math.log(max(self.timings[job].cycles, 1)))
            if series in previous:
                powers[job] = (point[1] - previous[series][1]) / (point[0] - previous[series][0])
            previous[series] = point
        return powers


def label(job: Job) -> str:
    return f"{job.case}, {job.problem}" + (", Python" if job.backend == "python" else "")
