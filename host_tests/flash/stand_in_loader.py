"""A stand-in for the ESP32-S3's ROM loader and esptool's stub, on a pseudo-terminal.

It speaks esptool's serial protocol over a flash memory that, like the real one, can only clear
bits between erases. It is a model of the protocol, not of the chip.
"""

import hashlib
import os
import select
import struct
import threading
import tty
import zlib

from esptool.loader import ESPLoader
from esptool.targets import ESP32S3ROM

SECTOR = 0x1000
COMMANDS = {code: name.lower() for name, code in ESPLoader.ESP_CMDS.items()}
SPI_COMMAND = ESP32S3ROM.SPI_REG_BASE
SPI_OPCODE = SPI_COMMAND + ESP32S3ROM.SPI_USR2_OFFS
SPI_RESULT = SPI_COMMAND + ESP32S3ROM.SPI_W0_OFFS
READ_ID, WINBOND = 0x9F, 0x40EF


class StandInLoader:
    def __init__(self, megabytes=8, chip_id=ESP32S3ROM.IMAGE_CHIP_ID):
        self.flash = bytearray(b"\xff" * (megabytes << 20))
        self.chip_id = chip_id
        self.registers = {}
        self.unplug_after_blocks = None
        self.stuck_byte = None  # an address that no write changes
        self.running_firmware = False  # deaf to the protocol
        self.on_first_byte = self.on_watchdog = lambda: None
        self._stub = False
        self._blocks = 0
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.device = os.ttyname(self._slave)
        self._plugged = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def unplug(self):
        self._plugged = False

    def close(self):
        self.unplug()
        self._thread.join()

    def _serve(self):
        pending = b""
        while self._plugged:
            if select.select([self._master], [], [], 0.02)[0]:
                *frames, pending = (pending + os.read(self._master, 65536)).split(b"\xc0")
                self.on_first_byte()
                for frame in frames:
                    self._answer(frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb"))
        os.close(self._master)
        os.close(self._slave)

    def _send(self, frame):
        escaped = frame.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
        unsent = b"\xc0" + escaped + b"\xc0"
        while unsent:
            unsent = unsent[os.write(self._master, unsent) :]

    def _answer(self, frame):
        if len(frame) < 8 or self.running_firmware:  # short frames acknowledge a read
            return
        _, self._code, _, self._checksum = struct.unpack_from("<BBHI", frame)
        getattr(self, "_" + COMMANDS[self._code])(frame[8:])

    def _reply(self, value=0, data=b""):
        data += bytes(2 if self._stub else 4)
        self._send(struct.pack("<BBHI", 1, self._code, len(data), value) + data)

    def _accept(self, _):
        self._reply()

    _mem_begin = _mem_data = _spi_attach = _spi_set_params = _change_baudrate = _accept
    _flash_end = _flash_defl_end = _accept

    def _sync(self, _):
        self._stub = False  # a pseudo-terminal has no reset line: a new session is a reset
        for _ in range(8):
            self._reply(0x20120707)

    def _get_security_info(self, _):
        self._reply(data=struct.pack("<12xII", self.chip_id, 0))

    def _read_reg(self, data):
        self._reply(self.registers.get(struct.unpack("<I", data)[0], 0))

    def _write_reg(self, data):
        address, value, mask = struct.unpack_from("<III", data)
        if address != SPI_COMMAND:
            self.registers[address] = self.registers.get(address, 0) & ~mask | value & mask
        elif self.registers[SPI_OPCODE] & 0xFF == READ_ID:
            self.registers[SPI_RESULT] = (len(self.flash).bit_length() - 1) << 16 | WINBOND
        if address == ESP32S3ROM.RTC_CNTL_WDTCONFIG0_REG and value >> 31:
            self.on_watchdog()
        self._reply()

    def _mem_end(self, _):
        self._reply()
        self._stub = True
        self._send(b"OHAI")

    def _read_flash(self, data):
        start, size = struct.unpack_from("<II", data)
        content = bytes(self.flash[start : start + size])
        self._reply()
        for at in range(0, size, SECTOR):
            self._send(content[at : at + SECTOR])
        self._send(hashlib.md5(content).digest())

    def _spi_flash_md5(self, data):
        start, size = struct.unpack_from("<II", data)
        self._reply(data=hashlib.md5(self.flash[start : start + size]).digest())

    def _erase_flash(self, _):
        self.flash[:] = b"\xff" * len(self.flash)
        self._reply()

    def _flash_begin(self, data, decode=bytes):
        size, _, _, self._at = struct.unpack_from("<IIII", data)
        self._end, self._decode = self._at + size, decode
        erased = -(-size // SECTOR) * SECTOR
        self.flash[self._at : self._at + erased] = b"\xff" * erased
        self._reply()

    def _flash_defl_begin(self, data):
        self._flash_begin(data, zlib.decompressobj().decompress)

    def _flash_data(self, data):
        if self._blocks == self.unplug_after_blocks:
            self.unplug()
            return
        self._blocks += 1
        assert ESPLoader.checksum(data[16:]) == self._checksum
        for byte in self._decode(data[16:])[: self._end - self._at]:
            if self._at != self.stuck_byte:
                self.flash[self._at] &= byte
            self._at += 1
        self._reply()

    _flash_defl_data = _flash_data
