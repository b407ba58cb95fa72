"""A recorded plan works on copies of its arguments, so what is written must be reached one way."""

from ..._backend import binding
from ..._choices.use import WRITES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def shared(arguments: "Any", outside: "Any") -> "list[Any]":
    """The arguments that break this rule. Both are lists of pairs of an object and its use."""
    return [
        a
        for i, (a, use) in enumerate(arguments)
        for j, (b, its_use) in enumerate(arguments + outside)
        if i != j and WRITES in (use, its_use) and binding.shares_memory(a, b)
    ]
