"""Rewrite the tables of functions in docs/ from the stubs. `make reference` runs this.

Such a table follows a line like `<!-- from the stubs: linalg32.fit -->`. The first cell of a row
picks a name; one that starts with a dot is a member of the nearest class above it.
"""

import re
from pathlib import Path

from public_names import Name, names_in

DOCS = Path(__file__).resolve().parents[1] / "docs"
_TABLE = re.compile(r"(<!-- from the stubs: ([\w.]+) -->\n\|.*\n\|.*\n)((?:\|.*\n)+)")


def rows(module: str, table: str) -> list[tuple[str, Name]]:
    """What each row describes, and a dot for a member."""
    found = []
    members: dict[str, Name] = {}
    for dot, word in re.findall(r"(?m)^\| `(\.?)(\w+)", table):
        name = members[word] if dot else names_in(module)[word]
        members = name.members or members
        found.append((dot, name))
    return found


def described_in(page: str) -> list[Name]:
    return [name for _, module, table in _TABLE.findall(page) for _, name in rows(module, table)]


def rewritten(page: str) -> str:
    return _TABLE.sub(lambda m: m[1] + "".join(_row(*row) for row in rows(m[2], m[3])), page)


def _row(dot: str, name: Name) -> str:
    parameters = str(name.signature or "").replace("'", '"').replace("Ellipsis", "...")
    parameters = parameters.replace(", /", "").replace("e-0", "e-")
    text = name.text.replace("|", r"\|")
    return f"| `{dot}{name.name}{parameters}` | {text} |\n"


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(rewritten(path.read_text(encoding="utf-8")), encoding="utf-8")
