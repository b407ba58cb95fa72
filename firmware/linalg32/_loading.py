"""Load the package's modules on first use, safely from any thread or callback."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

try:
    import _thread

    _lock: "Any" = _thread.allocate_lock()
    get_ident = _thread.get_ident
except ImportError:
    _lock, get_ident = None, int
_holder: "list[int]" = []  # the thread that holds the lock
_workers: "list[int]" = []  # the threads that load for others
_loaded: "dict[str, Any]" = {}
_TWINS_PARTS = ("_kernels", "_choices", "_noise_level")
twins: "dict[Any, Any]" = {}  # the code of each Python kernel that is loaded


def lazy(name: str) -> "Any":
    """A module of the package. An import statement would cost thousands of cycles each time.

    An import takes a kilobyte of stack, and a thread or a BLE handler has four.
    """
    if name in _loaded:
        return _loaded[name]
    for found in in_thread(lazy, name) if needs_thread() else ():
        return found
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
        module: Any = __import__("linalg32." + name, None, None, ["__name__"])
        if not twins and name[:7] in ("_array.", "_dense.", "numpy._"):
            # A builtin is looked for in vain through all of a module's names: a thousand cycles.
            module.len, module.type, module.isinstance = len, type, isinstance
        gc.collect()  # or the next large matrix does, above the garbage of the import
        return _loaded.setdefault(name, module)
    finally:
        for hidden in half_run:  # a whole copy stays, for the next module that imports it
            sys.modules.setdefault(hidden, half_run[hidden])
        if waits:
            if _lock:
                _lock.release()
            _holder.remove(get_ident())


def needs_thread(frames: int = 24) -> bool:
    """Whether this stack lacks room for so many more frames, and another thread could load code."""
    try:
        return bool(_lock) and frames > 0 and needs_thread(frames - 1)
    except RuntimeError:
        return not is_loading() and get_ident() not in _workers


def in_thread(load: "Any", name: str) -> "list[Any]":
    """[load(name)], from a stack as large as the main program's; [] if there is no RAM for one."""
    found: Any = []
    errors: Any = []
    done = _thread.allocate_lock()

    def work() -> None:
        _workers.append(get_ident())
        try:
            found.append(load(name))
        except Exception as error:
            errors.append(error)
        finally:
            _workers.remove(get_ident())
            done.release()

    done.acquire()
    size = _thread.stack_size(1 << 18 if sys.maxsize >> 31 else 1 << 14)
    try:
        _thread.start_new_thread(work, ())
    except OSError:
        return found
    finally:
        _thread.stack_size(size)
    done.acquire()
    if errors:
        raise errors[0]
    return found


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
    gc.collect()  # what is made now stays, and must not land above the garbage
    return getattr(module, name)
