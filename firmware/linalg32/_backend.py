"""Choose the core and each pack: the native one if it loads and fits, else its Python twin."""

import sys

from ._interface import INTERFACE
from ._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STALE = "the native module is a stale build; install linalg32 again"
# For each pack that has been tried: its native module, or the reason why that is not in use.
packs: "dict[str, Any]" = {}


def _load(name: str) -> "Any":
    """A native module, or the reason why it cannot be used."""
    try:
        return lazy(name)
    except ImportError:
        return "the native module is absent"
    except ValueError:
        return "the native module is for another architecture or firmware"
    except MemoryError:
        return "too little RAM for the native module"


def _is_installed(file: str) -> bool:
    try:
        __import__("os").stat(__file__[: __file__.rfind("_backend")] + file)
    except OSError:
        return False
    return True


def _warn(name: str, what: str, reason: str) -> None:
    if name == "_native" and not _is_installed("_native.mpy"):
        return  # it was left out on purpose
    print("linalg32: using much slower Python for %s: %s" % (what, reason))


def _choose_core() -> "tuple[Any, str, str | None]":
    if sys.modules.get("linalg32._native", True) is None:
        reason = "the native module is turned off"
    else:
        # The S2 reports the S3's architecture, so the import would succeed and a float would crash.
        chip = getattr(sys.implementation, "_machine", "").replace("-", "")
        core: Any = "this chip has no FPU" if "ESP32S2" in chip else _load("_native")
        if getattr(core, "INTERFACE", None) == INTERFACE:
            # The installer leaves this file if the vector loops fail the self-test.
            if "ESP32S3" in chip and not _is_installed("_native.scalar"):
                core.use_vector_unit()
            return core, "native", None
        reason = core if isinstance(core, str) else _STALE
        _warn("_native", "everything", reason)
    return lazy("_kernels.binding.core"), "python", reason


binding, backend, backend_reason = _choose_core()
del _choose_core
if backend == "python":
    del _load, _warn, _is_installed  # they serve native modules only, and the heap is precious


def preload(name: str) -> None:
    """Load a pack's file now. If that fails, `kernel` tries again and tells the user."""
    pack = name[len("_native_") :]
    if backend == "native" and pack not in packs:
        native = _load(name)
        if not isinstance(native, str):
            packs[pack] = native
        elif "RAM" in native and lazy("_hooks").recorder:
            raise MemoryError(name)  # `plan` makes room, and starts again


def kernel(pack: str, name: str) -> "Any":
    """A kernel of the manifest. Calling it with all its operands gives a status."""
    if backend == "native":
        if pack == "array":
            return binding.kernel(name)
        has_warned = isinstance(packs.get(pack), str)
        native = packs[pack] if pack in packs else _load("_native_" + pack)
        found = hasattr(native, "kernel") and native.kernel(binding.Matrix, name)
        packs[pack] = native if found or isinstance(native, str) else _STALE
        if found:
            return found
        if not has_warned:
            _warn("_native_" + pack, "the pack " + pack, packs[pack])
    for part in "_choices.entry_kind _kernels.binding.storage _kernels.binding.shapes".split():
        lazy(part)  # one at a time, for the stack's sake
    return lazy("_kernels.binding.calls").kernel(pack, name)
