"""The ESP32-S3 variants described in boards/*.toml."""

import tomllib
from dataclasses import dataclass

from linalg32_host.paths import BOARDS


@dataclass(frozen=True)
class Variant:
    description: str
    image: str
    flash_offset: int
    clock_mhz: int
    heap_kb: int


def variants() -> dict[str, Variant]:
    return {
        path.stem: Variant(**tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted(BOARDS.glob("*.toml"))
    }


def names_an_esp32s3(machine: str) -> bool:
    """Whether a firmware's name for its board does. linalg32/_backend.py asks the same."""
    return "ESP32S3" in machine.replace("-", "")
