"""The stubs have the library's own names, parameters and defaults, and docs/ has their text."""

import ast
import importlib
import inspect

import numpy as np
import pytest
from example_calls import INSTANCES, SETUP, classes, uses

import linalg32
from linalg32._array import methods
from public_names import MODULES, STUBS, names_in, public
from reference_tables import DOCS, described_in, rewritten

PAGES = {path.name: path.read_text(encoding="utf-8") for path in sorted(DOCS.glob("*.md"))}
GATHERING = "linalg32.fit", "linalg32.large"  # these only pass on the names of their files
OUTCOME = """
def described(x):
    if isinstance(x, tuple):
        return [described(part) for part in x]
    if hasattr(x, "tolist"):
        return x.tolist(), str(getattr(x, "dtype", ""))
    return x if isinstance(x, (float, int, bool, list, str)) else type(x).__name__

def outcomes(calls):
    found = []
    for call in calls:
        try:
            found.append(repr(described(eval(call))))
        except Exception as error:
            found.append("raises %s: %s" % (type(error).__name__, error))
    return found
"""


@pytest.fixture
def on_the_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {}
    exec(SETUP, scope)
    return lambda expression: eval(expression, scope)


def real_names(module):
    """Those in the tables of names that load on first use, and those that the module defines."""
    found = importlib.import_module(module)
    if module == "linalg32":
        return set(dir(found))
    names = {
        name
        for name, value in public(vars(found)).items()
        if getattr(value, "__module__", "") == module or (module in GATHERING and callable(value))
    }
    if module == "linalg32.numpy":
        candidates = {*dir(np), *found._HOMES.split(), *found._OTHER_NAMES} - {"linalg"}
        candidates |= {"plan", "add_scaled", "copy_block"}
        return {name for name in candidates if name[0] != "_" and hasattr(found, name)}
    return names | {name for name in getattr(found, "_SAME", "").split()}


@pytest.mark.parametrize("module", MODULES)
def test_a_module_has_the_names_of_its_stub(module):
    assert set(public(names_in(module))) == real_names(module)


def test_a_star_import_gives_the_names_that_the_stub_says():
    last = ast.parse((STUBS / "__init__.pyi").read_text(encoding="utf-8")).body[-1]
    assert set(ast.literal_eval(last.value)) == set(linalg32.__all__)


@pytest.mark.parametrize("name", classes())
def test_a_class_has_the_members_of_its_stub(on_the_host, name):
    real = {word for word in dir(on_the_host(INSTANCES[name])) if word[0] != "_"}
    if name == "Matrix":
        real |= {word for word in dir(np.ndarray) if word[0] != "_" and methods.named(word)}
    assert set(public(classes()[name].members)) == real


def test_functions_in_python_have_the_signatures_of_their_stubs(on_the_host):
    def plain(signature):
        return [(p.name, p.default) for p in signature.parameters.values()]

    compared = 0
    for use in filter(lambda use: use.name.signature, uses()):
        real = inspect.signature(on_the_host(use.expression))
        stated = plain(use.name.signature)
        is_bound_later = any(p.kind == p.VAR_POSITIONAL for p in real.parameters.values())
        if not is_bound_later and all(default is not ... for _, default in stated):
            assert stated == plain(real), use.expression
            compared += 1
    assert compared > 100


def outcomes(board, calls):
    parts = [calls[i : i + 10] for i in range(0, len(calls), 10)]
    found = [outcome for part in parts for outcome in board.call("outcomes", part)]
    return dict(zip(calls, found, strict=True))


def test_the_board_takes_the_parameters_and_defaults_of_the_stubs(unix_board):
    unix_board.exec(SETUP + OUTCOME)
    same = {use.call: use.same_calls() if use.name.signature else [] for use in uses()}
    found = outcomes(unix_board, [text for call in same for text in (call, *same[call])])
    assert [f"{call} {found[call]}" for call in same if found[call].startswith("raises")] == []
    assert [
        f"{other}: {found[other]}, not {found[call]}"
        for call in same
        for other in same[call]
        if found[other] != found[call]
    ] == []


def test_the_board_takes_no_more_arguments_than_the_stubs(unix_board):
    calls = []
    for use in uses():
        parameters = use.name.signature.parameters.values() if use.name.signature else None
        has_other_forms = use.key in ("eye", "transpose", "Matrix.reshape")
        if parameters is None or has_other_forms or "*" in str(use.name.signature).split(" *,")[0]:
            continue
        defaults = [p.default for p in parameters if p.kind != p.KEYWORD_ONLY][len(use.required) :]
        calls.append(use.with_arguments([*use.required, *map(repr, defaults), "None"]))
    unix_board.exec(SETUP + OUTCOME)
    found = outcomes(unix_board, calls)
    assert [call for call in calls if not found[call].startswith("raises TypeError")] == []


def test_every_name_has_a_docstring_that_the_docs_show():
    shown = {(name.name, name.text) for page in PAGES.values() for name in described_in(page)}
    assert [use.key for use in uses() if not use.name.text] == []
    # A method with a function's name and text needs no row of its own.
    assert [use.key for use in uses() if (use.name.name, use.name.text) not in shown] == []


@pytest.mark.parametrize("name", PAGES)
def test_the_tables_are_as_make_reference_leaves_them(name):
    assert rewritten(PAGES[name]) == PAGES[name]
