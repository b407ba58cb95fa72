"""Every Python example in the README and docs/ runs on a board and prints what the page shows."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

import linalg32
from doc_examples import examples, matches
from linalg32_host.link import BoardError

CHECKOUT = Path(__file__).resolve().parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted([*CHECKOUT.glob("README.md"), *CHECKOUT.glob("docs/*.md")])
}
FOR_A_BOARD = [name for name, page in PAGES.items() if any(not e.mark for e in examples(page))]

# docs/arrays.md says that the Python backend prints this on the unix port.
PORT_WARNING = "linalg32: on this port a *= b and a /= b make a new array; write a[:] = a * b\n"


def run(board, example):
    code = example.code
    if example.echoes and isinstance(ast.parse(code).body[-1], ast.Expr):
        code = f"_ = (\n{code})\nif _ is not None: print(repr(_))"
    if not example.error:
        return example.output, board.exec(code).removeprefix(PORT_WARNING)
    with pytest.raises(BoardError) as caught:
        board.exec(code)
    return example.error, str(caught.value)


@pytest.mark.parametrize("name", FOR_A_BOARD)
def test_examples_print_what_is_shown(board, boards, port, name):
    if (port, board.backend, name) == ("virtual", "python", "reference.md"):
        board = boards.get(port, "python", heap_kb=400)  # it loads nearly all of the library
    for example in examples(PAGES[name]):
        if not example.mark:
            shown, printed = run(board, example)
            assert shown is None or matches(shown, printed), f"{example.code}printed\n{printed}"


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if "```python" in page])
def test_no_example_is_missed_or_malformed(name):
    found = list(examples(PAGES[name]))
    assert len(found) >= PAGES[name].count("```python")
    for example in found:
        ast.parse(example.code)


@pytest.mark.parametrize(
    "shown, printed, expected",
    [
        ("Matrix([5.652, 1, 0])", "Matrix([5.652116,  0.9999999,\n -1.2e-08])", True),
        ("5.652", "5.654", False),
        ("rank 2", "rank 3", False),
        ("1.5e-07", "2.5e-07", False),
        ("0.5", "-0.5", False),
        ("True", "False", False),
        ("a ... d", "a b c d", True),
        ("a ... d", "a b c", False),
        ("", "surprise", False),
    ],
)
def test_what_counts_as_the_same_output(shown, printed, expected):
    assert matches(shown, printed) is expected


def anchors(path):
    titles = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    broken = []
    for page in [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")]:
        text = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
        for file, anchor in re.findall(r"]\((?!http)([\w./-]*)#?([\w-]*)\)", text):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_one_version_everywhere():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    newest = re.search(r"## (\d\S+)", (CHECKOUT / "CHANGELOG.md").read_text(encoding="utf-8"))[1]
    assert linalg32.__version__ == project["version"] == newest
