"""Code that the host sends to a board. The modules beside this one are MicroPython."""

from functools import cache
from importlib.resources import files


@cache
def source_of(name: str) -> str:
    return files(__name__).joinpath(f"{name}.py").read_text(encoding="utf-8")
