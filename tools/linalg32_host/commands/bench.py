"""`linalg32 bench`: time the library on a board, against its budgets and Eigen."""

import argparse
import secrets
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from linalg32_host.bench import figures, loops, memory, profiler, programs, report
from linalg32_host.bench.budgets import CALLS
from linalg32_host.bench.cases import CASES
from linalg32_host.bench.inputs import ASPECTS, KINDS
from linalg32_host.bench.results import Results
from linalg32_host.bench.runner import run_jobs
from linalg32_host.bench.selection import PARTS, SIZES, Job, Selection
from linalg32_host.commands.options import add_port
from linalg32_host.errors import UserError
from linalg32_host.link import BACKENDS

LONGEST_TABLE_SHOWN = 60


class Work(NamedTuple):
    programs: list[str]
    calls: list[tuple[str, int]]
    jobs: list[Job]
    memory: bool


def _some_of(choices: Collection[object]) -> Callable[[str], list]:
    by_name = {str(choice): choice for choice in choices}

    def parse(text: str) -> list:
        for name in text.split(","):
            if name not in by_name:
                shown = (
                    f"{min(choices)} to {max(choices)}"
                    if isinstance(choices, range)
                    else ", ".join(by_name)
                )
                raise argparse.ArgumentTypeError(f"{name!r} is not among {shown}")
        return [by_name[name] for name in text.split(",")]

    return parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser, "virtual")
    add = parser.add_argument
    add(
        "--only",
        type=lambda text: text.split(","),
        default=(),
        metavar="NAMES",
        help="cases whose name contains one of these; =NAME is that case alone",
    )
    add(
        "--parts",
        type=_some_of(PARTS),
        default=PARTS,
        metavar=",".join(PARTS),
        help="default: all; kernels has a case for every public function",
    )
    add("--list", action="store_true", help="list the cases and their statements")
    add("--backend", choices=BACKENDS, help="default: both; python stops at 16 without --sizes")
    add(
        "--sizes",
        type=_some_of(range(SIZES[0], SIZES[-1] + 1)),
        default=(),
        metavar="N,N",
        help=f"from {SIZES[0]} to {SIZES[-1]}",
    )
    add(
        "--shapes",
        type=_some_of(ASPECTS),
        default=(),
        metavar=",".join(ASPECTS),
        help="n by n, 4n by n, or n by 4n",
    )
    add(
        "--kinds",
        type=_some_of(KINDS),
        default=(),
        metavar=",".join(KINDS),
        help="uniform in -1 to 1, of rank n/2, or scaled down to 1e-6",
    )
    add("--full", action="store_true", help="every size, shape and kind (slow)")
    add("--seeds", type=int, default=5, metavar="COUNT", help="matrices per median (default: 5)")
    add("--seed", default="0", metavar="N|fresh", help="the first seed (default: 0)")
    add("--no-eigen", action="store_true", help="leave out Eigen, which needs libeigen3-dev")
    add("--check", action="store_true", help="exit with 1 if a budget is missed")
    add("--profile", action="store_true", help="show cycles per function; needs a checkout")
    add(
        "--report",
        type=Path,
        default=Path("linalg32-bench.md"),
        help="gets every figure (default: %(default)s)",
    )
    add("--page", type=Path, metavar="FILE", help="rewrite the figures and chart of docs/speed.md")


def run(args: argparse.Namespace) -> int:
    if args.list:
        print("\n".join(f"{case.name:24}{case.statement}" for case in CASES.values()))
        print("Programs:", *programs.NAMES)
        print("Single calls:", "; ".join(CALLS))
        return 0
    backends = [args.backend] if args.backend else ["native"] if args.profile else BACKENDS
    selection = Selection(args.only, backends, args.sizes, args.shapes, args.kinds, args.full)
    work, seeds = _chosen_work(args, selection), _seeds(args)
    if not (work.jobs if args.profile else any(work)):
        raise UserError("no case matches: `linalg32 bench --list` shows their names")
    if (args.profile or args.page) and args.port != "virtual":
        raise UserError("--profile and --page use the cycle model: add --port virtual")
    if args.profile:
        if not (args.only and args.sizes):
            raise UserError("--profile needs --only and --sizes, as in --only =SVD.run --sizes 8")
        for profile in profiler.profiles(work.jobs, seeds[0]):
            print(profile, end="\n\n")
        return 0
    if args.page:
        figures.surroundings(args.page)  # fail now rather than after the run
    results = _measure(args, work, seeds)
    for text in report.sections(results).values():
        print(text, end="\n\n")
    if 0 < len(results.timings) <= LONGEST_TABLE_SHOWN:
        print(report.timings(results), end="\n\n")
    print(f"{report.summary(results)}\n\nThe whole report is in {args.report}")
    if args.page:
        figures.update(args.page, results)
    return int(bool(results.errors) or (args.check and not results.passed()))


def _chosen_work(args: argparse.Namespace, selection: Selection) -> Work:
    jobs = selection.chosen() if args.profile or args.page else selection.jobs()
    # Only the kernels' part runs on the Python backend too.
    parts = set(args.parts) & {"kernels"} if args.backend == "python" else args.parts
    sizes = [n for n in loops.CALL_SIZES if n in (args.sizes or loops.CALL_SIZES)]
    return Work(
        [name for name in programs.NAMES if "programs" in parts and selection.wants_name(name)],
        [(x, n) for x in CALLS for n in sizes if "calls" in parts and selection.wants_name(x)],
        [job for job in jobs if "kernels" in parts and (not args.page or figures.shows(job))],
        "memory" in parts and not args.only,
    )


def _seeds(args: argparse.Namespace) -> range:
    if args.seeds < 1 or not (args.seed == "fresh" or args.seed.isdecimal()):
        raise UserError("--seeds takes a count from 1, and --seed a whole number or 'fresh'")
    first = secrets.randbelow(10**9) if args.seed == "fresh" else int(args.seed)
    return range(first, first + args.seeds)


def _measure(args: argparse.Namespace, work: Work, seeds: range) -> Results:
    virtual = args.port == "virtual"
    results = Results(
        about={
            "Date": f"{datetime.now(UTC):%Y-%m-%d}",
            "linalg32": version("linalg32"),
            "Cycles": "modelled, on an emulated core" if virtual else "the board's own counter",
            "Seeds": f"{seeds[0]} to {seeds[-1]}",
            "Run": "incomplete",
        }
    )
    try:
        args.report.touch()
    except OSError as error:
        raise UserError(f"cannot write {args.report}: {error.strerror}") from error
    try:
        with_eigen = virtual and not args.no_eigen
        if work.programs:
            loops.time_programs(args.port, work.programs, with_eigen, results)
        if work.calls:
            loops.time_calls(args.port, work.calls, seeds, results)
        run_jobs(args.port, work.jobs, seeds, with_eigen, results)
        if work.memory:
            results.memory = memory.verdicts(args.port, seeds[0])
        results.about["Run"] = "complete"
    finally:
        if results.timings or results.errors or report.sections(results):
            args.report.write_text(report.document(results), encoding="utf-8")
    return results
