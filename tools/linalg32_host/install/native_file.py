"""Read a native .mpy for Xtensa, in the format that MicroPython's py/persistentcode.c reads."""

import io
import re
import struct
from collections.abc import Iterator

_HAS_RODATA, _HAS_BSS = 0x20, 0x40
_TEXT, _RODATA, _BSS = range(3)
_END_OF_RELOCATIONS = 0xFF
_ENTRY_INSTRUCTION = 0x36
_OPERAND_NAMES = re.compile(rb"(\w+)( \w+)+\0")  # the kernel's own comes first


class NativeFile:
    def __init__(self, mpy: bytes) -> None:
        self._file = io.BytesIO(mpy[4:])
        names, constants = self._number(), self._number()
        for _ in range(names):
            if not (length := self._number()) & 1:  # an odd one is the index of a built-in name
                self._file.read(length // 2 + 1)
        self._file.read(constants)  # a native module's only constant is a one-byte tag
        self.text = self._file.read(self._number() >> 3)
        flags = self._number()
        rodata_bytes = self._number() if flags & _HAS_RODATA else 0
        if flags & _HAS_BSS:
            self._number()
        self.rodata = self._file.read(rodata_bytes)
        self._pointers = dict(self._relocations())

    def kernels(self) -> dict[int, str]:
        """The kernels' names, by their offsets in the text.

        They are in the module's table of `kernel_t`, which starts with a text and two functions.
        """
        found = {}
        for part, word in self._pointers:
            fields = [self._pointers.get((part, word + i)) for i in range(3)]
            if part == _RODATA and fields == [_RODATA, _TEXT, _TEXT]:
                names, run = struct.unpack_from("<II", self.rodata, 4 * word)
                if name := _OPERAND_NAMES.match(self.rodata, names):
                    found[run] = name[1].decode()
        return found

    def starts_function(self, offset: int) -> bool:
        return self.text[offset] == _ENTRY_INSTRUCTION

    def _relocations(self) -> Iterator[tuple[tuple[int, int], int | None]]:
        """The part and index of each word that is a pointer, and the part that it points into."""
        part = word = 0
        while (operation := self._file.read(1)[0]) != _END_OF_RELOCATIONS:
            if operation & 1:
                word, part = divmod(self._number(), 2)
            target, repeats = divmod(operation >> 1, 2)
            is_own = target <= _BSS  # any other is in the firmware
            for _ in range(self._number() if is_own and repeats else 1):
                yield (part, word), target if is_own else None
                word += 1

    def _number(self) -> int:
        value = 0
        while (byte := self._file.read(1)[0]) & 0x80:
            value = value << 7 | byte & 0x7F
        return value << 7 | byte
