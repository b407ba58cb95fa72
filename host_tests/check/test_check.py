"""`linalg32 check`, from a file to what it prints, on the virtual board."""

import re

import numpy as np
import pytest

from linalg32_host import accuracy, cli
from linalg32_host.check import plot
from linalg32_host.check.operations import OPERATIONS

DEFINITE = "4;1;0,5\r\n1;3;0\r\n0,5;0;2\r\n"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def check(content, *options, name="a.csv"):
        (tmp_path / name).write_text(content)
        status = cli.main(["check", name, "--port", "virtual", *options])
        printed = capsys.readouterr()
        return status, printed.out if status == 0 else printed.out + printed.err

    return check


def printed_values(output, name):
    return [float(word) for word in re.search(rf"{name} =\n\[(.*?)\]", output)[1].split()]


@pytest.mark.parametrize("backend", ["native", "python"])
def test_prints_the_result_its_error_and_its_cost(check, backend):
    table = "\ufeffRun 1\nx,y,z\n1,2,3\n2,1,1\n3,1,2\n1,0,1\n"
    status, output = check(table, "--backend", backend, name='it\'s "a" $(file).csv')
    assert status == 0
    assert printed_values(output, "S") == pytest.approx([5.652116, 1.908116, 0.642399], abs=1e-5)
    assert f"on the {backend} backend" in output and "4x3; skipped row 1" in output
    assert re.search(r"Cycles: [1-9][\d,]+ modelled", output)
    assert "Error ratios, within" in output and re.search(r"Heap allocated: [1-9]", output)


@pytest.mark.parametrize("name", sorted(set(OPERATIONS) - {"svd"}))
def test_every_operation_agrees_with_numpy(check, tmp_path, name):
    (tmp_path / "b.csv").write_text("1\n2\n3\n")
    right_side = ["--rhs", "b.csv"] if OPERATIONS[name].has_right_side else []
    status, output = check(DEFINITE, "--op", name, *right_side)
    assert status == 0, output
    if OPERATIONS[name].reference:
        assert float(re.search(r"numpy's by (\S+)", output)[1]) < 1e-5


def test_the_last_column_is_the_right_side(check):
    _, output = check("1,1,5\n1,2,7\n1,3,9\n", "--op", "lstsq")
    assert printed_values(output, "x") == pytest.approx([3, 2], abs=1e-4)


@pytest.mark.parametrize(
    ("content", "options", "complaint"),
    [
        ("1,2\n2,4\n", ["--op", "inv"], "LinAlgError"),
        ("1,2\n3,4\n", ["--op", "solve"], "--rhs"),
        ("1,2\n3,\n", [], "row 2, column 2"),
        (("1," * 199 + "1\n") * 200, [], "--heap 8000"),
    ],
    ids=["singular", "no right side", "empty cell", "too large"],
)
def test_failures_take_one_line(check, content, options, complaint):
    status, output = check(content, *options)
    assert status == 1
    assert output.splitlines()[-1].startswith("linalg32: ") and complaint in output.splitlines()[-1]


def test_an_error_over_the_limit_fails(check, monkeypatch):
    monkeypatch.setattr(accuracy, "LIMIT", 1e-6)
    status, output = check(DEFINITE)
    assert status == 1 and "OVER" in output


@pytest.mark.parametrize("content", [DEFINITE, "0,0\n0,0\n"])
def test_plot_writes_a_picture(check, tmp_path, content):
    assert check(content, "--plot")[0] == 0
    assert (tmp_path / "a-check.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("symmetric", [False, True])
def test_convergence_is_followed_to_its_end(native_board, symmetric):
    a = np.random.default_rng(0).uniform(-1, 1, (8, 8)).astype("f")
    a += a.T
    native_board.put("a", a)
    values, left = plot.convergence(native_board, symmetric, 60)
    assert len(left) > 2 and left[0] > 1e-3 > left[-1]
    assert np.sort(abs(values))[::-1] == pytest.approx(np.linalg.svd(a)[1], abs=1e-5)
