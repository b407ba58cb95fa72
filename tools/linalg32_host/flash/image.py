"""A firmware image from a file or a download, checked before any board is touched."""

import http.client
import struct
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from esptool.bin_image import LoadFirmwareImage
from esptool.targets import ESP32S3ROM, ROM_LIST
from esptool.util import FatalError

from linalg32_host.errors import UserError
from linalg32_host.flash import partitions

OFFICIAL_DOWNLOADS = "https://micropython.org/resources/firmware/"
LARGEST_BYTES = 32 << 20  # the largest flash that ESP32-S3 modules carry
DOWNLOAD_SILENCE_SECONDS = 20
_CHIP_ID = struct.Struct("<12xH")


@dataclass(frozen=True)
class Image:
    offset: int
    content: bytes
    table: list[partitions.Partition]


def read(path: Path, offset: int) -> Image:
    try:
        with path.open("rb") as file:
            return _checked(file, str(path), offset)
    except OSError as error:
        raise UserError(f"cannot read {path} ({error.strerror}): check --firmware") from error


def download(url: str, offset: int) -> Image:
    try:
        with urllib.request.urlopen(url, timeout=DOWNLOAD_SILENCE_SECONDS) as response:
            return _checked(response, url, offset)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise UserError(
            f"cannot download {url} ({error}): try again, or fetch it and pass --firmware FILE"
        ) from error


def _checked(source: BinaryIO, name: str, offset: int) -> Image:
    content = source.read(LARGEST_BYTES + 1)
    if len(content) > LARGEST_BYTES:
        raise UserError(f"{name} is larger than any ESP32-S3's flash: use the firmware's .bin file")
    _require_program(content, name)
    at = partitions.TABLE_OFFSET - offset
    table = partitions.parse_table(content[at : at + partitions.TABLE_SIZE])
    apps = [partition for partition in table if partition.type == partitions.APP]
    if not apps:
        raise UserError(
            f"{name} has no valid partition table, so it is cut short or an application alone: "
            "use the complete .bin file, not .app-bin"
        )
    _require_program(content[apps[0].area.start - offset :], name, must_exist=True)
    return Image(offset, content, table)


def _require_program(content: bytes, name: str, must_exist: bool = False) -> None:
    """Check the bootloader or application at the start of `content`."""
    damaged = UserError(f"{name} is cut short or damaged: download it again")
    if len(content) < _CHIP_ID.size or content[0] != ESP32S3ROM.ESP_IMAGE_MAGIC:
        if must_exist:
            raise damaged
        raise UserError(f"{name} is not an ESP32-S3 firmware image: use the firmware's .bin file")
    (chip_id,) = _CHIP_ID.unpack_from(content)
    if chip_id != ESP32S3ROM.IMAGE_CHIP_ID:
        chips = {getattr(rom, "IMAGE_CHIP_ID", None): rom.CHIP_NAME for rom in ROM_LIST}
        raise UserError(
            f"{name} is built for {chips.get(chip_id, 'another chip')}: use an ESP32-S3 image"
        )
    try:
        program = LoadFirmwareImage(ESP32S3ROM.CHIP_NAME, content)
    except (FatalError, RuntimeError, struct.error, TypeError) as error:  # all mean end of file
        raise damaged from error
    if program.checksum != program.calculate_checksum():
        raise damaged
    if program.append_digest and program.stored_digest != program.calc_digest:
        raise damaged
