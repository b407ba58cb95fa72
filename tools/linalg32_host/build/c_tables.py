"""The C that comes from the manifest: constants, each kernel's operands, and each pack's table."""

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

_INTEGER = OTHER_ROLES["INTEGER"]
_HEADING = "// Made from firmware/kernels.toml.\n"


def write_headers(folder: Path, build: int) -> None:
    """`build` is a number that a pack and the core must have in common."""
    (folder / "constants.h").write_text(_constants(build))
    (folder / "operands.h").write_text(_operands())


def write_table(path: Path, kernels: list[Kernel]) -> Path:
    lines = [_HEADING, '#include "shapes.h"']
    for kernel in kernels:
        body = "".join(f"    {_statement(step)}\n" for step in kernel.steps())
        lines.append(f"static int {kernel.name}_shapes(operand_t *op) {{\n{body}    return -1;\n}}")
    lines += ["const kernel_t kernel_table[] = {", *map(_entry, kernels), "    {0},", "};", ""]
    path.write_text("\n".join(lines))
    return path


def _constants(build: int) -> str:
    known = manifest.load()
    numbers = (
        known.constants | {name: x.value for name, x in Role.__members__.items()} | OTHER_ROLES
    )
    numbers |= {"INTERFACE": known.interface, "BUILD": build}
    numbers["MAX_OPERANDS"] = max(len(kernel.operands) for kernel in known.kernels)
    numbers |= {f"KERNEL_{x.name}": i for i, x in enumerate(known.packs[manifest.CORE])}
    lines = [
        _HEADING,
        "#pragma once",
        f"typedef enum {{ OK, {', '.join(known.statuses)} }} status_t;",
    ]
    lines += [f"enum {{ {', '.join(names)} }};" for names in known.choices.values()]
    lines += [f"enum {{ {name} = {value} }};" for name, value in numbers.items()]
    return "\n".join([*lines, ""])


def _operands() -> str:
    lines = [_HEADING, "#pragma once"]
    for kernel in manifest.load().kernels:
        fields = ", ".join(operand.name for operand in kernel.operands)
        lines += [
            f"// {kernel.contract}",
            f"typedef struct {{ operand_t {fields}; }} {kernel.name}_operands;",
            f"status_t {kernel.name}_kernel(const operand_t *op);",
        ]
    return "\n".join([*lines, ""])


def _statement(step: Step) -> str:
    match step:
        case Define(name, expression):
            return f"int {name} = {expression};"
        case Learn(name, function, index):
            return f"__attribute__((unused)) int {name} = {function}(op + {index});"
        case Require(index, least, most):
            dimensions = f"op[{index}].dimensions"
            return f"if ({dimensions} < {least} || {dimensions} > {most}) return {index};"
        case Fit(index, first, second):
            return f"if (!fit(op + {index}, {first}, {second})) return {index};"
        case Broadcast(count):
            return f"int misfit = broadcast(op, {count});\n    if (misfit >= 0) return misfit;"


def _inputs(roles: list[int]) -> int:
    result = Role.MATRIX | Role.WRITTEN | Role.MADE
    for count in 1, 2:
        inputs, results, rest = roles[:count], roles[count : count + 1], roles[count + 1 :]
        if set(inputs) == {Role.MATRIX} and results in ([result], [result | Role.IN_PLACE]):
            return count if rest in ([], [_INTEGER], [_INTEGER] * 2) else 0
    return 0


def _entry(kernel: Kernel) -> str:
    roles = [operand.role for operand in kernel.operands]
    written = sum(
        1 << i for i, role in enumerate(roles) if role & Role.MATRIX and role & Role.WRITTEN
    )
    fields = [f'"{kernel.names}"', f"{kernel.name}_kernel", f"{kernel.name}_shapes", written]
    fields += [len(roles), int(kernel.takes_empty), _inputs(roles)]
    fields += [f"{{{', '.join(map(str, roles))}}}"]
    return f"    {{{', '.join(map(str, fields))}}},"
