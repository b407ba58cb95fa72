"""Choose the binding: the native module if it loads and fits, else its Python twin."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Raise this, and INTERFACE in native/binding/module.c, when a kernel's operands or results change.
INTERFACE = 2


def _load_native() -> "Any":
    """The native module, or the reason why it cannot be used."""
    # The S2 reports the S3's architecture, so the import would succeed and the first float crash.
    if "ESP32S2" in getattr(sys.implementation, "_machine", "").replace("-", ""):
        return "this chip has no FPU"
    try:
        native = __import__("linalg32._native", None, None, ["INTERFACE"])
    except ImportError:
        return "the native module is absent"
    except ValueError:
        return "the native module is for another architecture or firmware"
    except MemoryError:
        return "too little RAM for the native module"
    if getattr(native, "INTERFACE", None) != INTERFACE:
        return "the native module is a stale build; install linalg32 again"
    return native


def _is_installed() -> bool:
    try:
        return bool(__import__("os").stat(__file__[: __file__.rfind("_backend")] + "_native.mpy"))
    except OSError:
        return False


_is_off = sys.modules.get("linalg32._native", True) is None
binding: "Any" = "the native module is turned off" if _is_off else _load_native()
backend, backend_reason = "native", None
if isinstance(binding, str):
    backend, backend_reason = "python", binding
    if not _is_off and _is_installed():
        print("linalg32: using the much slower Python backend:", backend_reason)
    binding = __import__("linalg32._kernels.binding", None, None, ["kernel"])
del _load_native, _is_installed, _is_off
