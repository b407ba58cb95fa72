"""matplotlib, which is optional and so imported late."""

lazy from matplotlib.figure import Figure

from linalg32_host.errors import UserError


def new_figure(width: float, height: float) -> Figure:
    try:
        return Figure(figsize=(width, height), layout="constrained")
    except ImportError:
        raise UserError("drawing needs matplotlib: pip install matplotlib") from None
