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
