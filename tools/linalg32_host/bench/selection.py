"""Which cases run on which problems."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from linalg32_host.bench.budgets import rule_for
from linalg32_host.bench.cases import CASES, Case
from linalg32_host.bench.inputs import ASPECTS, KINDS, Problem

PARTS = ("programs", "calls", "kernels", "memory")
SIZES = (2, 3, 4, 6, 8, 16, 32, 64, 128)
# The default run keeps to a few minutes under emulation: every budget, and a sample of the rest.
_SAMPLED = {"native": (3, 16), "python": (3,)}
_LARGEST_BY_DEFAULT = 64
_ODD_SIZES = {"matmul out": (17, 33)}  # it has a budget for sizes that are no multiple of 4
_OTHER_PROBLEMS_AT = 16
_LARGEST_PYTHON = 16
_LARGEST_WITH_ALL_SEEDS = 32


class Job(NamedTuple):
    case: str
    backend: str
    problem: Problem

    def seeds(self, seeds: Sequence[int]) -> Sequence[int]:
        """One matrix is enough for a call that does the same work whatever the values.

        Slow calls take half of the seeds; their cycles also vary least.
        """
        slow = self.backend == "python" or self.problem.size > _LARGEST_WITH_ALL_SEEDS
        if not CASES[self.case].iterates:
            return seeds[:1]
        return seeds[: (len(seeds) + 1) // 2] if slow else seeds


@dataclass(frozen=True)
class Selection:
    """An empty field leaves the choice to the default run."""

    only: Sequence[str] = ()
    backends: Sequence[str] = ("native", "python")
    sizes: Sequence[int] = ()
    shapes: Sequence[str] = ()
    kinds: Sequence[str] = ()
    full: bool = False

    def chosen(self) -> list[Job]:
        return [
            job
            for case in CASES.values()
            if self.wants_name(case.name)
            for job in self._jobs_of(case)
        ]

    def jobs(self) -> list[Job]:
        """The chosen jobs, and those that their budgets are stated against."""
        chosen = self.chosen()
        for job in chosen:  # it grows as it is read
            rule = job.problem.is_standard and rule_for(job.case, job.backend, job.problem.size)
            if rule and rule.other:
                chosen.append(job._replace(case=rule.other))
        return list(dict.fromkeys(chosen))

    def wants_name(self, name: str) -> bool:
        """A pattern is a part of the name in any letter case, or =NAME for one case."""
        return not self.only or any(
            pattern == f"={name}" or pattern.lower() in name.lower() for pattern in self.only
        )

    def _jobs_of(self, case: Case) -> Iterator[Job]:
        usual = (*SIZES, *_ODD_SIZES.get(case.name, ()))
        sizes = [n for n in self.sizes or usual if case.only_size in (None, n)]
        shapes = [s for s in self.shapes or ASPECTS if case.any_shape or s == "square"]
        kinds = [kind for kind in self.kinds or KINDS if kind in case.kinds]
        for backend in self.backends:
            for problem in (Problem(n, s, k) for n in sizes for s in shapes for k in kinds):
                if self._wants(case, backend, problem):
                    yield Job(case.name, backend, problem)

    def _wants(self, case: Case, backend: str, problem: Problem) -> bool:
        n = problem.size
        if backend == "python" and n > _LARGEST_PYTHON and not self.sizes:
            return False
        if self.full:
            return True
        if n > _LARGEST_BY_DEFAULT and not self.sizes:
            return False
        headline = backend == "native" and case.eigen is not None
        unasked = (problem.shape != "square" and not self.shapes) + (
            problem.kind != "random" and not self.kinds
        )
        if unasked:
            return unasked == 1 and headline and n == _OTHER_PROBLEMS_AT and not self.sizes
        budgeted = rule_for(case.name, backend, n) is not None
        return bool(self.sizes) or headline or budgeted or n in _SAMPLED[backend]
