"""Eigen, built for the virtual board's core and counted by the same model on the same matrices."""

import functools
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from linalg32_host import accuracy
from linalg32_host.bench.inputs import Problem, inputs
from linalg32_host.build import virtual_board, xtensa
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.sources import cxx_headers
from linalg32_host.build.system import BuildError, package_file
from linalg32_host.emulators.virtual_board import emulator_command
from linalg32_host.errors import UserError

SOURCE = Path(__file__).with_name("eigen.cpp")
LARGEST_FIXED_SIZE = 8
LAPACK_LIMIT = 50
LEVELS = ("-O2", "-O3")
# In eigen.cpp's order: the operation, its inputs, and the dimensions of each of its results.
_OPERATIONS = (
    ("svd", ["a"], (2, 1, 2)),
    ("eigh", ["sym"], (1, 2)),
    ("eig", ["a"], (1, 1, 2, 2)),
    ("solve", ["a", "y"], (1,)),
    ("cholesky", ["spd"], (2,)),
    ("qr", ["a"], (2, 2)),
    ("matmul", ["a", "c"], (2,)),
)


@functools.cache
def cycles(problem: Problem, seed: int) -> dict[str, int]:
    """Each operation's cycles on a square problem, at the level of optimisation that suits it."""
    size = str(problem.size) if problem.size <= LARGEST_FIXED_SIZE else "Dynamic"
    runs = [_cycles_at(level, problem, seed) for level in _levels_that_build(size)]
    return {name: min(run[name] for run in runs) for name in runs[0]}


@functools.cache
def _levels_that_build(size: str) -> list[str]:
    """GCC 13 for Xtensa crashes on EigenSolver at some sizes and levels."""
    levels = []
    for level in LEVELS:
        try:
            build(SOURCE, level, size)
            levels.append(level)
        except BuildError:
            print(f"GCC cannot build Eigen at {level} for size {size}.", file=sys.stderr)
    if not levels:
        raise UserError(f"GCC cannot build Eigen for size {size}: use --no-eigen")
    return levels


def _cycles_at(level: str, problem: Problem, seed: int) -> dict[str, int]:
    """For svd, the better of Jacobi and BDC counts."""
    n, given = problem.size, inputs(problem, seed)
    fixed = n <= LARGEST_FIXED_SIZE
    request = np.int32(n).tobytes()
    request += b"".join(given[name].tobytes() for name in ("a", "c", "sym", "spd", "y"))
    reply = io.BytesIO(run(build(SOURCE, level, str(n) if fixed else "Dynamic"), request))
    counts: dict[str, int] = {}
    for name, arguments, dimensions in _OPERATIONS if fixed else (_OPERATIONS[0], *_OPERATIONS):
        count = int.from_bytes(reply.read(4), "little")
        results = [np.frombuffer(reply.read(4 * n**d), "<f4").reshape((n,) * d) for d in dimensions]
        if name == "solve" and problem.kind == "deficient":
            continue
        ratios = getattr(accuracy, name)(*(given[argument] for argument in arguments), *results)
        if accuracy.worst(ratios) > LAPACK_LIMIT:
            raise UserError(f"Eigen's {name} is wrong on {problem} ({ratios}): use --no-eigen")
        counts[name] = min(count, counts.get(name, count))
    return counts


def run(program: Path, request: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as flash:
        Path(flash, "in").write_bytes(request)
        command = emulator_command(program, flash=1 << 24)
        subprocess.run(command, cwd=flash, stdin=subprocess.DEVNULL, check=True, timeout=600)
        return Path(flash, "out").read_bytes()


@functools.cache
def build(source: Path, level: str, size: str = "") -> Path:
    """A program for the board's core. It may include the other C++ files of its folder."""
    eigen = package_file("libeigen3-dev", "eigen3/Eigen")
    name = "-".join(filter(None, [source.stem, size])) + level

    def compile_object(folder: Path) -> None:
        print(f"Compiling {name}; this happens once.", file=sys.stderr)
        flags = [f"-DSIZE={size}", level, "-std=gnu++17", "-w", "-D_GNU_SOURCE"]
        flags += ["-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"]
        flags += ["-fcx-limited-range"]  # complex division in line, which is also the fastest
        includes = (SOURCE.parent, eigen.parent, virtual_board.SOURCE, *cxx_headers())
        xtensa.compile_object(source, folder / "eigen.o", flags + [f"-I{x}" for x in includes])

    recipe = [*source.parent.glob("*.cpp"), SOURCE.with_name("bare_metal.h"), Path(__file__)]
    recipe += [*xtensa.RECIPE, virtual_board.SOURCE / "hardware.h"]
    recipe += [eigen / "src" / "Core" / "util" / "Macros.h"]  # it holds Eigen's version
    folder = cached(f"{name}-{fingerprint(recipe)}", compile_object)
    # Linked afresh, since the board's run-time library may have changed.
    virtual_board.link_program([folder / "eigen.o"], folder / "eigen.elf")
    return folder / "eigen.elf"
