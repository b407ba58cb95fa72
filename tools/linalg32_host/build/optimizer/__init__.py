"""The late passes that LLVM 22's Xtensa back end lacks, run on the assembly that it prints."""

import re

from linalg32_host.build.optimizer.flow import Line, parse
from linalg32_host.build.optimizer.layout import lay_out
from linalg32_host.build.optimizer.rewrite import rewrite
from linalg32_host.build.optimizer.schedule import schedule

_FUNCTION = re.compile(r"^(\tentry\t.*?)^(?=\.Lfunc_end)", re.MULTILINE | re.DOTALL)
_LITERAL = re.compile(r"^\t\.literal (\S+), (.*)\n", re.MULTILINE)


def optimize(assembly: str) -> str:
    literals = dict(_LITERAL.findall(assembly))
    functions = set(re.findall(r"\.type\s+(\S+),@function", assembly))

    def improve(function: re.Match[str]) -> str:
        lines: list[Line] = rewrite(parse(function[1]), literals, functions)
        return "".join(f"{line}\n" for line in lay_out(schedule(lines)))

    assembly = _FUNCTION.sub(improve, assembly)
    used = set(re.findall(r"l32r \w+, (\S+)", assembly))
    return _LITERAL.sub(lambda literal: literal[0] if literal[1] in used else "", assembly)
