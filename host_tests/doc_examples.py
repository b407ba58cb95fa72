"""Find the Python examples in a Markdown page, and compare output with what the page shows."""

import doctest
import re
from dataclasses import dataclass
from decimal import Decimal

_BLOCK = re.compile(
    r"(?:^<!-- (?P<mark>on the host|fragment) -->\n+)?"
    r"^```python\n(?P<code>.*?)^```\n"
    r"(?:\n*(?:[^`#\n][^\n]*\n+)?```text\n(?P<output>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)
_NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_TOKEN = re.compile(rf"\.\.\.|{_NUMBER}|\w+|\S")


@dataclass
class Example:
    code: str
    output: str | None = None  # None if the page shows none
    error: str | None = None
    echoes: bool = False  # as at the prompt
    mark: str | None = None


def examples(page):
    for block in _BLOCK.finditer(page):
        if not block["code"].startswith(">>>"):
            yield Example(block["code"], block["output"], mark=block["mark"])
            continue
        for line in doctest.DocTestParser().get_examples(block["code"]):
            yield Example(line.source, line.want, line.exc_msg, True, block["mark"])


def matches(shown, printed):
    """White space is ignored, `...` is anything, and numbers agree to the digits shown."""
    shown, printed = _TOKEN.findall(shown), _TOKEN.findall(printed)
    sizes = [abs(float(x)) for x in shown if re.fullmatch(_NUMBER, x)]
    noise = 1e-5 * max(sizes, default=0)
    reached = {0}  # the counts of printed tokens that the shown ones so far can stand for
    for token in shown:
        if token == "..." and reached:
            reached = set(range(min(reached), len(printed) + 1))
        else:
            reached = {i + 1 for i in reached - {len(printed)} if _same(token, printed[i], noise)}
    return len(printed) in reached


def _same(shown, printed, noise):
    if not (re.fullmatch(_NUMBER, shown) and re.fullmatch(_NUMBER, printed)):
        return shown == printed
    last_place = 10.0 ** Decimal(shown).as_tuple().exponent if "." in shown else 0
    return abs(float(shown) - float(printed)) <= max(1.01 * last_place, noise)
