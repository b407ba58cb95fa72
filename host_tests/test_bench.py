"""The benchmark runs, reports, and judges by the right limits. Speed itself is `make bench`'s."""

import re

import pytest

from linalg32_host import cli
from linalg32_host.bench import figures
from linalg32_host.bench.budgets import RULES
from linalg32_host.bench.cases import CASES
from linalg32_host.bench.inputs import Problem
from linalg32_host.bench.results import Results, Timing
from linalg32_host.bench.selection import SIZES, Job, Selection
from linalg32_host.link.stopwatch import TICKS_PERIOD, Stopwatch, unwrapped
from linalg32_host.virtual_board import VirtualBoard


def job(case, n, backend="native"):
    return Job(case, backend, Problem(n))


@pytest.mark.parametrize(
    ("subject", "limit"),
    [
        (job("SVD.run", 16), 1_632_018 // 6 + 1500),
        (job("SVD.run", 32), 9_399_902 // 4 + 1500),
        (job("LU.run+solve", 8), 7929 // 2 + 3000),
        (job("matmul out", 16), 10_372),
        (job("svd", 8), 1000 + 30_000),
        (job("SVD.run warm", 8), 500),
        (job("svd", 8, "python"), 19_252_656 // 2),
        (job("Wahba.run", 3), 24_000),
    ],
)
def test_limits(subject, limit):
    results = Results(timings={job("SVD.run", 8): Timing(1000, 0)})
    assert results.budget(subject)[0] == limit


def test_the_worst_gap_comes_first_and_any_miss_fails():
    results = Results(timings={job("Wahba.run", 3): Timing(24_000, 0)})
    assert results.passed()
    results.timings[job("Wahba.run", 4)] = Timing(48_000, 0)
    results.timings[job("add out", 4)] = Timing(1, 16)
    assert [v.subject for v in results.verdicts()[:2]] == ["add out, 4x4", "Wahba.run, 4x4"]
    assert not results.passed()
    assert results.growth()[job("Wahba.run", 4)] == pytest.approx(2.41, abs=0.01)


def test_the_default_run_has_every_case_and_every_budget():
    jobs = set(Selection().jobs())
    assert {(j.case, j.backend) for j in jobs} == {
        (c, b) for c in CASES for b in ("native", "python")
    }
    for rule in RULES:
        sizes = [n for n in SIZES if rule.covers(n) and CASES[rule.case].only_size in (None, n)]
        assert sizes and {job(rule.case, n, rule.backend) for n in sizes} <= jobs


def test_every_public_function_has_a_case():
    import linalg32

    timed = " ".join(f"{case.setup} {case.statement}" for case in CASES.values())
    public = [name for name in linalg32._HOMES.split() if not name.startswith("_")]
    untimed = {name for name in public if f"la.{name}(" not in timed}
    assert untimed <= {"LinAlgError", "selftest"}


def test_the_stopwatch_counts_the_statement_alone(fresh_board):
    stopwatch = Stopwatch(fresh_board(None))
    assert stopwatch.measure("z = bytearray(999)", "pass", [], 1, 60) == (0, 0)
    assert stopwatch.measure("pass", "bytearray(1024)", [], 1, 60).allocated == 1024 + 16
    churn = "for _ in range(30): bytearray(10000)"
    assert stopwatch.measure("pass", churn, [], 1, 60).allocated is None


def test_a_count_past_the_clocks_period_is_recovered():
    assert unwrapped(-5, 3 * TICKS_PERIOD + 900) == 3 * TICKS_PERIOD - 5


def test_every_case_runs_and_is_reported(tmp_path):
    report, page = tmp_path / "report.md", tmp_path / "speed.md"
    page.write_text(f"before\n{figures.BEGIN}\nstale\n{figures.END}\nafter\n")
    options = ["--sizes=3", "--seeds=1", "--backend=native", f"--report={report}", f"--page={page}"]
    assert cli.main(["bench", *options]) == 0
    text = report.read_text()
    assert all(f"| {name}, 3x3" in text for name in CASES)
    assert re.search(r"SVD.run, 3x3 .* \d+\.\d+x \|", text)  # beside Eigen's checked run
    assert re.search(r"native code +\| +[1-9]\d?,\d{3} \|", text)
    assert re.fullmatch(r"before\n.*`SVD.run`.*\nafter\n", page.read_text(), re.DOTALL)
    assert "stale" not in page.read_text() and page.with_suffix(".png").exists()


def test_check_mode_fails_on_a_missed_budget(tmp_path, monkeypatch):
    monkeypatch.setattr("linalg32_host.bench.budgets.Rule.limit", lambda *_: 1)
    command = ["bench", "--only==trace", "--sizes=2", "--backend=native", f"--report={tmp_path}/r"]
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
