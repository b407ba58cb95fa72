"""Builds for the Xtensa core, from Debian and PyPI packages."""
