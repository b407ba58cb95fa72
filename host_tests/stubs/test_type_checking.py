"""What `mypy --strict` makes of users' programs, with the package as it is installed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from example_calls import SETUP, uses

from doc_examples import examples
from public_names import STUBS

CHECKOUT = Path(__file__).resolve().parents[2]
PRELUDE = """import linalg32 as la
from linalg32 import cplx, fit, numpy as np
A, v = la.eye(2), la.ones(2)
def step(x: la.Matrix, z: float) -> la.Matrix: return A @ x + z
"""
RIGHT = """\
rows = [[0, 1], [0.5, 2]]; la.array(rows)
la.solve([[1, 0], [0.5, 1]], (1, 2.5)); la.array([v, [1, 2]]); la.array(range(3))
a: float = A.sum() + A[0, 1] + v[0] + np.linalg.norm(v) + np.sin(1) + float(v @ v)
b: la.Matrix = 2 * A.T @ A - 1 / A[:, :1] + abs(-A) ** 2 + [1, 2] @ A + A.mean(axis=0)
c: np.ndarray = np.where((A > 0) & ~(A == 1), A, 0)[A > 0]
d: int = [1, 2][v.argmax()] + la.matrix_rank(A) + A.shape[0]
A[0] = v; A[:, 1] = 0; A[A > 0] = [1, 2]; A[..., 0] += 1; A[[0, 1], [1, 0]] = 2; A @= A
U, S, Vh = la.svd(A); S = la.svd(A, compute_uv=False); R = la.qr(A, "r"); Q, R = la.qr(A)
e: la.Matrix = la.plan(step, v, 0.0)(v, 1)
f: complex = la.eig(A)[1][0, 0]; g: la.Matrix = abs(la.roots([1, 2]))
w, (re, im) = cplx.eigh(A, A); h: float = fit.polyfit(v, v, 1)(0.5)
np.zeros((2, 2), dtype=np.float32); np.ones(2, bool); A.astype(int); np.eye(2, M=3)
import numpy; la.array(numpy.eye(2)); numpy.asarray(A.tolist())
"""
WRONG = """\
la.svdd(A)
la.svd(A, method="lapack")
la.svd(A, full_matrix=True)
U, S = la.svd(A)
x, residuals = la.lstsq(A, v)
la.solve(A)
la.solve(A, "text")
la.zeros(2, 3)
la.zeros(2.5)
la.zeros(2, dtype=str)
la.add(A, A, out=[0, 0])
la.det(A).T
la.inv(la.eigvals(A))
la.array([[[1.0]]], dtype="int8")
la.inv([[[1.0]]])
A.shape = (4,)
A.transposed
(A @ A).transposed
A[0.5]
A @ 2
A + None
text: str = A.sum()
np.solve(A, v)
np.linalg.eigh(A, UPLO="X")
la.LU(2).U
la.plan(step, v)
la.plan(step, v, 0.0)(v)
la.plan(step, v, 0.0)(1.0, v)
fit.Ellipsoid().solve(model="cube")
fit.polyfit(v, v, 1)(v).is_integer()
"""


@pytest.fixture(scope="module")
def mypy(tmp_path_factory):
    """Checks programs, by name, far from the checkout. It gives the lines of the report."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "micropython.pyi").write_text(
        "def heap_lock() -> int: ...\nheap_unlock = heap_lock\n"
    )

    def check(programs, *options):
        for name, text in programs.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", *options]
        done = subprocess.run([*command, *programs], cwd=folder, capture_output=True, text=True)
        assert done.returncode in (0, 1) and not done.stderr, done.stdout + done.stderr
        return done.stdout.splitlines()

    return check


def texts(folder, pattern):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob(pattern)}


def test_the_stubs_themselves(mypy):
    files = {f"copy_of/{path.relative_to(STUBS)}": path for path in STUBS.rglob("*.pyi")}
    stubs = {name: path.read_text(encoding="utf-8") for name, path in files.items()}
    # A function's last overload also takes what an earlier one gives a narrower type.
    assert mypy(stubs, "--disable-error-code=overload-overlap") == []


def test_right_programs_pass(mypy):
    assert mypy(texts(CHECKOUT / "firmware" / "examples", "*.py") | {"a.py": PRELUDE + RIGHT}) == []


def test_each_wrong_line_fails(mypy):
    lines = (PRELUDE + WRONG).splitlines()
    report = "\n".join(mypy({"wrong.py": PRELUDE + WRONG}))
    failed = {lines[int(n) - 1] for n in re.findall(r"wrong.py:(\d+): error", report)}
    assert failed == set(WRONG.splitlines())


def test_programs_with_no_annotations_pass(mypy):
    """The docs' examples, and the benchmark's programs with linalg32.numpy for their `np`."""
    pages = texts(CHECKOUT / "docs", "*.md") | texts(CHECKOUT, "README.md")
    programs = {
        f"page_{i}.py": "import linalg32 as la\n"
        + "".join(e.code for e in examples(page) if not (e.mark or e.error))
        for i, page in enumerate(pages.values())
    }
    for name, text in texts(CHECKOUT / "tools/linalg32_host/bench/programs", "[a-z]*.py").items():
        programs[name] = "from linalg32 import numpy as np\n" + text.replace("make(np)", "make()")
    options = "--allow-untyped-defs", "--allow-untyped-calls", "--allow-redefinition"
    assert mypy(programs, *options, "--local-partial-types") == []


def type_of(value):
    if isinstance(value, tuple):
        return f"tuple[{', '.join(map(type_of, value))}]"
    return "None" if value is None else type(value).__name__


def test_results_have_the_types_that_mypy_expects(mypy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {}
    exec(SETUP, scope)
    results = {use.call: eval(use.call, scope) for use in uses()}
    calls = [call for call, result in results.items() if not callable(result)]
    program = SETUP + "".join(f"reveal_type({call})\n" for call in calls)
    report = mypy({"calls.py": program}, "--disable-error-code=func-returns-value")
    assert [line for line in report if "Revealed type" not in line] == []
    for call, line in zip(calls, report, strict=True):
        expected = re.sub(r"\w+\.(?=\w)", "", line.split('"', 1)[1][:-1])
        real = type_of(results[call])
        pattern = {"Any": ".*", "Literal['native'] | Literal['python']": "str"}.get(expected)
        if pattern is None:  # the length of a tuple, and what a list or an array holds, may be open
            pattern = re.sub(r"\[(int|Matrix), \.\.\.]", r"[\1(, \1)*]", expected)
            pattern = re.sub(r"(?<=list)\[Matrix]|\[(Any|float)]| \| Any", "", pattern).replace(
                " | ", "|"
            )
            pattern = pattern.replace("[", r"\[")
        assert re.fullmatch(pattern, real), f"{call} gives {real}, not {expected}"
