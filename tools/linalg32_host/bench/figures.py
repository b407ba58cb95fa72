"""The generated part of docs/speed.md, and its chart."""

from pathlib import Path

from linalg32_host.bench.cases import CASES
from linalg32_host.bench.inputs import Problem
from linalg32_host.bench.report import summary, table
from linalg32_host.bench.results import Results
from linalg32_host.bench.selection import SIZES, Job
from linalg32_host.charts import new_figure
from linalg32_host.errors import UserError

BEGIN, END = "<!-- `make speed-page` writes from here -->", "<!-- to here -->"
_OTHER_CALLS = ("SVD.run warm", "svd", "eigh", "solve", "inv", "lstsq", "a @ b", "Wahba.run")


def surroundings(page: Path) -> tuple[str, str]:
    """The page's text before and after the generated part."""
    text = page.read_text(encoding="utf-8") if page.is_file() else ""
    if BEGIN not in text or END not in text:
        raise UserError(f"{page} lacks the lines {BEGIN} and {END}: name docs/speed.md")
    return text.partition(BEGIN)[0], text.partition(END)[2]


def update(page: Path, results: Results) -> None:
    before, after = surroundings(page)
    chart = page.with_suffix(".png")
    compared = [case.name for case in CASES.values() if case.eigen]
    _draw(chart, compared, results)
    parts = [
        f"![Speed-up over Eigen against matrix size]({chart.name})",
        f"Modelled cycles for random n×n matrices, and in brackets the speed-up over Eigen. "
        f"Seeds: {results.about['Seeds']}.",
        _by_size(
            [(name, "native") for name in (*compared, *_OTHER_CALLS)] + [("svd", "python")], results
        ),
        table(
            ["memory", "bytes", "budget"],
            [[v.subject, f"{v.measured:,.0f}", f"{v.limit:,}"] for v in results.memory],
        ),
        summary(results, closest=0),
    ]
    page.write_text("\n\n".join([before + BEGIN, *parts, END + after]), encoding="utf-8")


def _by_size(calls: list[tuple[str, str]], results: Results) -> str:
    def cell(job: Job) -> str:
        timing = results.timings.get(job)
        if timing is None:
            return ""
        return f"{timing.cycles:,}" + (f" ({timing.speed_up}×)" if timing.eigen else "")

    rows = [
        [f"`{name}`" + (", Python backend" if backend == "python" else "")]
        + [cell(Job(name, backend, Problem(n))) for n in SIZES]
        for name, backend in calls
    ]
    return table(["n", *map(str, SIZES)], rows)


def _draw(path: Path, names: list[str], results: Results) -> None:
    figure = new_figure(8, 4)
    axes = figure.subplots()
    for name in names:
        timings = {n: results.timings.get(Job(name, "native", Problem(n))) for n in SIZES}
        points = {n: t.eigen / t.cycles for n, t in timings.items() if t and t.eigen}
        axes.loglog(list(points), list(points.values()), "o-", label=name, base=2)
    axes.axhline(1, color="black", linewidth=1)
    axes.set_xticks(SIZES, map(str, SIZES))
    axes.yaxis.set_major_formatter("{x:.3g}×")
    axes.set(xlabel="n", ylabel="Eigen's cycles ÷ linalg32's")
    axes.set_title("A call from Python against Eigen in C++ (modelled cycles)")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center")
    figure.savefig(path, dpi=110)
