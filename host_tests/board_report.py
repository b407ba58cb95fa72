"""The report that `make test PORT=...` leaves for a board's owner to send in."""

import platform
from datetime import UTC, datetime
from importlib.metadata import version

import pytest

from linalg32_host.link.ports import usb_identity
from linalg32_host.testing.fixtures import port_of

BOARD = pytest.StashKey[dict]()
OUTCOMES = ("passed", "failed", "error", "skipped")
CLOCK = "__import__('machine').freq() if __import__('sys').platform == 'esp32' else None"


def note_board(config, board):
    usb = usb_identity(board.connection.port)
    config.stash[BOARD] = {
        "Firmware": board.firmware,
        "USB": f"{usb.vid:04x}:{usb.pid:04x} {usb.description}" if usb else "not a USB port",
        "Clock (Hz)": board.get(CLOCK),
        "Free heap (bytes)": board.get("__import__('gc').mem_free()"),
        "Backend": board.get("la.backend_reason or la.backend"),
    }


def write(config, results):
    facts = {
        "Date": f"{datetime.now(UTC):%Y-%m-%d}",
        "linalg32": version("linalg32"),
        "Host": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "Port": port_of(config),
        **config.stash.get(BOARD, {"Board": "not reached"}),
        "Result": ", ".join(f"{len(results.get(name, []))} {name}" for name in OUTCOMES),
    }
    lines = ["# linalg32 test report", "", *(f"- {name}: {fact}" for name, fact in facts.items())]
    for failure in results.get("failed", []) + results.get("error", []):
        last_lines = failure.longreprtext.splitlines()[-25:]
        lines += ["", f"## {failure.nodeid}", "", "```", *last_lines, "```"]
    config.option.report.parent.mkdir(parents=True, exist_ok=True)
    config.option.report.write_text("\n".join(lines) + "\n", encoding="utf-8")
