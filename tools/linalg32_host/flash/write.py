"""Write a checked image through the ROM loader, keeping the user's data unless told to erase."""

from esptool import cmds
from esptool.loader import ESPLoader
from esptool.util import flash_size_bytes

from linalg32_host.errors import UserError
from linalg32_host.flash import partitions
from linalg32_host.flash.image import Image
from linalg32_host.flash.loader import LINK_ERRORS


def write(rom: ESPLoader, image: Image, baud: int, erase: bool) -> None:
    try:
        _require_unlocked(rom)
        chip = cmds.run_stub(rom)
        chip.change_baud(baud)
        cmds.attach_flash(chip)
        flash_size = _flash_size(chip, image)
        pieces = [(image.offset, image.content)] if erase else _around_data(chip, image, flash_size)
    except LINK_ERRORS as error:
        raise UserError(
            f"lost the board before anything was written ({_first_line(error)}): "
            "check the cable and run this again, with --baud 115200 if it recurs"
        ) from error
    try:
        cmds.write_flash(chip, pieces, erase_all=erase)
    except LINK_ERRORS as error:
        raise UserError(
            f"writing failed ({_first_line(error)}): check the cable, hold BOOT while you plug "
            "it in, and run this again"
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or "no answer"


def _require_unlocked(chip: ESPLoader) -> None:
    if (
        chip.secure_download_mode
        or chip.get_secure_boot_enabled()
        or chip.get_flash_encryption_enabled()
    ):
        raise UserError(
            "this chip has secure boot or flash encryption on, and a plain image would not "
            "start on it: use another board"
        )


def _flash_size(chip: ESPLoader, image: Image) -> int:
    size = flash_size_bytes(cmds.detect_flash_size(chip))
    if size is None:
        raise UserError("the flash memory does not answer: unplug what is wired to the board")
    needed = partitions.end_of(image.table)
    if needed > size:
        raise UserError(
            f"the image is laid out for {needed / 2**20:.3g} MB of flash and the board has "
            f"{size / 2**20:.3g} MB: use MicroPython 1.26 or later, or a FLASH_4M image"
        )
    chip.flash_set_parameters(size)  # reads stop at the size that the loader was last told
    return int(size)


def _around_data(chip: ESPLoader, image: Image, flash_size: int) -> list[tuple[int, bytes]]:
    """The pieces of the image to write so that the board's files and settings survive."""
    old = partitions.parse_table(chip.read_flash(partitions.TABLE_OFFSET, partitions.TABLE_SIZE))
    image_end = image.offset + len(image.content)
    reason = partitions.conflict(old, image.table, image_end, flash_size, chip.read_flash)
    if reason:
        raise UserError(reason)
    # An image is padded with blanks across the partition that holds esp32.NVS's settings.
    for kept in set(old) & set(image.table):
        start, end = (address - image.offset for address in kept.area)
        is_nvs = (kept.type, kept.subtype) == (partitions.DATA, partitions.NVS)
        if is_nvs and end < len(image.content) and partitions.is_blank(image.content[start:end]):
            return [(image.offset, image.content[:start]), (kept.area.end, image.content[end:])]
    return [(image.offset, image.content)]
