"""Principal components of a stream, with scikit-learn's names and signs."""

import linalg32 as la

from ._backend import backend, kernel
from ._choices.method import JACOBI
from ._errors import check
from ._functions import Matrix, allocate, as_matrix, function
from ._loading import lazy
from ._samples import bind_add, bind_projection, mismatch, snapshots
from ._statuses import CHANGED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_residual = kernel("streams", "residual")
_LAP = 65536  # as in the kernels
# From this many features the SVD is quicker than eigh's Jacobi method, and as accurate while the
# features' own variances are within this factor of each other.
_SVD_FEATURES, _SVD_SPREAD = 12, 1e4


def _shapes(n: int, k: int) -> "list[Any]":
    """Of the mean, components, variances, ratios, and the sums that the kernel keeps."""
    return [(n,), (k, n), (k,), (k,), (2, (n + 1) * (n + 2) // 2)]


def _stored_shapes(shapes: "Any") -> "Any":
    return _shapes(shapes[0][-1], shapes[2][-1]) if len(shapes) == 5 else None


def _count(sums: Matrix) -> int:
    return int(sums[0, 0]) * _LAP + int(sums[1, 0])


def _bind_residual(mean: Matrix, components: Matrix) -> "Any":
    """A function that gives a float for one sample, and a vector for several."""
    name = "PCA.residual"

    def of_rows(x: "Any") -> Matrix:
        x = as_matrix(x)
        if x.shape[1:] != mean.shape:
            raise mismatch(name, x.shape, mean.shape)
        (centre, matrix), result = snapshots(mean, components), allocate(len(x))
        for i, row in enumerate(x):
            check(_residual(row, result[i : i + 1], centre, matrix, None), name)
        return result

    model: Any = {"centre": mean, "matrix": components, "buffers": (allocate(len(mean)),)}
    return function(name, "streams.residual", "x", fallback=of_rows, **model)


def _principal_axes(covariance: Matrix, V: Matrix, work: Matrix) -> "tuple[Matrix, Matrix]":
    """The variances, largest first, and their directions as rows of a view of V."""
    n = len(covariance)
    own = covariance.reshape(n * n)[:: n + 1]
    # Python's SVD would copy the views of `work`, for which a small heap has no room.
    if backend == "native" and n >= _SVD_FEATURES and la.max(own) < _SVD_SPREAD * la.min(own):
        svd = function("svd", "svd.svd", "a U Vh work", "S Vh", expects=(n, n))
        return svd(covariance, work[:n], V, work[n:])
    # Beside one huge variance, such as an outlier's, Jacobi keeps the small ones far better.
    eigh = function("eigh", "eigh.eigh", "a V work", "w", expects=(n, n), method=JACOBI)
    w = eigh(covariance, V, work)
    return la.maximum(w[::-1], 0), V.T[::-1]


def _overwrite(old: "Any", new: "Any") -> None:
    memoryview(old)[:] = new


class PCA:
    """Collects samples with `add(x)`, in fixed memory. `fit` finds the components so far."""

    def __init__(self, n_features: int, n_components: int) -> None:
        for m, n in (n_features, n_features), (n_components, 1):
            lazy("_dense.plan").check_size(m, n, None, "PCA: n_features and n_components")
        if n_components > n_features:
            raise ValueError("PCA: n_components is at most n_features")
        self.n_features, self.n_components = n_features, n_components
        self._sums = allocate(_shapes(n_features, n_components)[-1])
        self._model: Any = None
        self._fits = 0  # tells a call that a callback has refitted the model under it
        self._residual: Any = None
        state, work = {"sums": self._sums}, allocate(n_features)
        self.add = bind_add("PCA.add", "streams.moments_add", "x", n_features, state, work=work)
        self.transform: Any = self._transform_once_fitted

    @property
    def n_samples_seen_(self) -> int:
        """How many samples were added."""
        return _count(self._sums)

    def reset(self) -> None:
        """Forget the samples. The components stay until the next `fit`."""
        la.multiply(self._sums, 0, self._sums)

    def get_covariance(self) -> Matrix:
        """The sample covariance of everything added so far."""
        n = self.n_features
        covariance = allocate((n, n))
        self._moments(covariance, allocate(self._sums.shape))
        return covariance

    def _moments(self, covariance: Matrix, room: Matrix) -> Matrix:
        """Fill the covariance and give the mean: of the same samples, whatever callbacks add."""
        n = self.n_features
        sums = room.reshape(-1)[: self._sums.size].reshape(self._sums.shape)
        _overwrite(memoryview(room.data)[: sums.size], self._sums.data)
        count = _count(sums)
        if count < 2:
            raise la.LinAlgError("PCA: it takes at least 2 samples, not %d" % count)
        packed = sums[0] + sums[1]
        mean, scatter = packed[1 : n + 1].copy(), packed[n + 1 :]
        end = 0
        for i in range(n):
            row, end = scatter[end : end + i + 1], end + i + 1
            covariance[i, : i + 1] = covariance[: i + 1, i] = row
        la.divide(covariance, count - 1, covariance)
        return mean

    def fit(self, samples: "Any" = None) -> "PCA":
        """Rows given here replace the samples so far. A refit overwrites the results in place."""
        n, k = self.n_features, self.n_components
        if samples is not None:
            fresh = PCA(n, k)
            fresh.add(samples)
            model = fresh.fit()._model
            la.multiply(fresh._sums, 1, self._sums)  # a kernel is refused during an `add`
            self._adopt(model)
            return self
        # First, since the code that loads on the way would leave the heap no such blocks.
        work, covariance, V = allocate((n + 8, n)), allocate((n, n)), allocate((n, n))
        mean = self._moments(covariance, work)
        w, axes = _principal_axes(covariance, V, work)
        del covariance, work
        components = axes[:k].copy()
        for row in components:
            # scikit-learn makes the very largest entry positive; the true ties are settled already.
            if -la.min(row) > 1.00001 * la.max(row):
                row[:] = -row
        self._adopt((mean, components, w[:k], w[:k] / (la.sum(w) or 1)))
        return self

    def _adopt(self, model: "Any") -> None:
        if not self._model:
            own = mean, components, variances, ratios = [part.copy() for part in model]
            transform = bind_projection("PCA.transform", "x", mean, components)
            residual = _bind_residual(mean, components)
            if not self._model:  # or a callback has fitted it meanwhile
                self._model, self.transform, self._residual = own, transform, residual
                self.mean_, self.components_ = mean, components
                self.explained_variance_, self.explained_variance_ratio_ = variances, ratios
        la.multiply(self.mean_, 1, self.mean_)  # refused if an interrupted kernel is reading it
        # As in `snapshots`, `map` lets no callback see half of a model.
        list(map(_overwrite, [part.data for part in self._model], [part.data for part in model]))
        self._fits += 1

    def _require_fit(self) -> None:
        if not self._model:
            raise ValueError("PCA: there are no components yet; call fit first")

    def _transform_once_fitted(self, x: "Any", out: "Matrix | None" = None) -> Matrix:
        self._require_fit()
        return self.transform(x, out)

    def inverse_transform(self, scores: "Any", out: "Matrix | None" = None) -> Matrix:
        """The point that has these scores; for several rows, the points."""
        fits = self._fits
        if not fits:
            self._require_fit()
        points = la.matmul(scores, self.components_, out)
        points += self.mean_
        if fits != self._fits:
            check(CHANGED, "PCA.inverse_transform")
        return points

    def residual(self, x: "Any") -> "Any":
        """The squared distance from x to its reconstruction; for several rows, a vector."""
        if not self._model:
            self._require_fit()
        return self._residual(x)

    def save(self, path: str) -> None:
        """Write a model file. The sums go too, so a loaded model can go on learning."""
        self._require_fit()
        lazy("_files.stored").save(path, b"PCA ", snapshots(*(self._model + [self._sums])))

    @staticmethod
    def load(path: str) -> "PCA":
        """Read what `save` wrote."""
        stored = lazy("_files.stored").load(path, b"PCA ", _stored_shapes)
        n_components, n_features = stored[1].shape
        pca = PCA(n_features, n_components)
        pca._sums.load(stored.pop())
        pca._adopt(stored)
        return pca
