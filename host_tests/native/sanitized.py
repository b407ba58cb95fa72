"""The library on CPython, with its C kernels running under AddressSanitizer and UBSan."""

import re
import struct
import subprocess
from array import array
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import numpy as np

import linalg32 as la
from linalg32._kernels import binding
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.mpy import C_FLAGS
from linalg32_host.build.native import SOURCES, kernel_sources
from linalg32_host.build.system import run_tool

SERVER = Path(__file__).with_name("kernel_server.c")
SIGNATURES = dict(re.findall(r'\((\w+), "(\w+)"\)', (SOURCES / "kernel_table.h").read_text()))
NONE = -(2**31)


def build():
    def compile_into(folder):
        checks = ["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
        sources = [SERVER, *kernel_sources()]
        run_tool("gcc", *C_FLAGS, *checks, f"-I{SOURCES}", *sources, "-lm", "-o", folder / "server")

    name = f"sanitized-{fingerprint([SERVER, Path(__file__), *SOURCES.glob('*.[ch]')])}"
    return cached(name, compile_into) / "server"


def _describe(kind, operand):
    """The operand's header, and the array that travels with it."""
    if kind == "i":
        return (-1, NONE if operand is None else int(operand), 0, 0), array("f")
    if kind == "s":
        state = array("i", (1, 0, 0, 0, 0, 0)) if operand is None else operand
        return (len(state), 0, 0, 0), state
    if operand is None:
        return (-1, 0, 0, 0), array("f")
    if isinstance(operand, int | float):
        return (1, 1, 1, 0), array("f", [operand])
    return (len(operand.data), *(*operand.shape, 1)[:2], len(operand.shape)), operand.data


@contextmanager
def c_kernels():
    """While it lasts, every kernel call goes to the C code. Yields the calls made."""
    calls = []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([build()], env={"ASAN_OPTIONS": "detect_leaks=0"}, **pipes) as server:

        def call(kernel, *operands):
            signature = SIGNATURES[kernel._name]
            if status := binding._check(signature, operands):
                return status
            calls.append((kernel._name, operands))
            described = [_describe(*pair) for pair in zip(signature, operands, strict=True)]
            server.stdin.write(struct.pack("i", list(SIGNATURES).index(kernel._name)))
            for kind, (header, words) in zip(signature, described, strict=True):
                server.stdin.write(struct.pack("5i", ord(kind), *header) + words.tobytes())
            server.stdin.flush()
            reply = server.stdout.read(4)
            assert reply, f"a sanitizer stopped {kernel._name}{[h for h, _ in described]}"
            for kind, (_, words) in zip(signature, described, strict=True):
                returned = server.stdout.read(4 * len(words))
                if kind in "woes":
                    memoryview(words).cast("B")[:] = returned
                elif not any(
                    other is words
                    for k, (_, other) in zip(signature, described, strict=True)
                    if k == "e"
                ):
                    assert returned == words.tobytes(), f"{kernel._name} changed an input"
            return struct.unpack("i", reply)[0]

        with mock.patch.object(binding.Kernel, "__call__", call):
            yield calls


class HostBoard:
    """Enough of a board for routines.py."""

    backend = "native"

    def call(self, function, *arguments, **options):
        taken = [la.matrix(x) if isinstance(x, np.ndarray) else x for x in arguments]
        return _to_numpy(eval(function, {"la": la})(*taken, **options))


def _to_numpy(value):
    if isinstance(value, la.Matrix):
        return np.array(value.data, dtype=np.float32).reshape(value.shape)
    return tuple(map(_to_numpy, value)) if isinstance(value, tuple) else value
