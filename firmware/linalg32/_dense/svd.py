"""The singular value decomposition. Its options load when used, to spare the heap."""

from .._functions import function
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _svd_in_full(*args: "Any", **keywords: "Any") -> "Any":
    return lazy("_dense.svd_options").svd_in_full(*args, **keywords)


svd = function("svd", "svd.svd", "a", "U S Vh", fallback=_svd_in_full)
svdvals = function("svdvals", "svd.svd", "a", "S", U=False, Vh=False)
