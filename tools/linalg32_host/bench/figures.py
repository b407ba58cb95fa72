"""The generated part of docs/speed.md, and its chart."""

from pathlib import Path

from linalg32_host.bench import report
from linalg32_host.bench.budgets import ESP_DSP_PRODUCT
from linalg32_host.bench.cases import CASES
from linalg32_host.bench.inputs import Problem
from linalg32_host.bench.results import Results
from linalg32_host.bench.selection import Job
from linalg32_host.charts import new_figure
from linalg32_host.errors import UserError

BEGIN, END = "<!-- `make speed-page` writes from here -->", "<!-- to here -->"
SIZES = (3, 4, 6, 8, 16, 32, 64)
COMPARED = [case.name for case in CASES.values() if case.eigen]
_KERNELS = [*COMPARED, "SVD.run warm"]
_CAPTIONS = {
    "Whole programs": "Written as for numpy. The mean of 400 steps in a 200 kB heap, garbage "
    "collection included.",
    "Single calls": "On n×n matrices. The mean of 200 calls less the empty loop, garbage "
    "collection included.",
    "Kernels": "All but `eig` go through a plan or `out=`, and allocate nothing. In brackets "
    "is the speed-up over Eigen.\nSeeds: {}.",
    "Memory": "On the native backend.",
}


def shows(job: Job) -> bool:
    is_native_and_square = job.backend == "native" and job.problem.is_standard
    return is_native_and_square and job.case in _KERNELS and job.problem.size in SIZES


def surroundings(page: Path) -> tuple[str, str]:
    """The page's text before and after the generated part."""
    text = page.read_text(encoding="utf-8") if page.is_file() else ""
    if BEGIN not in text or END not in text:
        raise UserError(f"{page} lacks the lines {BEGIN} and {END}: name docs/speed.md")
    return text.partition(BEGIN)[0], text.partition(END)[2]


def update(page: Path, results: Results) -> None:
    before, after = surroundings(page)
    sections = {
        title: f"{_CAPTIONS[title]}\n\n{text}" for title, text in report.sections(results).items()
    }
    memory = sections.pop("Memory", None)
    if any(job.case in _KERNELS for job in results.timings):
        chart = page.with_suffix(".png")
        _draw(chart, COMPARED, results)
        picture = f"![Speed-up over Eigen against matrix size]({chart.name})"
        caption = _CAPTIONS["Kernels"].format(results.about["Seeds"])
        sections["Kernels"] = "\n\n".join([caption, _by_size(results), picture])
    if memory:
        sections["Memory"] = memory
    parts = [f"## {title}\n\n{text}" for title, text in sections.items()]
    page.write_text("\n\n".join([before + BEGIN, *parts, END + after]), encoding="utf-8")


def _by_size(results: Results) -> str:
    def cell(job: Job) -> str:
        timing = results.timings.get(job)
        if timing is None:
            return ""
        return f"{timing.cycles:,}" + (f" ({timing.speed_up}×)" if timing.eigen else "")

    rows = [
        [f"`{name}`", *(cell(Job(name, "native", Problem(n))) for n in SIZES)] for name in _KERNELS
    ]
    baseline = [f"{ESP_DSP_PRODUCT[n]:,}" if n in ESP_DSP_PRODUCT else "" for n in SIZES]
    rows.insert(_KERNELS.index("matmul out") + 1, ["esp-dsp's product", *baseline])
    return report.table(["n", *map(str, SIZES)], [row for row in rows if any(row[1:])])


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
