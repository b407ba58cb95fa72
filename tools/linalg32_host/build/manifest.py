"""Read firmware/kernels.toml. docs/internals.md explains its notation."""

import ast
import re
import tomllib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntFlag
from functools import cache, reduce
from operator import or_

from linalg32_host.build.system import BuildError
from linalg32_host.paths import LIBRARY

PATH = LIBRARY.parent / "kernels.toml"
CORE = "array"  # the pack that is built into the core
BROADCAST = "*"
MOST_OPERANDS = 16  # kernel_t has a bit for each


class Role(IntFlag):
    """What a kernel does with a matrix. The roles of other operands lack MATRIX."""

    MATRIX = 1
    WRITTEN = 2
    MADE = 4  # by the binding, if None is given
    SCRATCH = 8
    DENSE = 16
    OPTIONAL = 32
    IN_PLACE = 64
    WHOLE = 128  # a result that is an integer


OTHER_ROLES = {"INTEGER": 0, "NUMBER": 2, "STATE": 4}
_WORDS = {
    "int": OTHER_ROLES["INTEGER"],
    "float": OTHER_ROLES["NUMBER"],
    "state": OTHER_ROLES["STATE"],
    "in": Role.MATRIX,
    "update": Role.MATRIX | Role.WRITTEN,
    "out": Role.MATRIX | Role.WRITTEN | Role.MADE,
    "work": Role.MATRIX | Role.WRITTEN | Role.MADE | Role.SCRATCH | Role.DENSE,
    "dense": Role.DENSE,
    "optional": Role.OPTIONAL,
    "whole": Role.WHOLE,
    "in-place": Role.IN_PLACE,
}
_QUALIFIERS = ("dense", "optional", "whole", "in-place")
_OPERAND = re.compile(r"\s*(\w+): ([a-z -]+?)\s*(?:\((.*)\))?\s*", re.DOTALL)


@dataclass(frozen=True)
class Operand:
    name: str
    role: int
    sizes: tuple[str, ...] = ()  # expressions; one that ends in ? may be absent


@dataclass(frozen=True)
class Define:
    """A step of checking the shapes: give a name a value. Expressions are valid C and Python."""

    name: str
    expression: str


@dataclass(frozen=True)
class Learn:
    """A step: take a name's value from an operand, by a function of shapes.h."""

    name: str
    function: str
    index: int


@dataclass(frozen=True)
class Require:
    """A step: an operand has at least so many dimensions, and at most so many."""

    index: int
    least: int
    most: int


@dataclass(frozen=True)
class Fit:
    """A step: an operand has these two sizes, or is made with them."""

    index: int
    first: str
    second: str


@dataclass(frozen=True)
class Broadcast:
    """A step: the first operands broadcast to the last of them."""

    count: int


Step = Define | Learn | Require | Fit | Broadcast


@dataclass(frozen=True)
class Kernel:
    name: str
    pack: str
    operands: tuple[Operand, ...]
    where: dict[str, str]
    contract: str
    takes_empty: bool

    @property
    def names(self) -> str:
        return " ".join([self.name, *(operand.name for operand in self.operands)])

    def steps(self) -> Iterator[Step]:
        """How to check the shapes: given operands first, since they name the sizes."""
        known: set[str] = set()
        if count := sum(operand.sizes == (BROADCAST,) for operand in self.operands):
            yield Broadcast(count)
        shaped = [
            (i, x) for i, x in enumerate(self.operands) if i >= count and x.role & Role.MATRIX
        ]
        for index, operand in sorted(shaped, key=lambda pair: bool(pair[1].role & Role.MADE)):
            sizes = [size.removesuffix("?") for size in operand.sizes]
            fresh = [x for x in sizes if x.isidentifier() and not self._is_defined(x, known)]
            if fresh:
                if operand.role & (Role.MADE | Role.OPTIONAL):
                    raise BuildError(f"{self.name}: no given operand has the size {fresh[0]}")
                absent = sum(size.endswith("?") for size in operand.sizes)
                yield Require(index, len(sizes) - absent, len(sizes))
                for size, function in zip(sizes, _size_functions(operand.sizes), strict=True):
                    if size in fresh and size not in known:
                        known.add(size)
                        yield Learn(size, function, index)
            if len(set(fresh)) < len(sizes) or not sizes:
                for size in sizes:
                    yield from self._definitions(size, known)
                first, second = [*map(self._by_index, sizes), "NONE", "NONE"][:2]
                yield Fit(index, first, second)

    def _is_defined(self, name: str, known: set[str]) -> bool:
        return name in known or name in self.where or name in self.names.split()[1:]

    def _definitions(self, expression: str, known: set[str]) -> Iterator[Step]:
        """The steps that an expression needs first."""
        names = self.names.split()[1:]
        for name in dict.fromkeys(re.findall(r"\b[A-Za-z_]\w*\b(?!\()", expression)):
            if name in known:
                continue
            known.add(name)
            if name in self.where:
                yield from self._definitions(self.where[name], known)
                yield Define(name, self._by_index(self.where[name]))
            elif name not in names:
                raise BuildError(f"{self.name}: nothing gives the size {name}")
            elif self.operands[names.index(name)].role == OTHER_ROLES["INTEGER"]:
                yield Learn(name, "integer_of", names.index(name))

    def _by_index(self, expression: str) -> str:
        names = self.names.split()[1:]
        return re.sub(
            r"left_out\((\w+)\)", lambda m: f"left_out(op, {names.index(m[1])})", expression
        )


def _size_functions(sizes: tuple[str, ...]) -> tuple[str, ...]:
    if len(sizes) == 2 and sizes[0].endswith("?"):
        return "leading_size", "trailing_size"
    return ("first_size", "second_size")[: len(sizes)]


@dataclass(frozen=True)
class Manifest:
    statuses: dict[str, tuple[str, str]]  # from 1 on: the exception and its message
    constants: dict[str, int]
    choices: dict[str, list[str]]
    packs: dict[str, list[Kernel]]

    @property
    def kernels(self) -> list[Kernel]:
        return [kernel for kernels in self.packs.values() for kernel in kernels]

    @property
    def interface(self) -> int:
        """Changes whenever Python and C would no longer agree. It fits a small integer."""
        kernels = [(kernel.pack, kernel.name, kernel.operands) for kernel in self.kernels]
        facts = list(self.statuses), self.constants, self.choices, kernels
        return zlib.crc32(repr(facts).encode()) >> 3


@cache
def load() -> Manifest:
    return parse(PATH.read_text(encoding="utf-8"))


def parse(text: str) -> Manifest:
    """A mistake raises BuildError, which names the kernel."""
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{PATH.name}: {error}") from None
    packs = {
        pack: [_kernel(pack, name, entry) for name, entry in entries.items()]
        for pack, entries in data["packs"].items()
    }
    known = Manifest(data["statuses"], data["constants"], data["choices"], packs)
    _require_distinct(PATH.name, "kernels", [kernel.name for kernel in known.kernels])
    return known


def _require_distinct(place: str, what: str, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise BuildError(f"{place}: two {what} are called {name}")


def _kernel(pack: str, name: str, entry: dict) -> Kernel:
    if missing := {"operands", "contract"} - set(entry):
        raise BuildError(f"{name}: the entry lacks {min(missing)}")
    if unknown := set(entry) - {"operands", "contract", "where", "takes_empty"}:
        raise BuildError(f"{name}: an entry has no key {min(unknown)}")
    operands = tuple(_operand(name, text) for text in entry["operands"].split(";"))
    _require_distinct(name, "operands", [operand.name for operand in operands])
    if len(operands) > MOST_OPERANDS:
        raise BuildError(f"{name}: a kernel has at most {MOST_OPERANDS} operands")
    broadcasts = [operand.sizes == (BROADCAST,) for operand in operands]
    if broadcasts != sorted(broadcasts, reverse=True):
        raise BuildError(f"{name}: the operands that broadcast must come first")
    where, takes_empty = entry.get("where", {}), entry.get("takes_empty", False)
    kernel = Kernel(name, pack, operands, where, " ".join(entry["contract"].split()), takes_empty)
    list(kernel.steps())  # raises for a size that nothing gives
    return kernel


def _operand(kernel: str, text: str) -> Operand:
    unreadable = BuildError(f"{kernel}: cannot read the operand {text.strip()!r}")
    found = _OPERAND.fullmatch(text)
    if not found:
        raise unreadable
    name, words, shape = found[1], found[2].split(), found[3]
    kinds = [word for word in words if word not in _QUALIFIERS]
    if len(kinds) != 1 or kinds[0] not in _WORDS:
        raise unreadable
    role = reduce(or_, (int(_WORDS[word]) for word in words))
    is_matrix = bool(role & Role.MATRIX)
    if is_matrix != (shape is not None) or (not is_matrix and words != kinds):
        raise unreadable
    try:
        sizes = _sizes(shape or "")
    except SyntaxError:
        raise unreadable from None
    if len(sizes) > 2:
        raise BuildError(f"{kernel}: {name} has more than two dimensions")
    return Operand(name, role, sizes)


def _sizes(shape: str) -> tuple[str, ...]:
    if shape in ("", BROADCAST):
        return (shape,) if shape else ()
    # A trailing _ stands for the ?, so that Python can parse it.
    parsed = ast.parse(f"({shape.replace('?', '_')},)", mode="eval").body
    assert isinstance(parsed, ast.Tuple)
    return tuple(re.sub(r"_$", "?", ast.unparse(size)) for size in parsed.elts)
