"""The results as Markdown, aligned so that it reads in a terminal too."""

from collections.abc import Sequence

from linalg32_host.bench.budgets import CALLS, PROGRAMS
from linalg32_host.bench.cases import CASES
from linalg32_host.bench.results import Results, label


def table(header: Sequence[str], rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * (width - 1) + ("-" if i in left else ":") for i, width in enumerate(widths)]

    def line(cells: Sequence[str]) -> str:
        padded = (
            cell.ljust(width) if i in left else cell.rjust(width)
            for i, (cell, width) in enumerate(zip(cells, widths, strict=True))
        )
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(line, [header, rule, *rows]))


def summary(results: Results, closest: int = 10) -> str:
    """Every budget that is missed and the closest that are met, worst gap first."""
    verdicts = results.verdicts()
    missed = sum(verdict.ratio > 1 for verdict in verdicts)
    rows = [
        [v.subject, f"{v.measured:,.0f}", f"{v.limit:,}", v.unit, f"{v.ratio:.2f}", v.basis]
        for v in verdicts[: missed + closest]
    ]
    parts = [f"{missed} of {len(verdicts)} budgets missed; {len(results.errors)} cases failed."]
    if rows:
        header = ["worst first", "measured", "budget", "unit", "ratio", "the budget is"]
        parts.append(table(header, rows, left=(0, 3, 5)))
    if results.errors:
        parts.append("\n".join(f"- {name}: {error}" for name, error in results.errors.items()))
    if results.too_large:
        parts.append(f"Too large for this board: {'; '.join(map(label, results.too_large))}.")
    return "\n\n".join(parts)


def timings(results: Results) -> str:
    growth, order = results.growth(), list(CASES)
    rows = []
    for job in sorted(
        results.timings,
        key=lambda job: (job.backend, order.index(job.case), job.problem[1:], job.problem.size),
    ):
        timing, budget = results.timings[job], results.budget(job)
        rows.append(
            [
                label(job),
                f"{timing.cycles:,}",
                "over heap" if timing.allocated is None else f"{timing.allocated:,}",
                f"{timing.cycles / budget[0]:.2f}" if budget else "",
                f"n^{growth[job]:.1f}" if job in growth else "",
                f"{timing.eigen:,}" if timing.eigen else "",
                f"{timing.speed_up}x" if timing.eigen else "",
            ]
        )
    return table(["call", "cycles", "heap bytes", "/ budget", "growth", "Eigen", "speed-up"], rows)


def _figure(cycles: int | None) -> str:
    return "" if cycles is None else f"{cycles:,}"


def programs(results: Results) -> str:
    """A row that would be empty is left out, as is that of plans while the library has none."""
    steps, limits = results.programs.values(), [PROGRAMS.get(name) for name in results.programs]
    rows: dict[str, list[int | None]] = {
        "linalg32, as written": [step.written for step in steps],
        "its budget": [limit.written if limit else None for limit in limits],
        "linalg32, as `la.plan`": [step.planned for step in steps],
        "the plan's budget": [
            limit.planned if limit and step.planned else None
            for limit, step in zip(limits, steps, strict=True)
        ],
        "ulab": [limit.ulab if limit else None for limit in limits],
        "Eigen, in C++": [step.eigen for step in steps],
    }
    shown = [[name, *map(_figure, row)] for name, row in rows.items() if any(row)]
    return table(["cycles a step", *results.programs], shown)


def calls(results: Results) -> str:
    sizes, rows = sorted({n for _, n in results.calls}), []
    for call in dict.fromkeys(call for call, _ in results.calls):
        rows.append([f"`{call}`"])
        for n in sizes:
            timing = results.calls.get((call, n))
            limit = CALLS[call].limit(n, timing.plan) if timing else None
            rows[-1].append(_figure(timing.cycles if timing else None))
            rows[-1] += [
                _figure(CALLS[call].ulab.get(str(n))),
                _figure(limit[0] if limit else None),
            ]
    return table(["call", *(x for n in sizes for x in (f"n = {n}", "ulab", "budget"))], rows)


def memory(results: Results) -> str:
    rows = [
        [v.subject, f"{v.measured:,.0f}".replace("inf", "out of heap"), f"{v.limit:,}"]
        for v in results.memory
    ]
    return table(["", "bytes", "budget"], rows)


def sections(results: Results) -> dict[str, str]:
    """By title, the tables of those parts that have run, but for the long one of kernels."""
    parts = {
        "Whole programs": results.programs and programs(results),
        "Single calls": results.calls and calls(results),
        "Memory": results.memory and memory(results),
    }
    return {title: text for title, text in parts.items() if isinstance(text, str)}


def document(results: Results) -> str:
    parts = [
        "# linalg32 benchmark",
        "\n".join(f"- {name}: {value}" for name, value in results.about.items()),
        "## Budgets",
        summary(results),
        *(f"## {title}\n\n{text}" for title, text in sections(results).items()),
        "## Every call",
        timings(results),
    ]
    return "\n\n".join(parts) + "\n"
