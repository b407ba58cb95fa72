"""Draw a matrix's spectrum, and the convergence of Jacobi sweeps on it."""

from pathlib import Path

import numpy as np
lazy from matplotlib.figure import Figure

from linalg32_host.accuracy import EPS
from linalg32_host.errors import UserError
from linalg32_host.link import Board

MOST_SWEEPS = 40


def convergence(board: Board, symmetric: bool, timeout: float) -> tuple[np.ndarray, list[float]]:
    """The values of the board's matrix `a`, and what is off the diagonal after each sweep."""
    plan = "la.Eigh(len(a), vectors=False, method='jacobi')"
    board.exec(f"plan = {plan if symmetric else 'la.SVD(*a.shape, compute_uv=False)'}")
    left = []
    for sweeps in range(1, MOST_SWEEPS + 1):
        board.exec(f"plan.run(a, sweeps={sweeps})", timeout)
        left.append(board.get("plan.off"))
        if board.get("plan.converged"):
            break
    return board.get("plan.w" if symmetric else "plan.S"), left


def draw(
    figure: Figure, path: Path, values: np.ndarray, expected: np.ndarray, left: list[float]
) -> None:
    """Eigenvalues are drawn by magnitude, which makes them the singular values."""
    spectrum, sweeps = figure.subplots(1, 2)
    index = np.arange(1, len(values) + 1)
    spectrum.plot(index, expected, "o", fillstyle="none", markersize=9, label="numpy, float64")
    spectrum.plot(index, np.sort(np.abs(values))[::-1], ".", label="board")
    if expected[0] > 0:
        spectrum.set_yscale("log", nonpositive="mask")
        spectrum.axhline(EPS * expected[0], color="grey", linestyle=":", label="ε × largest")
    spectrum.set(title="Singular values", xlabel="index")
    spectrum.legend()
    sweeps.plot(np.arange(1, len(left) + 1), left, "o-", clip_on=False)
    sweeps.set_yscale("symlog", linthresh=EPS / 10)  # it may reach exactly zero
    sweeps.set(title="Convergence", xlabel="sweeps", ylabel="off the diagonal, relative")
    sweeps.set_ylim(0, max(1, *left))
    for axes in (spectrum, sweeps):
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    try:
        figure.savefig(path)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot write {path} ({error}): choose another --plot-file") from error
