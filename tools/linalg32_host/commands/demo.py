"""`linalg32 demo`"""

import argparse

import numpy as np

from linalg32_host import accuracy
from linalg32_host.commands.options import add_port
from linalg32_host.emulators.virtual_board import VirtualBoard
from linalg32_host.install.installer import Installer
from linalg32_host.link import open_board
from linalg32_host.link.connection import connect

MATRIX = np.array([[1, 2, 3], [2, 1, 1], [3, 1, 2], [1, 0, 1]], np.float32)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port(parser, default="virtual")


def run(args: argparse.Namespace) -> int:
    if args.port != "virtual":
        return decompose(args.port)
    with VirtualBoard() as board:
        print("Started the virtual board: an emulated Xtensa core, not an ESP32-S3 chip.")
        with connect(board.port) as connection:
            Installer(connection).install()
        return decompose(board.port)


def decompose(port: str) -> int:
    with open_board(port, "native") as board:
        ours = board.call("la.svd", MATRIX)
    u, s, vh = np.linalg.svd(MATRIX.astype(float), full_matrices=False)
    signs = np.sign(np.sum(vh * ours[2], axis=1))  # each pair of vectors is free to change sign
    print(f"\nU, S, Vh = la.svd({MATRIX.astype(int).tolist()})\n")
    print(f"{'':4}{'the board, native backend':>30}    {'numpy, float64':>30}")
    for name, on_board, on_host in zip(
        ("U", "S", "Vh"), ours, (u * signs, s, vh * signs[:, None]), strict=True
    ):
        print_side_by_side(name, np.atleast_2d(on_board), np.atleast_2d(on_host))
    worst = accuracy.worst(accuracy.svd(MATRIX, *ours))
    print(f"Worst error ratio: {worst:.2f} (the limit is {accuracy.LIMIT:g})")
    return 0 if worst <= accuracy.LIMIT else 1


def print_side_by_side(name: str, left: np.ndarray, right: np.ndarray) -> None:
    for index, rows in enumerate(zip(left, right, strict=True)):
        columns = ("".join(f"{value:10.6f}" for value in row) for row in rows)
        print(f"{'' if index else name:4}{'    '.join(columns)}")
    print()
