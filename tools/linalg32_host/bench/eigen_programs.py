"""The whole programs in C++ with Eigen, counted by the same model from the same values."""

import functools
import inspect
import io

import numpy as np

from linalg32_host.bench import eigen, programs

# In count_eigen.cpp's order: each program, and the constants that its step refers to.
_CONSTANTS = {
    "tracker": ("F", "Q", "H", "R"),
    "navigation": ("Q", "H", "R", "gravity"),
    "ranging": ("anchors",),
    "arm": ("JOINTS",),
    "plane": (),
}


def cycles(name: str) -> int | None:
    """For one step, at the level of optimisation that suits it. None if it has no C++ version."""
    return min(_cycles_at(level)[name] for level in eigen.LEVELS) if name in _CONSTANTS else None


@functools.cache
def _cycles_at(level: str) -> dict[str, int]:
    request, sizes = np.int32(programs.STEPS).tobytes(), {}
    for name, constants in _CONSTANTS.items():
        step, arguments = programs.on_numpy(name)
        seen = inspect.getclosurevars(step)
        values = [{**seen.globals, **seen.nonlocals}[constant] for constant in constants]
        request += b"".join(np.asarray(x, "<f4").tobytes() for x in (*values, *arguments))
        sizes[name] = arguments[0].size
    reply = io.BytesIO(eigen.run(eigen.build(programs.FOLDER / "count_eigen.cpp", level), request))
    counts = {}
    for name, size in sizes.items():
        counts[name] = round(int.from_bytes(reply.read(4), "little") / programs.STEPS)
        result = np.frombuffer(reply.read(4 * size), "<f4")
        programs.require_agreement(name, "Eigen", programs.STEPS, result)
    return counts
