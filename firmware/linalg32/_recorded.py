"""`plan`. The code that makes one is in memory only meanwhile."""

from . import _hooks
from ._loading import lazy, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def plan(function: "Callable[..., Any]", *arguments: "Any") -> "Callable[..., Any]":
    """Record `function`, and give a callable that does the same in one call with no garbage.

    The arguments give the shapes, and nothing is changed. What cannot be replayed raises TypeError.
    """
    if not callable(function):
        raise TypeError("plan: give the function first, and then its arguments")
    if _hooks.recorder:
        raise TypeError("plan: another plan is being made; make this one before it")
    try:
        return lazy("_recording.making").make(function, arguments)
    finally:
        unload("_recording")


def take_turn(jobs: "list[Any]") -> None:
    """Do the job unless another has. MicroPython's queue of callbacks would keep any closure."""
    try:
        job = jobs.pop()
    except IndexError:
        return
    job()
