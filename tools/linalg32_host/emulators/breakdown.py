"""Where a stretch of cycles went: into kernels, the allocator, the collector or the interpreter."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from linalg32_host.build import xtensa
from linalg32_host.build.virtual_board import build_firmware
from linalg32_host.emulators.profile import Profile
from linalg32_host.install.library import pack_of, prebuilt_modules
from linalg32_host.install.native_file import NativeFile

KERNELS, PLANS, BINDING = "kernels", "plans' own steps", "checks around native calls"
ALLOCATOR, COLLECTOR, INTERPRETER = "allocator", "collector", "interpreter"
LOADING, OTHER_NATIVE = "importing and compiling", "other native code"
_ALWAYS_SHOWN = (KERNELS, ALLOCATOR, COLLECTOR, INTERPRETER)
# The firmware's functions that start a part. Any other belongs to its caller's.
_FIRMWARE_PARTS = {
    ALLOCATOR: "gc_alloc gc_free gc_realloc m_free m_malloc m_malloc0 m_malloc_maybe m_realloc "
    "m_realloc_maybe",
    COLLECTOR: "gc_collect",
    INTERPRETER: "mp_execute_bytecode",
    LOADING: "mp_builtin___import___default mp_compile mp_lexer_new mp_parse",
}


class Owner(NamedTuple):
    part: str
    kernel: str = ""


class Breakdown:
    """`cycles` and `calls` are by owner. A kernel has the cycles of all that it calls."""

    def __init__(self, before: Profile, after: Profile) -> None:
        calls = after.calls_since(before)
        starts = _firmware_starts()
        called = {call.function for call in calls.values() if call.times}
        for text in after.native_text:
            inside = [call.function for call in calls.values() if call.function in text]
            starts |= _native_starts(text, inside, called)

        @cache
        def owner(key: int) -> Owner:
            if key not in calls:  # the root, or a call that a running board has only just made
                return Owner(INTERPRETER)
            return _inherit(owner(calls[key].caller), starts.get(calls[key].function))

        self.cycles: Counter[Owner] = Counter()
        self.calls: Counter[Owner] = Counter()
        for key, call in calls.items():
            self.cycles[owner(key)] += call.cycles
            if owner(key) != owner(call.caller):
                self.calls[owner(key)] += call.times

    def __str__(self) -> str:
        total = self.cycles.total()
        parts = Counter(dict.fromkeys(_ALWAYS_SHOWN, 0))
        for owner, cycles in (+self.cycles).items():
            parts[owner.part] += cycles

        def row(name: str, cycles: int, calls: int | None = None) -> str:
            count = "" if calls is None else f"{calls:,}"
            return f"{name:28}{cycles:>16,}{cycles / total:>8.1%}{count:>12}".rstrip()

        lines = [f"{'':28}{'cycles':>16}{'share':>8}{'calls':>12}"]
        for part, cycles in parts.most_common():
            is_counted = part in (ALLOCATOR, COLLECTOR)
            lines.append(row(part, cycles, self.calls[Owner(part)] if is_counted else None))
            lines += [
                row(f"  {owner.kernel}", cycles, self.calls[owner])
                for owner, cycles in (+self.cycles).most_common()
                if owner.part == part == KERNELS
            ]
        return "\n".join([*lines, row("total", total)])


def _inherit(caller: Owner, own: Owner | None) -> Owner:
    if own is None or caller.part == COLLECTOR:
        return caller
    # Kernels call each other, and they and the plans use the core's loops.
    if caller.part == KERNELS and own.part in (KERNELS, PLANS, BINDING):
        return caller
    return caller if (caller.part, own.part) == (PLANS, BINDING) else own


def _firmware_starts() -> dict[int, Owner]:
    parts = {name: part for part, names in _FIRMWARE_PARTS.items() for name in names.split()}
    functions = xtensa.functions(build_firmware())
    return {address: Owner(parts[name]) for address, name in functions.items() if name in parts}


def _native_starts(text: range, functions: Iterable[int], called: set[int]) -> dict[int, Owner]:
    """The board tells only where code went and how long it is, so the calls must fit it too."""
    offsets = {address - text.start for address in called if address in text}
    for path in prebuilt_modules():
        module = NativeFile(path.read_bytes())
        if len(module.text) == len(text) and all(map(module.starts_function, offsets)):
            rest = Owner(PLANS if pack_of(path.name) == "replay" else BINDING)
            kernels = module.kernels().items()
            return dict.fromkeys(functions, rest) | {
                text.start + offset: Owner(KERNELS, name) for offset, name in kernels
            }
    return dict.fromkeys(functions, Owner(OTHER_NATIVE))
