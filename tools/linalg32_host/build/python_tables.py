"""The Python that comes from the manifest: constants, and each pack's table of twins."""

import ast
from collections.abc import Iterator
from pathlib import Path

from linalg32_host.build import manifest
from linalg32_host.build.manifest import (
    OTHER_ROLES,
    Broadcast,
    Define,
    Fit,
    Kernel,
    Learn,
    Require,
    Role,
    Step,
)
from linalg32_host.build.system import BuildError
from linalg32_host.paths import LIBRARY

TWINS = LIBRARY / "_kernels"
_ALWAYS_LOADED = ("_statuses", "_loading", "_choices.entry_kind", "_kernels.binding.storage")
_HEADING = (
    '"""{} `make native` writes this from firmware/kernels.toml."""\n\n# fmt: off\n# ruff: noqa\n'
)


def generated_files() -> dict[Path, str]:
    known = manifest.load()
    files = {LIBRARY / "_statuses.py": _statuses(), TWINS / "binding" / "roles.py": _roles()}
    files |= {LIBRARY / "_failures.py": _failures(), LIBRARY / "_interface.py": _interface()}
    files |= {LIBRARY / "_choices" / f"{name}.py": _choices(name) for name in known.choices}
    files |= {TWINS / pack / "__init__.py": _table(known.packs[pack]) for pack in known.packs}
    return files


def _numbered(names: list[str]) -> str:
    return "".join(f"{name} = {number}\n" for number, name in enumerate(names))


def _statuses() -> str:
    known = manifest.load()
    text = _HEADING.format("What a kernel returns, and the limits.")
    text += _numbered(["OK", *known.statuses])
    return text + "".join(f"{name} = {value}\n" for name, value in known.constants.items())


def _interface() -> str:
    heading = _HEADING.format("A native core with another number is stale.")
    return f"{heading}INTERFACE = {manifest.load().interface}\n"


def _failures() -> str:
    text = _HEADING.format("The exception and message of each status.")
    failures = "".join(
        f"    {tuple(failure)!r},\n" for failure in manifest.load().statuses.values()
    )
    return f"{text}FAILURES = (\n{failures})\n"


def _choices(name: str) -> str:
    heading = _HEADING.format(f'The choices of "{name}".')
    return heading + _numbered(manifest.load().choices[name])


def _roles() -> str:
    roles = {name: role.value for name, role in Role.__members__.items()} | OTHER_ROLES
    heading = _HEADING.format("What a kernel does with an operand.")
    return heading + "".join(f"{name} = {value}\n" for name, value in roles.items())


def _table(kernels: list[Kernel]) -> str:
    text = _HEADING.format(f"The Python twins of the pack {kernels[0].pack!r}.")
    text += "from ..binding import shapes\n\nTYPE_CHECKING = False\nif TYPE_CHECKING:\n"
    text += "    from typing import Any\n\n"
    for kernel in kernels:
        body = "".join(f"    {_statement(step)}\n" for step in kernel.steps())
        text += f'\ndef _{kernel.name}(op: "Any") -> None:\n    """{kernel.contract}"""\n{body}\n'
    text += "\n# The modules to load, ending with the twin's; names; roles; takes_empty; shapes.\n"
    text += "KERNELS = {\n"
    for kernel in kernels:
        needed = dict.fromkeys(_with_imports(_home(kernel)))
        modules = " ".join(name for name in needed if name not in _ALWAYS_LOADED)
        roles = bytes(operand.role for operand in kernel.operands)
        text += f"    {kernel.name!r}: ({modules!r}, {kernel.names!r}, {roles!r}, "
        text += f"{kernel.takes_empty}, _{kernel.name}),\n"
    return text + "}\n"


def _statement(step: Step) -> str:
    match step:
        case Define(name, expression):
            return f"{name} = {_in_python(expression)}"
        case Learn(name, function, index):
            return f"{name} = shapes.{function}(op[{index}])"
        case Require(index, least, most):
            return f"shapes.require(op, {index}, {least}, {most})"
        case Fit(index, first, second):
            return f"shapes.fit(op, {index}, {_in_python(first)}, {_in_python(second)})"
        case Broadcast(count):
            return f"shapes.broadcast(op, {count})"


def _in_python(expression: str) -> str:
    tree = ast.parse(expression.replace("NONE", "None"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            node.func.id = (
                node.func.id if node.func.id in ("min", "max") else f"shapes.{node.func.id}"
            )
    return ast.unparse(tree)


def _home(kernel: Kernel) -> Path:
    for path in sorted((TWINS / kernel.pack).glob("[a-z]*.py")):
        if f"\ndef {kernel.name}(" in path.read_text(encoding="utf-8"):
            return path
    raise BuildError(f"no file in {TWINS / kernel.pack} defines the twin {kernel.name}")


def _with_imports(path: Path) -> Iterator[str]:
    """A module's name after those of the kernels' modules that it imports.

    Loaded in this order, no import lies inside another, which would take much of a thread's stack.
    """
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for other in (base.with_suffix(".py"), *(base / f"{x.name}.py" for x in node.names)):
                if other.is_file():
                    yield from _with_imports(other)
    yield ".".join(path.relative_to(LIBRARY).with_suffix("").parts)
