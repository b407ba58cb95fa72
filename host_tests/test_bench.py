"""The benchmark runs, reports, and judges by the right limits. Speed itself is `make bench`'s."""

import re
from contextlib import nullcontext

import numpy as np
import pytest

from linalg32_host import cli
from linalg32_host.bench import figures, loops, programs, report
from linalg32_host.bench.budgets import CALLS, RULES
from linalg32_host.bench.cases import CASES
from linalg32_host.bench.inputs import Problem
from linalg32_host.bench.results import CallTiming, ProgramTiming, Results, Timing
from linalg32_host.bench.selection import Job, Selection
from linalg32_host.link import open_board
from linalg32_host.link.stopwatch import TICKS_PERIOD, Stopwatch, unwrapped
from linalg32_host.virtual_board import VirtualBoard


def job(case, n, backend="native"):
    return Job(case, backend, Problem(n))


@pytest.mark.parametrize(
    ("subject", "limit"),
    [
        (job("SVD.run", 8), 149_117 // 5 + 1000),
        (job("SVD.run", 16), 1_130_332 // 8 + 1000),
        (job("Eigh.run", 16), 244_636 * 2 // 7 + 1000),
        (job("LU.run+solve", 8), 5669 // 2 + 2000),
        (job("matmul out", 16), 7406),
        (job("matmul out", 17), 8860),
        (job("SVD.run warm", 8), 2000),
        (job("Eigh.run jacobi warm", 8), 1500),
    ],
)
def test_limits(subject, limit):
    results = Results(timings={job(x, 8): Timing(1000, 0) for x in ("SVD.run", "Eigh.run jacobi")})
    assert results.budget(subject)[0] == limit


def test_the_worst_gap_comes_first_and_any_miss_fails():
    results = Results(timings={job("matmul out", 4): Timing(1179, 0)})
    assert results.passed()
    results.timings[job("matmul out", 8)] = Timing(4 * 1179, 0)
    results.timings[job("add out", 4)] = Timing(1, 16)
    assert [v.subject for v in results.verdicts()[:2]] == ["add out, 4x4", "matmul out, 8x8"]
    assert not results.passed()
    assert results.growth()[job("matmul out", 8)] == pytest.approx(2)


def test_the_limits_of_programs_and_single_calls():
    results = Results(programs={"arm": ProgramTiming(1), "heat": ProgramTiming(1)})
    assert "la.plan" not in report.programs(results)
    results.programs["plane"] = ProgramTiming(1, planned=1)
    assert "la.plan" in report.programs(results)
    results.calls = {(call, n): CallTiming(1) for call in ("A @ B", "A + B") for n in (3, 8)}
    results.calls["la.lstsq(A, v)", 3] = CallTiming(1, plan=500)
    assert {v.subject: v.limit for v in results.verdicts()} == {
        "arm as written": 200_000,
        "plane as written": 45_000,
        "plane as la.plan": 14_000,
        "A @ B, n = 3": 2982,
        "A @ B, n = 8": 12_416,
        "A + B, n = 3": 2180,
        "la.lstsq(A, v), n = 3": 10_500,
    }


def test_a_plan_is_timed_with_the_heap_locked(monkeypatch):
    load = loops.load_program
    results = Results()
    with open_board() as board:
        board.exec("la.plan = None")
        monkeypatch.setattr(loops, "open_board", lambda *_: nullcontext(board))
        # This stand-in for a plan allocates, as the function itself does.
        stand_in = "la.plan = lambda step, *arguments: step"
        monkeypatch.setattr(loops, "load_program", lambda *x: (load(*x), board.exec(stand_in)))
        loops.time_programs("virtual", ["tracker"], False, results)
    assert results.programs["tracker"].written > 0
    assert "MemoryError" in results.errors["tracker as la.plan"]


def test_a_program_that_gives_other_numbers_is_not_timed():
    with pytest.raises(programs.Disagreement, match="after 3 steps of tracker"):
        programs.require_agreement("tracker", "linalg32", 3, np.zeros(2))


def test_the_default_run_has_every_case_and_every_budget():
    jobs = set(Selection().jobs())
    assert {(j.case, j.backend) for j in jobs} == {
        (c, b) for c in CASES for b in ("native", "python")
    }
    for rule in RULES:
        sizes = [n for n in (*figures.SIZES, 17, 33) if rule.covers(n)]
        sizes = [n for n in sizes if n in figures.SIZES or rule.no_multiple_of]
        assert sizes and {job(rule.case, n, rule.backend) for n in sizes} <= jobs


def test_every_public_function_has_a_case():
    import linalg32

    timed = " ".join(f"{case.setup} {case.statement}" for case in CASES.values())
    public = [name for name in linalg32._HOMES.split() if not name.startswith("_")]
    untimed = {name for name in public if f"la.{name}(" not in timed}
    assert untimed <= {"selftest", "plan", "e", "pi", "inf", "nan", "newaxis", "float32"}


def test_the_stopwatch_counts_the_statement_alone(fresh_board):
    stopwatch = Stopwatch(fresh_board(None))
    assert stopwatch.measure("z = bytearray(999)", "pass", [], 1, 60) == (0, 0)
    assert stopwatch.measure("pass", "bytearray(1024)", [], 1, 60).allocated == 1024 + 16
    churn = "for _ in range(30): bytearray(10000)"
    assert stopwatch.measure("pass", churn, [], 1, 60).allocated is None


def test_a_count_past_the_clocks_period_is_recovered():
    assert unwrapped(-5, 3 * TICKS_PERIOD + 900) == 3 * TICKS_PERIOD - 5


def test_every_case_runs_and_is_reported(tmp_path):
    options = ["--sizes=3", "--seeds=1", "--backend=native", f"--report={tmp_path}/r"]
    assert cli.main(["bench", *options]) == 0
    text = (tmp_path / "r").read_text()
    assert all(f"| {name}, 3x3" in text for name in CASES)
    assert all(f"| `{call}`" in text for call in CALLS)
    assert re.search(r"\| linalg32, as written +(\| +[\d,]+ )" + f"{{{len(programs.NAMES)}}}", text)
    assert re.search(r"\| Eigen, in C\+\+ +(\| +[\d,]+ ){5}", text)
    assert re.search(r"SVD.run, 3x3 .* \d+\.\d+x \|", text)  # beside Eigen's checked run
    assert re.search(r"native code in the largest file +\| +[1-9]\d?,\d{3} \|", text)


def test_the_page_is_rewritten_between_its_marks(tmp_path):
    page = tmp_path / "speed.md"
    page.write_text(f"before\n{figures.BEGIN}\nstale\n{figures.END}\nafter\n")
    options = ["--only==SVD.run,tracker,=A @ B", "--sizes=3", "--seeds=1", f"--page={page}"]
    assert cli.main(["bench", *options, f"--report={tmp_path}/r"]) == 0
    assert re.fullmatch(r"before\n.*tracker.*`A @ B`.*`SVD.run`.*\nafter\n", page.read_text(), re.S)
    assert "stale" not in page.read_text() and page.with_suffix(".png").exists()


def test_check_mode_fails_on_a_missed_budget(tmp_path, monkeypatch):
    monkeypatch.setattr("linalg32_host.bench.budgets.Rule.limit", lambda *_: 1)
    command = [
        "bench",
        "--only==QR.run",
        "--sizes=3",
        "--no-eigen",
        "--backend=native",
        f"--report={tmp_path}/r",
    ]
    assert (cli.main(command), cli.main([*command, "--check"])) == (0, 1)


def test_the_profile_accounts_for_the_call(capsys):
    assert cli.main(["bench", "--profile", "--only==SVD.run", "--sizes=16"]) == 0
    rows = re.findall(r"\| (.+?) +\| +[\d,]+ \| +([\d.]+)% \|", capsys.readouterr().out)
    assert not rows[0][0].startswith("MicroPython")
    assert 90 < sum(float(share) for _, share in rows) < 101


def test_a_serial_board_gets_a_report_and_keeps_its_files(tmp_path):
    report = tmp_path / "report.md"
    with VirtualBoard() as device:
        (device.folder / "bench.npy").write_text("the owner's")
        options = ["--only==save,=svd", "--sizes=2,128", "--backend=native", f"--report={report}"]
        assert cli.main(["bench", "--port", device.port, *options]) == 0
        assert [file.read_text() for file in device.folder.iterdir()] == ["the owner's"]
    assert "| save, 2x2" in report.read_text() and "- Run: complete" in report.read_text()
    assert "Too large for this board: svd, 128x128" in report.read_text()
