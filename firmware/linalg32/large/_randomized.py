"""Low ranks from random samples. The work loads on the first call, to spare the heap."""

from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def randomized_svd(
    a: "Any", k: int, seed: int = 0, n_oversamples: int = 10, n_iter: int = 2
) -> "Any":
    """U, S and Vh for about the k largest singular values, from random samples of a's range."""
    return lazy("large._sketch").randomized_svd(a, k, seed, n_oversamples, n_iter)
