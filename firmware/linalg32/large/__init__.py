"""Problems too large for the dense routines: streams of rows, low ranks and banded matrices."""

from ._banded import eig_banded, eigvals_banded  # noqa: F401
from ._incremental import IncrementalSVD  # noqa: F401
from ._randomized import randomized_svd  # noqa: F401
