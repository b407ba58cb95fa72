"""Principal components of a stream, with scikit-learn's names and signs."""

from ._arithmetic import add, divide, matmul, maximum, multiply, subtract
from ._backend import binding
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, as_matrix, lazy, matrix
from ._plan import check_size
from ._samples import bind_add, bind_projection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_add = binding.kernel("moments_add")
_LAP = 65536  # as in the kernels


def _shapes(n: int, k: int) -> "list[Any]":
    """Of the mean, components, variances, ratios, and the sums that _kernels/moments.py keeps."""
    return [(n,), (k, n), (k,), (k,), (2, (n + 1) * (n + 2) // 2)]


def _stored_shapes(shapes: "Any") -> "Any":
    return _shapes(shapes[0][-1], shapes[2][-1]) if len(shapes) == 5 else None


class PCA:
    """Collects samples with `add(x)`, in fixed memory. `fit` finds the components so far."""

    def __init__(self, n_features: int, n_components: int) -> None:
        for m, n in (n_features, n_features), (n_components, 1):
            check_size(m, n, None, "PCA: n_features and n_components")
        if n_components > n_features:
            raise ValueError("PCA: n_components is at most n_features")
        self.n_features, self.n_components = n_features, n_components
        self._sums = sums = allocate(_shapes(n_features, n_components)[-1])
        self._centred, self._rebuilt = allocate((n_features,)), allocate((n_features,))
        self._scores, self._square = allocate((n_components,)), allocate((1,))
        self._model: Any = None
        self.add = bind_add(
            _add, "PCA.add", n_features, ("x",), (None, sums, self._centred), [sums]
        )
        self.transform: Any = self._transform_once_fitted

    @property
    def n_samples_seen_(self) -> int:
        sums = self._sums
        return int(sums.data[0]) * _LAP + int(sums.data[sums.shape[1]])

    def reset(self) -> None:
        """Forget the samples. The components stay until the next `fit`."""
        multiply(self._sums, 0, self._sums)

    def get_covariance(self) -> Matrix:
        """The sample covariance of everything added so far."""
        n, count = self.n_features, self.n_samples_seen_
        if count < 2:
            raise lazy("_errors").LinAlgError("PCA: it takes at least 2 samples, not %d" % count)
        packed, covariance = matmul((1, 1), self._sums), allocate((n, n))
        divide(packed, count - 1, packed)
        for i in range(n):
            start = 1 + n + i * (i + 1) // 2
            copy_strided(1, i + 1, packed, start, 0, 1, covariance, i * n, 0, 1)
            copy_strided(1, i + 1, packed, start, 0, 1, covariance, i, 0, n)
        return covariance

    def fit(self, samples: "Any" = None) -> "PCA":
        """Rows given here replace the samples so far. A refit overwrites the results in place."""
        n, k = self.n_features, self.n_components
        if samples is not None:
            fresh = PCA(n, k)
            fresh.add(samples)
            self._adopt(fresh.fit()._model)
            self._sums.load(fresh._sums)
            return self
        # Beside one huge variance, such as an outlier's, Jacobi keeps the small ones far better.
        w, V = lazy("_eigh").eigh(self.get_covariance(), None, "jacobi")
        w = maximum(w[::-1], 0)
        components = V[:, n - k :].T[::-1]
        for i in range(k):
            row = components[i]
            # scikit-learn makes the very largest entry positive; eigh has settled the true ties.
            if -min(row.data) > 1.00001 * max(row.data):
                components[i] = -row
        total = lazy("_measures").norm(w, 1)
        mean = matmul((1, 1), self._sums[:, 1 : n + 1])
        self._adopt((mean, components, w[:k], w[:k] / (total or 1)))
        return self

    def _adopt(self, model: "Any") -> None:
        if self._model:
            for old, new in zip(self._model, model):
                old.load(new)
            return
        self.transform = bind_projection("PCA.transform", "x", model[0], model[1], self._centred)
        self.mean_, self.components_ = model[:2]
        self.explained_variance_, self.explained_variance_ratio_ = model[2:]
        self._model = model

    def _require_fit(self) -> None:
        if not self._model:
            raise ValueError("PCA: there are no components yet; call fit first")

    def _transform_once_fitted(self, x: "Any", out: "Matrix | None" = None) -> Matrix:
        self._require_fit()
        return self.transform(x, out)

    def inverse_transform(self, scores: "Any", out: "Matrix | None" = None) -> Matrix:
        self._require_fit()
        out = matmul(scores, self.components_, out)
        return add(out, self.mean_, out)

    def residual(self, x: "Any") -> "Any":
        """The squared distance from x to its reconstruction; for several rows, a vector."""
        try:
            self.transform(x, self._scores)
        except ValueError:
            x = as_matrix(x)
            if len(x.shape) == 1:
                raise
            return matrix([self.residual(row) for row in x])
        # The difference itself: |x|**2 - |scores|**2 would cancel, and could come out negative.
        rebuilt = matmul(self._scores, self.components_, self._rebuilt)
        subtract(self._centred, rebuilt, rebuilt)
        return matmul(rebuilt, rebuilt, self._square).data[0]

    def save(self, path: str) -> None:
        """The sums go too, so a loaded model can go on learning."""
        self._require_fit()
        lazy("_stored").save(path, b"PCA ", tuple(self._model) + (self._sums,))

    @staticmethod
    def load(path: str) -> "PCA":
        stored = lazy("_stored").load(path, b"PCA ", _stored_shapes)
        pca = PCA(len(stored[0]), len(stored[1]))
        pca._sums.load(stored.pop())
        pca._adopt(stored)
        return pca
