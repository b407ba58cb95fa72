"""The virtual board: MicroPython on an emulated Xtensa core. It is not an ESP32-S3 chip."""

from dataclasses import dataclass
from pathlib import Path

from linalg32_host.build.qemu import qemu
from linalg32_host.build.virtual_board import build_firmware, build_plugin
from linalg32_host.emulators.profile import Profile
from linalg32_host.emulators.pty_board import PtyBoard
from linalg32_host.errors import UserError
from linalg32_host.variants import names_an_esp32s3

DEFAULT_HEAP_KB = 200
CLASSIC_ESP32 = "Virtual board with emulated Xtensa core, standing in for ESP32"
# The largest sizes are those of the arrays in boards/virtual/port/main.c.
HEAP_RANGE_KB = (16, 8192)
EXECUTABLE_RANGE_KB = (0, 224)


def emulator_command(program: Path, **plugin_options: object) -> list[str]:
    """The command that runs an ELF file on the board's core, with the board's hardware."""
    options = {"file": build_plugin(), **plugin_options}
    plugin = ",".join(f"{name}={str(value).replace(',', ',,')}" for name, value in options.items())
    return [str(qemu()), "-cpu", "de233_fpu", "-plugin", plugin, str(program)]


@dataclass
class VirtualBoard(PtyBoard):
    heap_kb: int = DEFAULT_HEAP_KB
    executable_kb: int = 128
    flash_kb: int = 6144  # what a board with 8 MB has for files
    machine: str = "Virtual board with emulated Xtensa core, standing in for ESP32S3"
    vector_unit: bool | None = None  # by default it has one if `machine` names an ESP32-S3
    cycles: bool = True  # without the cycle model it runs faster, and time.ticks_cpu() raises
    profiled: bool = False

    def __post_init__(self) -> None:
        for name, size, (least, most) in (
            ("heap", self.heap_kb, HEAP_RANGE_KB),
            ("executable RAM", self.executable_kb, EXECUTABLE_RANGE_KB),
        ):
            if not least <= size <= most:
                raise UserError(f"the virtual board's {name} is {least} to {most} kB, not {size}")

    def command(self) -> list[str]:
        options: dict[str, object] = {"flash": self.flash_kb * 1024}
        options["cycles"] = "on" if self.cycles else "off"
        if self.profiled:
            options["profile"] = self.private / "profile"
        sizes = [str(self.heap_kb * 1024), str(self.executable_kb * 1024)]
        vectors = names_an_esp32s3(self.machine) if self.vector_unit is None else self.vector_unit
        chip = [self.machine, str(int(vectors))]
        return [*emulator_command(build_firmware(), **options), *sizes, *chip]

    def profile(self) -> Profile:
        """The cycles spent at each address since the board started. It needs `profiled=True`."""
        return Profile.read(self.private / "profile")
