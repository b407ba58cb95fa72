"""Make room in a small heap by dropping code."""

import gc
import sys

from ..._loading import _loaded, home_of, twins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HELPERS = ("scaling", "_noise", "_sketch", "svd_options")  # modules of functions alone
_OWN = ("__module__", "__qualname__", "__dict__", "__weakref__", "__doc__")  # of any class
_RESERVE = 512
_reserve: "list[Any]" = [bytearray(_RESERVE)]  # so that make_room can run in a full heap


def make_room() -> None:
    """Give back to the heap the code that holds no state. It loads again when it is next called."""
    _reserve[0] = None
    twins.clear()
    la = sys.modules["linalg32"]
    # The native core must find its functions while the heap is locked.
    all_python = la.backend == "python"
    for name in list(sys.modules):
        parts = name.split(".")
        if (
            len(parts) < 3
            or parts[0] != "linalg32"
            or (parts[2] == "binding" and parts[-1] not in ("extras", "indexing"))
        ):
            continue
        is_helper = parts[1] in ("_array", "_choices") or parts[2] in _HELPERS
        if parts[1] == "_kernels" or (all_python and is_helper):
            _forget(sys.modules.get(".".join(parts[:-1])), parts[-1:])
            sys.modules.pop(name, None)
            _loaded.pop(".".join(parts[1:]), None)
    if all_python:
        _forget(la._backend.binding, ["record", "strided", "wrap", "diagonal", "fill"])
        for owner in la, la._hooks:
            names = [name for name in owner.__dict__ if _is_from_array(owner._HOMES, name)]
            _forget(owner, names)
        methods = la._hooks.Methods
        _forget(methods, [name for name in methods.__dict__ if name not in _OWN])
    gc.collect()
    try:
        _reserve[0] = bytearray(_RESERVE)
    except MemoryError:  # the caller may need only small pieces
        return


def _is_from_array(homes: str, name: str) -> bool:
    try:
        return home_of(homes, name, "")[0].startswith("_array")
    except AttributeError:
        return False


def _forget(owner: "Any", names: "list[str]") -> None:
    for name in names:
        if name in getattr(owner, "__dict__", ()):
            delattr(owner, name)
