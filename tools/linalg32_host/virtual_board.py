"""The public name of the virtual board."""

from linalg32_host.emulators.virtual_board import VirtualBoard

__all__ = ["VirtualBoard"]
