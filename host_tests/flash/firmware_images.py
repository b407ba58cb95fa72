"""Small images with the layout of MicroPython's: bootloader, partition table, application."""

import hashlib
import random
import struct

from esptool.bin_image import ELFSection, ESP32C3FirmwareImage, ESP32S3FirmwareImage

NVS_AND_PHY = [("nvs", 1, 2, 0x9000, 0x6000), ("phy_init", 1, 1, 0xF000, 0x1000)]
# From 1.26 the files take whatever flash the table leaves; before, the table names them.
FILES_TO_THE_END = [*NVS_AND_PHY, ("factory", 0, 0, 0x10000, 0x1F0000)]
FILES_TO_8_MB = [*FILES_TO_THE_END, ("vfs", 1, 0x81, 0x200000, 0x600000)]
LARGER_APPLICATION = [*NVS_AND_PHY, ("factory", 0, 0, 0x10000, 0x2F0000)]
ARDUINO = [*FILES_TO_THE_END, ("spiffs", 1, 0x82, 0x290000, 0x160000)]
FILES_AT = 0x200000
LITTLEFS = b"\x01\x00\x00\x00\xf0\x0f\xff\xf7littlefs" + b"the user's main.py"


def program(size, seed, kind):
    image = kind()
    image.chip_id = image.ROM_LOADER.IMAGE_CHIP_ID
    image.segments = [ELFSection(b".data", 0x3FC90000, random.Random(seed).randbytes(size), 0)]
    return image.save(None)


def table(partitions):
    entries = b"".join(
        struct.pack("<2sBBII16sI", b"\xaa\x50", *fields, label.encode(), 0)
        for label, *fields in partitions
    )
    return entries + b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(entries).digest()


def firmware(partitions=FILES_TO_THE_END, seed=0, kind=ESP32S3FirmwareImage):
    head = program(2000, seed, kind).ljust(0x8000, b"\xff") + table(partitions)
    return head.ljust(0x10000, b"\xff") + program(70000, seed, kind)


def firmware_for_c3():
    return firmware(kind=ESP32C3FirmwareImage)
