"""The little that a recorded plan needs from Python once it is made."""

from ..._choices.use import ONE_NUMBER, READS, SAME_OBJECT
from ..._errors import error
from ..._functions import Matrix
from ..._statuses import ARGUMENT, OPERAND, OVERLAP, SHAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class About:
    """A plan's function, and its parts as replay.py describes them."""

    def __init__(self, function: "Any", parts: "Any", may_give_up: bool) -> None:
        self.function, self.may_give_up = function, may_give_up
        self.arguments, self.outside, self.results, self.gives_tuple = parts

    def otherwise(self, status: int, arguments: "Any") -> "Any":
        """For arguments that the steps do not serve."""
        if status in (OVERLAP, ARGUMENT):
            return self.function(*arguments)
        if status not in (SHAPE, OPERAND):
            self.fail(status)
        wanted = [_describe(*pair) for pair in self.arguments]
        given = [str(a.shape) if isinstance(a, Matrix) else type(a).__name__ for a in arguments]
        raise error(status, "plan", "it takes %s; not %s" % (", ".join(wanted), ", ".join(given)))

    def new_results(self) -> "Any":
        results = [
            own if use == SAME_OBJECT else own[0] if use == ONE_NUMBER else own.copy()
            for own, use in self.results
        ]
        return tuple(results) if self.gives_tuple else results[0] if results else None

    def fail(self, status: int) -> None:
        raise error(status, "plan")


def _describe(own: Matrix, use: int) -> str:
    if use == ONE_NUMBER:
        return "a number"
    return "%s of shape %s" % ("values" if use == READS else "a Matrix", own.shape)
