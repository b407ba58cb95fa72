"""ESP-IDF partition tables, and where they leave MicroPython's files."""

import hashlib
import struct
from collections.abc import Callable
from typing import NamedTuple

SECTOR = 0x1000
TABLE_OFFSET = 0x8000
TABLE_SIZE = 0xC00
_ENTRY = struct.Struct("<2sBBII16sI")
_PARTITION_MAGIC, _DIGEST_MAGIC = b"\xaa\x50", b"\xeb\xeb"
APP, DATA = 0, 1
NVS = 0x02
_FILESYSTEM_SUBTYPES = (0x81, 0x82, 0x83)  # FAT, SPIFFS, LittleFS
_MICROPYTHON_LABELS = ("vfs", "ffat")


class Area(NamedTuple):
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.start:#x}-{self.end:#x}"


class Partition(NamedTuple):
    label: str
    type: int
    subtype: int
    area: Area


def parse_table(table: bytes) -> list[Partition]:
    """The partitions, or none if the table is absent or damaged."""
    partitions: list[Partition] = []
    for at in range(0, len(table) - _ENTRY.size + 1, _ENTRY.size):
        magic, kind, subtype, start, size, label, _ = _ENTRY.unpack_from(table, at)
        if magic == _DIGEST_MAGIC:
            digest = hashlib.md5(table[:at], usedforsecurity=False).digest()
            return partitions if table[at + 16 : at + 32] == digest else []
        if magic != _PARTITION_MAGIC:
            break
        name = label.rstrip(b"\0").decode("ascii", "replace")
        partitions.append(Partition(name, kind, subtype, Area(start, start + size)))
    return partitions


def end_of(partitions: list[Partition]) -> int:
    return max(partition.area.end for partition in partitions)


def is_blank(content: bytes) -> bool:
    return not content.strip(b"\xff")


def _micropython_area(partitions: list[Partition], flash_size: int) -> Area | None:
    """As boardctrl_startup in ports/esp32/main.c: a named partition, else the rest of the flash."""
    for partition in partitions:
        if partition.type == DATA and partition.label in _MICROPYTHON_LABELS:
            return partition.area
    if partitions and end_of(partitions) < flash_size:
        return Area(end_of(partitions), flash_size)
    return None


def _declared_filesystems(partitions: list[Partition]) -> set[Area]:
    return {p.area for p in partitions if p.type == DATA and p.subtype in _FILESYSTEM_SUBTYPES}


def _is_filesystem(head: bytes) -> bool:
    littlefs = any(head[at + 8 : at + 16] == b"littlefs" for at in (0, SECTOR))
    return littlefs or head[510:512] == b"\x55\xaa"


def conflict(
    old: list[Partition],
    new: list[Partition],
    image_end: int,
    flash_size: int,
    read: Callable[[int, int], bytes],
) -> str | None:
    """Why the flash as it is cannot take the new layout without an erase, if it cannot."""

    def head(area: Area) -> bytes:
        return read(area.start, 2 * SECTOR) if area.start + 2 * SECTOR <= flash_size else b""

    before, after = _micropython_area(old, flash_size), _micropython_area(new, flash_size)
    used = {area for area in _declared_filesystems(old) if not is_blank(head(area))}
    if before and _is_filesystem(head(before)):
        used.add(before)
    if after and not old and _is_filesystem(head(after)):  # a write was cut off before the table
        used.add(after)
    for area in sorted(used):
        # A change of size counts too: LittleFS records its size, and does not mount at another.
        if area.start < image_end or area not in {after, *_declared_filesystems(new)}:
            return (
                f"this image would lose the board's files (at {area}): copy them off with "
                "`mpremote cp -r : backup`, then run again with --erase"
            )
    # MicroPython formats a blank area only; anything else there stops it at every boot.
    found = head(after) if after and after.start >= image_end else b""
    if after and not (is_blank(found[:SECTOR]) or _is_filesystem(found)):
        return (
            f"other firmware's data lies at {after.start:#x}, where MicroPython keeps its files: "
            "run again with --erase to clear it"
        )
    return None
