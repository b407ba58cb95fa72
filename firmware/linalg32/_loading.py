"""Load the package's modules on first use, safely from any thread or callback."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

try:
    from _thread import allocate_lock, get_ident

    _lock: "Any" = allocate_lock()
except ImportError:
    _lock, get_ident = None, int
_holder: "list[int]" = []  # the thread that holds the lock
_loaded: "dict[str, Any]" = {}
_TWINS_PARTS = ("_kernels", "_choices", "_noise_level")
twins: "dict[Any, Any]" = {}  # the code of each Python kernel that is loaded


def lazy(name: str) -> "Any":
    """A module of the package. An import statement would cost thousands of cycles each time.

    Such a module imports no other like it at its top. An import inside another takes a kilobyte of
    stack, and a thread has four.
    """
    if name in _loaded:
        return _loaded[name]
    # Another thread's turn can be waited for. A callback's own thread cannot go on until it ends.
    waits = not is_loading()
    if waits:
        _holder.append(get_ident())
        if _lock:
            _lock.acquire()
    half_run = _hide_half_run()
    try:
        gc.collect()  # or the code lands above the garbage, and splits the heap for good
        if twins and name.split(".")[0] not in _TWINS_PARTS and is_short():
            lazy("_kernels.binding.room").make_room()
        module = __import__("linalg32." + name, None, None, ["__name__"])
        gc.collect()  # or the next large matrix does, above the garbage of the import
        return _loaded.setdefault(name, module)
    finally:
        for hidden in half_run:  # a whole copy stays, for the next module that imports it
            sys.modules.setdefault(hidden, half_run[hidden])
        if waits:
            if _lock:
                _lock.release()
            _holder.remove(get_ident())


def settle() -> None:
    """Before making something that stays: Python kernels leave garbage all over the heap."""
    if twins:
        gc.collect()


def is_short(wanted: int = 12_000) -> bool:
    """Whether the heap lacks so many bytes: by default, one more module and a call's garbage."""
    return hasattr(gc, "mem_free") and gc.mem_free() < wanted


def is_loading() -> bool:
    """Whether this thread is inside `lazy`."""
    return get_ident() in _holder


def unload(name: str) -> None:
    """Let the collector have one of the library's modules, or a package and its modules."""
    for table, whole in (_loaded, name), (sys.modules, "linalg32." + name):
        for key in [key for key in table if key == whole or key.startswith(whole + ".")]:
            del table[key]
    package, last = ("linalg32." + name).rsplit(".", 1)
    sys.modules[package].__dict__.pop(last, None)


def _hide_half_run() -> "dict[str, Any]":
    """MicroPython lists a module before it runs it, so a callback could get one that is half run.

    Without them in the list, it loads a copy for itself. A module is whole once its package has it.
    """
    hidden = {}
    for name in list(sys.modules):
        at = name.rfind(".")
        if name.startswith("linalg32.") and sys.modules[name] is not None:
            package = sys.modules.get(name[:at])
            if package is None or name[at + 1 :] not in package.__dict__:
                hidden[name] = sys.modules[name]
    for name in hidden:
        del sys.modules[name]
    return hidden


def home_of(homes: str, name: str, owner: str) -> "list[str]":
    """The module that holds a name, and what it needs, from lines that each start with those."""
    at = max(homes.find(" %s " % name), homes.find(" %s\n" % name))
    if at < 0 or name[0] == "_":
        raise AttributeError("%s has no attribute %s" % (owner, name))
    return [
        word
        for word in homes[homes.rfind("\n", 0, at) : at].split()
        if word[0] == "_" or "." in word
    ]


def find(homes: str, name: str, owner: str) -> "Any":
    """The value of a name, from such lines."""
    module = lazy(home_of(homes, name, owner)[0])
    settle()
    return getattr(module, name)
