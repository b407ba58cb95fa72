"""`linalg32 flash`: write MicroPython to an ESP32-S3."""

import argparse
from pathlib import Path

from linalg32_host.errors import UserError
from linalg32_host.flash import image, loader
from linalg32_host.flash.write import write
from linalg32_host.link import ports
from linalg32_host.variants import variants


def add_arguments(parser: argparse.ArgumentParser) -> None:
    known = variants()
    parser.add_argument("--port", default="auto", help="a serial device, or auto (the default)")
    parser.add_argument(
        "--variant",
        choices=known,
        default="generic",
        help="; ".join(f"{name}: {variant.description}" for name, variant in known.items()),
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--firmware", type=Path, metavar="FILE", help="write this .bin file")
    source.add_argument(
        "--mirror",
        default=image.OFFICIAL_DOWNLOADS,
        metavar="URL",
        help="the folder to download from (default: %(default)s)",
    )
    parser.add_argument("--baud", type=int, default=460800, choices=(115200, 460800, 921600))
    parser.add_argument("--erase", action="store_true", help="erase everything, your files too")
    parser.add_argument("--yes", action="store_true", help="do not ask before erasing")


def run(args: argparse.Namespace) -> int:
    if args.port == "virtual":
        raise UserError("the virtual board needs no flashing: run `linalg32 repl --port virtual`")
    variant = variants()[args.variant]
    device = ports.find_port(args.port)
    if args.firmware:
        firmware = image.read(args.firmware, variant.flash_offset)
    else:
        url = f"{args.mirror.rstrip('/')}/{variant.image}"
        print(f"Downloading {url}", flush=True)
        firmware = image.download(url, variant.flash_offset)
    if args.erase and not args.yes:
        _confirm_erase(device)

    usb = ports.usb_identity(device)
    with loader.connected(device) as chip:
        write(chip, firmware, args.baud, args.erase)
    if usb:
        print("Waiting for the board to restart", flush=True)
        device = loader.await_micropython(usb)
    print(f"The firmware is written and verified. Next: linalg32 install --port {device}")
    return 0


def _confirm_erase(device: str) -> None:
    try:
        answer = input(f"Erase every file and setting on the board at {device}? [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise UserError("nothing was erased or written: answer y, or pass --yes, to erase")
