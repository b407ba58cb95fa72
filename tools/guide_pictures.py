"""Draw the pictures in docs/guide.md from what the examples compute on the virtual board."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from linalg32_host.charts import new_figure
from linalg32_host.link import open_board

CHECKOUT = Path(__file__).resolve().parents[1]
Get = Callable[[str], Any]


def magnetometer(figure: Figure, get: Get) -> None:
    raw, corrected, strength = figure.subplots(1, 3)
    before, after, offset = get("before, after, calibration.offset")
    raw.plot(*before.T[:2], ".")
    raw.plot(*offset[:2], "+", color="C3", markersize=12)
    raw.set(title="Raw, and the fitted offset", xlabel="x (counts)", ylabel="y (counts)")
    corrected.plot(*after.T[:2], ".", color="C1")
    angle = np.linspace(0, 2 * np.pi, 100)
    corrected.plot(np.cos(angle), np.sin(angle), color="0.6", linewidth=1)
    corrected.set(title="Corrected", xlabel="x", ylabel="y")
    for axes in (raw, corrected):
        axes.set_aspect("equal", "datalim")
    centred = np.linalg.norm(before - offset, axis=1)
    strength.plot(centred / centred.mean(), ".", label="offset alone")
    strength.plot(np.linalg.norm(after, axis=1), ".", label="offset and matrix")
    strength.set(title="Field strength", xlabel="sample", ylim=(0.7, 1.45))
    strength.legend(loc="upper center")


def attitude(figure: Figure, get: Get) -> None:
    angles, errors = figure.subplots(1, 2)
    truth, found = get("truth, found")
    for i, name in enumerate(("roll", "pitch", "yaw")):
        angles.plot(truth[:, i], color="0.7", linewidth=1)
        angles.plot(found[:, i], ".", color=f"C{i}", label=name)
        errors.plot(found[:, i] - truth[:, i], linewidth=1)
    angles.set(title="Found (dots) and true (lines)", xlabel="sample", ylabel="degrees")
    angles.legend()
    errors.set(title="Error", xlabel="sample", ylabel="degrees")


def vibration(figure: Figure, get: Get) -> None:
    level, residual = figure.subplots(1, 2)
    level.plot(get("swings"), ".")
    level.set(title="Peak to peak", xlabel="turn", ylabel="counts")
    residual.plot(get("residuals"), ".")
    residual.axhline(get("limit"), color="C3", linewidth=1, label="alarm")
    residual.set(title="PCA residual", xlabel="turn", ylabel="counts²", ylim=0)
    for axes in (level, residual):
        axes.axvspan(59.5, 89.5, color="0.9", label="damaged", zorder=0)
    residual.legend(loc="upper left")


def modal_analysis(figure: Figure, get: Get) -> None:
    frequencies, shapes = get("frequencies, shapes")
    panels = figure.subplots(1, len(frequencies), sharey=True)
    for axes, frequency, shape in zip(panels, frequencies, shapes.T, strict=True):
        axes.axvline(0, color="0.7", linewidth=1)
        axes.plot([0, *shape / np.abs(shape).max()], range(len(shape) + 1), "o-")
        axes.set(title=f"{frequency:.2f} Hz", xlim=(-1.2, 1.2), xticks=[])
    panels[0].set(ylabel="floor")


def inverse_kinematics(figure: Figure, get: Get) -> None:
    side, top, error = figure.subplots(1, 3)
    postures, goal = get("postures, goal")
    for axes, up, title in ((side, 2, "From the side"), (top, 1, "From above")):
        for posture in postures[1:-1]:
            axes.plot(posture[:, 0], posture[:, up], color="0.8", linewidth=1)
        axes.plot(postures[0][:, 0], postures[0][:, up], ".-", label="start")
        axes.plot(postures[-1][:, 0], postures[-1][:, up], ".-", label="end")
        axes.plot(goal[0, 3], goal[up, 3], "k+", markersize=12, label="goal")
        axes.set(title=title, xlabel="x (m)", ylabel=f"{'xyz'[up]} (m)")
        axes.set_aspect("equal", "datalim")
    top.legend(loc="upper left")
    error.semilogy(get("errors"), "o-")
    error.set(title="Pose error", xlabel="step")
    error.locator_params("x", integer=True)


def kalman(figure: Figure, get: Get) -> None:
    path, error = figure.subplots(1, 2)
    truth, fixes, track = get("truth, la.matrix(fixes), track[:, :3].copy()")
    path.plot(*truth.T[:2], color="0.6", label="true")
    path.plot(*fixes.T[:2], ".", label="fixes")
    path.plot(*track.T[:2], label="filter")
    path.set(title="From above", xlabel="x (cm)", ylabel="y (cm)")
    path.legend()
    error.plot(np.linalg.norm(fixes - truth, axis=1), ".")
    error.plot(np.linalg.norm(track - truth, axis=1))
    error.set(title="Position error", xlabel="step", ylabel="cm", ylim=0)


def thermal_frame(figure: Figure, get: Get) -> None:
    *panels, values = figure.subplots(1, 4)
    titles = {"frame": "Noisy frame", "denoised": "lowrank(frame)", "scene": "True scene"}
    for axes, (name, title) in zip(panels, titles.items(), strict=True):
        image = axes.imshow(get(name), cmap="inferno", vmin=19, vmax=34)
        axes.set(title=title, xticks=[], yticks=[])
    figure.colorbar(image, ax=panels, location="bottom", shrink=0.4, label="°C")
    values.semilogy(range(1, 25), get("la.svdvals(frame)"), ".")
    values.set(title="Singular values")


def pendulum(figure: Figure, get: Get) -> None:
    poles, motion, force = figure.subplots(1, 3)
    angle = np.linspace(-0.03, 0.03, 50)
    poles.plot(np.cos(angle), np.sin(angle), color="0.6", linewidth=1)
    poles.plot(*get("open_poles.real, open_poles.imag"), "x", label="alone")
    poles.plot(*get("poles.real, poles.imag"), "o", label="controlled")
    poles.set(title="Poles, and the unit circle", xlabel="real", ylabel="imaginary")
    poles.legend(loc="upper left")
    record, interval = get("record, DT * STEPS_A_POINT")
    times = np.arange(len(record)) * interval
    motion.plot(times, record[:, 0], label="cart (m)")
    motion.plot(times, record[:, 2], label="pole (rad)")
    motion.set(title="From a tilt of 0.3 rad", xlabel="seconds")
    motion.legend()
    force.plot(times, record[:, 4], color="C3")
    force.set(title="Force", xlabel="seconds", ylabel="N")


def main() -> None:
    folder = CHECKOUT / "docs" / "guide"
    folder.mkdir(exist_ok=True)
    pictures = (magnetometer, attitude, vibration, modal_analysis, inverse_kinematics, kalman)
    with open_board("virtual", "native", heap_kb=100) as board:
        for draw in (*pictures, thermal_frame, pendulum):
            board.start_afresh()
            example = CHECKOUT / "firmware" / "examples" / f"{draw.__name__}.py"
            print(f"{example.name}:\n{board.exec(example.read_text())}")
            figure = new_figure(9, 2.9)
            draw(figure, board.get)
            figure.savefig(folder / f"{draw.__name__}.png", dpi=90)


if __name__ == "__main__":
    main()
