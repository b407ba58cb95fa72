"""Principal components of a stream, with scikit-learn's names and signs."""

from typing import Any, Self

from ._matrix import Matrix
from ._types import ArrayLike

class PCA:
    """Keeps the mean and covariance of a stream, and finds its principal components. Names, values
    and signs are scikit-learn's.
    """

    def __init__(self, n_features: int, n_components: int) -> None: ...
    def add(self, x: ArrayLike) -> None:
        """Adds a sample, or each row of a matrix."""
    def fit(self, samples: ArrayLike | None = None) -> Self:
        """Finds the components of all samples so far, and returns the PCA. Rows given here first
        replace those samples. It overwrites earlier results in place.
        """
    def transform(self, x: ArrayLike, out: Matrix | None = None) -> Matrix:
        """The scores of a sample, or of each row."""
    def inverse_transform(self, scores: ArrayLike, out: Matrix | None = None) -> Matrix:
        """The point that has these scores; for several rows, the points."""
    def residual(self, x: ArrayLike) -> Any:
        """The squared distance from `x` to its reconstruction, never negative; for several rows, a
        vector.
        """
    def get_covariance(self) -> Matrix:
        """The sample covariance, up to the last `add`."""
    def reset(self) -> None:
        """Forgets the samples. The components stay until the next `fit`."""
    def save(self, path: str) -> None:
        """Writes a model file."""
    @staticmethod
    def load(path: str) -> PCA:
        """Reads what `save` wrote. A loaded PCA can go on learning."""
    @property
    def mean_(self) -> Matrix:
        """The mean, at the last `fit`."""
    @property
    def components_(self) -> Matrix:
        """The directions of the most variance, as rows."""
    @property
    def explained_variance_(self) -> Matrix:
        """The variance along each component."""
    @property
    def explained_variance_ratio_(self) -> Matrix:
        """Each component's share of the whole variance."""
    @property
    def n_samples_seen_(self) -> int:
        """How many samples were added."""
    @property
    def n_features(self) -> int:
        """The length of a sample."""
    @property
    def n_components(self) -> int:
        """How many components it keeps."""
