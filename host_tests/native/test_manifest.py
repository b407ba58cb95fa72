"""The manifest's reader takes its notation, and names the kernel in which it finds a mistake."""

import pytest

from linalg32_host.build import manifest, python_tables
from linalg32_host.build.manifest import Fit, Learn, Require, Role
from linalg32_host.build.system import BuildError

START = "[statuses]\n[constants]\n[choices]\n"


def entry(operands, more="", pack="p"):
    return f'[packs.{pack}.k]\noperands = "{operands}"\ncontract = "None."\n{more}\n'


def test_given_operands_name_the_sizes_wherever_they_stand():
    (kernel,) = manifest.parse(START + entry("out: dense out (n + 1); a: in (n, c?)")).kernels
    assert kernel.operands[0].role == Role.MATRIX | Role.WRITTEN | Role.MADE | Role.DENSE
    assert list(kernel.steps()) == [
        Require(1, 1, 2),
        Learn("n", "first_size", 1),
        Learn("c", "second_size", 1),
        Fit(0, "n + 1", "NONE"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (entry("a in (n)"), "k: cannot read the operand 'a in"),
        (entry("a: input (n)"), "k: cannot read"),
        (entry("a: in out (n)"), "k: cannot read"),
        (entry("a: dense (n)"), "k: cannot read"),
        (entry("a: in"), "k: cannot read"),
        (entry("a: int (n)"), "k: cannot read"),
        (entry("a: dense float"), "k: cannot read"),
        (entry("a: in (n +)"), "k: cannot read"),
        (entry("a: in (l, m, n)"), "k: a has more than two dimensions"),
        (entry("a: in (n); a: out (n)"), "k: two operands are called a"),
        (entry("a: in (n); out: out (m)"), "k: no given operand has the size m"),
        (entry("a: in (n); out: out (m + 1)"), "k: nothing gives the size m"),
        (entry("n: int; a: in (*); out: out (*)"), "k: the operands that broadcast must come"),
        (entry("; ".join(f"a{i}: int" for i in range(17))), "k: a kernel has at most 16"),
        (entry("a: in (n)", "take_empty = true"), "k: an entry has no key take_empty"),
        ('[packs.p.k]\noperands = "a: in (n)"', "k: the entry lacks contract"),
        (entry("a: in (n)") + entry("a: in (n)", pack="q"), "two kernels are called k"),
        ("[packs.p.k", "kernels.toml: "),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(BuildError, match=message):
        manifest.parse(START + text)


def test_a_kernel_needs_its_python_twin(monkeypatch):
    known = manifest.parse(START + entry("a: in (n)", pack="svd"))
    monkeypatch.setattr(manifest, "load", lambda: known)
    with pytest.raises(BuildError, match="defines the twin k"):
        python_tables.generated_files()


def test_the_interface_number_follows_the_operands_and_not_the_words():
    def interface(text):
        return manifest.parse(START + text).interface

    first = entry("a: in (n)")
    assert interface(first) == interface(first.replace("None.", "Other words."))
    assert interface(first) != interface(entry("a: update (n)"))
