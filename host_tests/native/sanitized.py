"""The library on CPython, with its C kernels running under AddressSanitizer and UBSan."""

import struct
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import numpy as np
from kernel_calls import KERNELS

import linalg32 as la
from linalg32._kernels.binding import shapes
from linalg32._kernels.binding.calls import Kernel
from linalg32._kernels.binding.roles import DENSE, INTEGER, MATRIX, NUMBER, SCRATCH, STATE, WRITTEN
from linalg32._loading import twins
from linalg32_host.build import c_tables, manifest
from linalg32_host.build.cache import cached, fingerprint
from linalg32_host.build.mpy import C_FLAGS
from linalg32_host.build.native import SOURCES, kernel_sources, write_headers
from linalg32_host.build.system import run_tool

SERVER = Path(__file__).with_name("kernel_server.c")
NONE, TO_MAKE, LEFT_OUT = -(2**31), -1, -2
GAP = 0x7FC0BEEF  # a NaN, so that reading between a view's entries spoils a result


def build():
    def compile_into(folder):
        flags = [*C_FLAGS, *write_headers(folder), "-O1", "-g"]
        flags += ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
        table = c_tables.write_table(folder / "table.c", manifest.load().kernels)
        run_tool("gcc", *flags, SERVER, table, *kernel_sources(), "-lm", "-o", folder / "server")

    inputs = [SERVER, *SOURCES.glob("*/*.[ch]"), manifest.PATH]
    inputs += [Path(module.__file__) for module in (manifest, c_tables)]
    return cached(f"sanitized-{fingerprint(inputs)}", compile_into) / "server"


@dataclass
class Sent:
    """An operand as header_t describes it, with its words."""

    words: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))
    first: int = 0
    dimensions: int = 0
    rows: int = 1
    columns: int = 1
    down: int = 1
    across: int = 1

    def places(self):
        rows, columns = np.arange(self.rows)[:, None], np.arange(self.columns)
        return (self.first + rows * self.down + columns * self.across).ravel()


def _sized(shape):
    if shape is shapes.TO_MAKE or shape is shapes.LEFT_OUT:
        return Sent(dimensions=TO_MAKE if shape is shapes.TO_MAKE else LEFT_OUT)
    rows, columns = (*shape, 1, 1)[:2]
    return Sent(dimensions=len(shape), rows=rows, columns=columns, down=columns)


def _other(role, value):
    if role == INTEGER:
        return Sent(rows=NONE if value is None else int(value))
    return Sent(np.float32([value]).view(np.int32) if role == NUMBER else np.int32(value))


def _laid_out(dense, random):
    """With `random`, as some view: transposed or not, with gaps, and either way round."""
    sent = _sized(dense.shape)
    if random and len(dense.data) > 1:
        inner, margin = int(random.integers(1, 3)), int(random.integers(3))
        steps = [(sent.columns * inner + margin, inner), (inner, sent.rows * inner + margin)]
        down, across = steps[random.integers(2)] * random.choice([1, -1], 2)
        sent.down = int(down) if sent.rows > 1 else sent.columns
        sent.across = int(across) if sent.columns > 1 else 1
        sent.first = -int(sent.places().min())
    sent.words = np.full(sent.places().max(initial=-1) + 1, GAP, np.int32)
    sent.words[sent.places()] = np.frombuffer(dense.data, np.int32)
    return sent


class Server:
    def __init__(self, process, random):
        self.process, self.random = process, random
        self.statuses = {}  # those that each kernel has returned

    def _ask(self, name, runs, operands):
        request = struct.pack("2i", list(KERNELS).index(name), runs)
        for sent in operands:
            same_as = [other is sent for other in operands].index(True)
            layout = sent.dimensions, sent.rows, sent.columns, sent.down, sent.across
            request += struct.pack("8i", len(sent.words), sent.first, same_as, *layout)
            request += sent.words.tobytes()
        self.process.stdin.write(request)
        self.process.stdin.flush()
        reply = self.process.stdout.read(4)
        assert reply, f"a sanitizer stopped {name}{operands}"
        return struct.unpack("i", reply)[0]

    def _words(self, count):
        return np.frombuffer(self.process.stdout.read(4 * count), np.int32)

    def check_shapes(self, name, roles, twin, op):
        """The C and the Python that come from the manifest must agree."""
        given = list(op)
        operands = [
            _sized(x) if role & MATRIX else _other(role, [0] if role == STATE else x)
            for role, x in zip(roles, op, strict=True)
        ]
        misfit = self._ask(name, False, operands)
        found = self._words(3 * len(op)).reshape(-1, 3).tolist()
        try:
            twin(op)
        except shapes.Misfit as error:
            assert misfit == error.args[0], (name, given)
            raise
        assert misfit == -1, (name, given)
        for before, after, (dimensions, *sizes) in zip(given, op, found, strict=True):
            if before is shapes.TO_MAKE:
                assert tuple(sizes[:dimensions]) == after, (name, given)

    def run(self, name, roles, objects, operands):
        sent, by_array = [], {}
        for role, given, x in zip(roles, objects, operands, strict=True):
            if not role & MATRIX:
                sent.append(_other(role, x))
            elif x is None:
                sent.append(_sized(shapes.LEFT_OUT))
            else:
                # An output that is an input too stays one piece of memory.
                key = id(x.data), x.shape, role & DENSE
                sent.append(
                    by_array.setdefault(key, _laid_out(x, not role & DENSE and self.random))
                )
                if role & SCRATCH and given is None:
                    sent[-1].words[:] = GAP
        status = self._ask(name, True, sent)
        returned = [self._words(len(x.words)) for x in sent]
        for role, x, own in zip(roles, operands, sent, strict=True):
            uses = [i for i, other in enumerate(sent) if other is own]
            words, kept = returned[uses[0]], np.ones(len(own.words), bool)
            if role == STATE:
                np.frombuffer(x, np.int32)[:] = words
            elif role & MATRIX and x is not None:
                if any(roles[i] & WRITTEN for i in uses):
                    kept[own.places()] = False
                    np.frombuffer(x.data, np.int32)[:] = words[own.places()]
                assert (words == own.words)[kept].all(), f"{name} wrote outside its outputs"
        self.statuses.setdefault(name, set()).add(status)
        return status


@contextmanager
def c_kernels(views=None):
    """While it lasts, every kernel call goes to the C code. Yields the Server.

    `views` is a random generator. With it, each operand that may be a view arrives as one.
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([build()], env={"ASAN_OPTIONS": "detect_leaks=0"}, **pipes) as process:
        server, run_in_python = Server(process, views), Kernel.run

        def run(kernel, objects, *rest):
            name, own = kernel.names.split()[0], twins.get(kernel) or kernel._load()
            given = list(objects)
            twins[kernel] = (
                lambda op: server.check_shapes(name, kernel.roles, own[0], op),
                lambda *operands: server.run(name, kernel.roles, given, operands),
            )
            try:
                return run_in_python(kernel, objects, *rest)
            finally:
                twins[kernel] = own

        try:
            with mock.patch.multiple(Kernel, run=run):
                yield server
        finally:
            process.kill()


class HostBoard:
    """Enough of a board for routines.py."""

    backend = "native"

    def call(self, function, *arguments, **options):
        taken = [la.matrix(x) if isinstance(x, np.ndarray) else x for x in arguments]
        return _to_numpy(eval(function, {"la": la})(*taken, **options))


def _to_numpy(value):
    if isinstance(value, la.Matrix):
        return np.array(value.copy().data, dtype=np.float32).reshape(value.shape)
    return tuple(map(_to_numpy, value)) if isinstance(value, tuple) else value
