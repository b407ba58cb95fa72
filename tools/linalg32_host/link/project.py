"""Find the modules of a user's project that a board needs, and nothing else in its folder."""

import codecs
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from linalg32_host.errors import UserError

SUFFIXES = (".py", ".mpy")  # in the order that import tries them
# The line of an import and what continues it, even in a string or a comment. No parser is used,
# since a file with a syntax error must reach the board too.
_IMPORT = re.compile(
    r"^.*?\bimport\b(?:[^\n(\\]|\\\r?\n|\((?:[^()]|\([^()]*\))*\)|.)*", re.MULTILINE
)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


@dataclass
class Modules:
    """Files by their paths on a board, relative to a folder of sys.path."""

    sources: dict[str, Path] = field(default_factory=dict)
    contents: dict[str, bytes] = field(default_factory=dict)

    def summary(self) -> str:
        sizes = {target: len(data) for target, data in self.contents.items()}
        largest = self.sources[max(sizes, key=sizes.__getitem__)]
        return f"your modules ({sum(sizes.values()) // 1024} kB, the largest being {largest})"

    def top_names(self) -> list[str]:
        return sorted({re.split(r"[./]", target)[0] for target in self.sources})

    def add(self, target: PurePosixPath, source: Path) -> bytes:
        # Windows editors may add a byte order mark, which MicroPython would refuse.
        data = read_bytes(source).removeprefix(codecs.BOM_UTF8)
        self.sources[str(target)], self.contents[str(target)] = source, data
        return data


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None


def words_in(text: bytes) -> set[str]:
    return set(re.findall(r"\w+", text.decode(errors="replace")))


def names_imported_by(code: bytes) -> set[str]:
    """Every name that the code may import, and some more."""
    if b"__import__" in code or b"\0" in code:  # the name may be anywhere, as in a .mpy file
        return words_in(code)
    return words_in(" ".join(_IMPORT.findall(code.decode(errors="replace"))).encode())


def modules_named(names: Iterable[str], folders: Sequence[Path]) -> Modules:
    """The modules with these names, and those that they import in turn. The first folder wins."""
    modules, wanted = Modules(), {"__init__", *names}
    waiting = list(_top_entries(folders))
    while ready := [entry for entry in waiting if entry.target.stem in wanted]:
        waiting = [entry for entry in waiting if entry.target.stem not in wanted]
        for entry in ready:
            if entry.is_folder:
                waiting += entry.children()
            elif not entry.is_among(modules):
                wanted |= names_imported_by(modules.add(entry.target, entry.source))
    return modules


def all_modules(folder: Path, most_bytes: float = math.inf) -> Modules | None:
    """Every module of a folder and of its packages; None if they are more than `most_bytes`."""
    names, size = set(), 0
    waiting = [entry for entry in _top_entries([folder]) if entry.source != folder / "lib"]
    for entry in waiting:
        names.add(entry.target.stem)
        if entry.is_folder:
            children = list(entry.children())
            if not all(child.is_folder for child in children):
                waiting += children
        elif (size := size + entry.source.stat().st_size) > most_bytes:
            return None
    return modules_named(names, [folder])


@dataclass
class _Entry:
    source: Path
    target: PurePosixPath
    is_folder: bool = True
    above: tuple[Path, ...] = ()  # the folders on the way here, with links resolved

    def is_among(self, modules: Modules) -> bool:
        return any(str(self.target.with_suffix(suffix)) in modules.sources for suffix in SUFFIXES)

    def children(self) -> Iterator[_Entry]:
        """What import could find in this folder."""
        try:
            with os.scandir(self.source) as listing:
                entries = sorted(listing, key=lambda entry: entry.name, reverse=True)  # .py first
        except OSError:
            return
        here = self.source.resolve()
        is_environment = any(entry.name in _ENVIRONMENT_MARKS for entry in entries)
        if here in self.above or (self.above and is_environment):
            return
        for entry in entries:
            name, suffix = os.path.splitext(entry.name)
            if name.isidentifier() and (
                os.path.isfile(entry) if suffix in SUFFIXES else not suffix and os.path.isdir(entry)
            ):
                yield _Entry(Path(entry), self.target / entry.name, not suffix, (*self.above, here))


def _top_entries(folders: Sequence[Path]) -> Iterator[_Entry]:
    """A board's sys.path has its root and then lib/, so each folder's lib/ counts too."""
    for folder in folders:
        for top in (folder, folder / "lib"):
            for entry in _Entry(top, PurePosixPath()).children():
                if entry.target.stem not in ("linalg32", "__init__"):
                    yield entry
