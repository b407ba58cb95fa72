"""Values to and from a board, bit for bit, in pieces that fit its heap."""

import array
import ast
import base64
import struct
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

PIECE_BYTES = 1152
PIECE_CHARACTERS = 1024  # of source: the board's parser needs several times as much heap
COLLECT = "__import__('gc').collect()"
MARK = "\x02"  # parts what an expression prints from its value


class Outgoing:
    """Turns values into short expressions, and the statements that must run before them."""

    def __init__(self) -> None:
        self._allocations: list[str] = []
        self._fills: list[str] = []

    def expression(self, value: Any) -> str:
        if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
            value = value.item()
        match value:
            case None | bool() | int():
                return repr(value)
            case str() if len(value) > PIECE_BYTES:
                return f"str({self._bytearray(value.encode())},'utf-8')"
            case str():
                return ascii(value)
            case float():  # MicroPython does not read decimals to the last bit
                return f"_link_float('{struct.pack('<d', value).hex()}')"
            case complex():
                return f"complex({self.expression(value.real)},{self.expression(value.imag)})"
            case np.ndarray():
                return self._matrix(value)
            case bytes() | bytearray():
                return f"{type(value).__name__}({self._bytearray(value)})"
            case array.array():
                return f"__import__('array').array({value.typecode!r},{self._list(value)})"
            case list():
                return self._list(value)
            case tuple():
                return f"tuple({self._list(value)})"
            case dict():
                return f"dict({self._list(value.items())})"
        raise TypeError(f"the link cannot carry a {type(value).__name__}")

    def scripts(self, last_statement: str) -> list[str]:
        """The statements so far and one more, in scripts of a size that the board can parse."""
        # Allocating first and collecting last keeps the pieces from fragmenting the heap.
        statements = ["_link_slots.clear()", *self._allocations, *self._fills]
        *early, last = map("\n".join, _in_pieces(statements))
        ending = f"try:\n {last_statement}\nfinally:\n _link_slots.clear()"
        return [*early, last, COLLECT, ending] if early else [f"{last}\n{ending}"]

    def _slot(self, initial: str) -> str:
        slot = f"_link_slots[{len(self._allocations)}]"
        self._allocations.append(f"{slot}={initial}")
        return slot

    def _fill(self, target: str, data: bytes | bytearray, item_bytes: int) -> None:
        for start in range(0, len(data), PIECE_BYTES):
            piece = base64.b64encode(data[start : start + PIECE_BYTES])
            self._fills.append(f"_link_fill({target},{start // item_bytes},{piece!r})")

    def _bytearray(self, data: bytes | bytearray) -> str:
        slot = self._slot(f"bytearray({len(data)})")
        self._fill(slot, data, 1)
        return slot

    def _matrix(self, values: np.ndarray) -> str:
        slot = self._slot(f"__import__('linalg32').zeros({values.shape})")
        self._fill(f"{slot}.data", values.astype("<f4", casting="same_kind").tobytes(), 4)
        return slot

    def _list(self, items: Iterable[Any]) -> str:
        pieces = [f"[{','.join(piece)}]" for piece in _in_pieces(map(self.expression, items))]
        if len(pieces) <= 1:
            return pieces[0] if pieces else "[]"
        slot = self._slot("[]")
        self._fills += [f"{slot}.extend({piece})" for piece in pieces]
        return slot


def _in_pieces(texts: Iterable[str]) -> Iterator[list[str]]:
    piece: list[str] = []
    length = 0
    for text in texts:
        if piece and length + len(text) > PIECE_CHARACTERS:
            yield piece
            piece, length = [], 0
        piece.append(text)
        length += len(text) + 1
    if piece:
        yield piece


def sending(expression: str) -> str:
    """The statement that makes the board print a value for `received`."""
    return f"_link_send((({expression}),print({MARK!r}))[0])"


def received(output: str) -> Any:
    return _read(iter(output.rpartition(MARK + "\n")[2].split("\n")))


def _read(lines: Iterator[str]) -> Any:
    kind, _, detail = next(lines).partition(" ")
    match kind:
        case "float":
            return struct.unpack("<d", bytes.fromhex(detail))[0]
        case "literal":
            return ast.literal_eval(detail)
        case "matrix":
            return _read(lines).reshape(ast.literal_eval(detail))
        case "buffer":
            data = bytearray().join(map(base64.b64decode, iter(lines.__next__, "")))
            if detail.startswith("array"):
                return np.frombuffer(data, detail.split("'")[1])
            return data if detail.startswith("bytearray") else bytes(data)
    items = [_read(lines) for _ in range(int(detail))]
    return {"tuple": tuple, "list": list}.get(kind, dict)(items)
