"""Principal components of a stream, with scikit-learn's names and signs."""

from ._arithmetic import add, divide, matmul, maximum, multiply
from ._backend import binding
from ._indexing import copy_strided
from ._matrix import Matrix, allocate, as_matrix, check, lazy, matrix
from ._plan import check_size
from ._samples import bind_add, bind_projection, snapshot
from ._status import CHANGED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_add = binding.kernel("moments_add")
_residual = binding.kernel("residual")
_LAP = 65536  # as in the kernels


def _shapes(n: int, k: int) -> "list[Any]":
    """Of the mean, components, variances, ratios, and the sums that _kernels/moments.py keeps."""
    return [(n,), (k, n), (k,), (k,), (2, (n + 1) * (n + 2) // 2)]


def _stored_shapes(shapes: "Any") -> "Any":
    return _shapes(shapes[0][-1], shapes[2][-1]) if len(shapes) == 5 else None


def _count(sums: Matrix) -> int:
    return int(sums.data[0]) * _LAP + int(sums.data[sums.shape[1]])


def _bind_distance(mean: Matrix, components: Matrix, square: Matrix) -> "Any":
    """A function that returns `square`, filled for one sample, or a new vector for several."""
    buffer = allocate(mean.shape)

    def convert(x: "Any", *rest: Matrix) -> Matrix:
        kept, model = snapshot(buffer), (snapshot(mean), snapshot(components), snapshot(rest[3]))
        x, out = kept if x is buffer else as_matrix(x), allocate((1,))

        def measure(sample: Matrix) -> float:
            check(_residual(sample, out, *model), "PCA.residual", sample, mean)
            return out.data[0]

        if len(x.shape) == 2:
            return matrix([measure(row) for row in x])
        square.data[0] = measure(x)
        return square

    operands = None, square, mean, components, allocate((len(mean) + len(components),))
    return _residual.bind(("x",), operands, convert, 1, (buffer,))


class PCA:
    """Collects samples with `add(x)`, in fixed memory. `fit` finds the components so far."""

    def __init__(self, n_features: int, n_components: int) -> None:
        for m, n in (n_features, n_features), (n_components, 1):
            check_size(m, n, None, "PCA: n_features and n_components")
        if n_components > n_features:
            raise ValueError("PCA: n_components is at most n_features")
        self.n_features, self.n_components = n_features, n_components
        self._sums = sums = allocate(_shapes(n_features, n_components)[-1])
        self._model: Any = None
        self._fits = 0  # tells a call that a callback has refitted the model under it
        self._square = allocate((1,))
        self._distance: Any = self._distance_once_fitted
        operands = None, sums, allocate((n_features,))
        self.add = bind_add(_add, "PCA.add", n_features, ("x",), operands, [sums])
        self.transform: Any = self._transform_once_fitted

    @property
    def n_samples_seen_(self) -> int:
        """How many samples were added."""
        return _count(self._sums)

    def reset(self) -> None:
        """Forget the samples. The components stay until the next `fit`."""
        multiply(self._sums, 0, self._sums)

    def get_covariance(self) -> Matrix:
        """The sample covariance of everything added so far."""
        return self._moments()[1]

    def _moments(self) -> "tuple[Matrix, Matrix]":
        """The mean and the covariance, of the same samples even if a callback adds more."""
        n = self.n_features
        sums = snapshot(self._sums)
        count = _count(sums)
        if count < 2:
            raise lazy("_errors").LinAlgError("PCA: it takes at least 2 samples, not %d" % count)
        packed = matmul((1, 1), sums)
        del sums
        covariance, mean = allocate((n, n)), packed[1 : n + 1]
        divide(packed, count - 1, packed)
        for i in range(n):
            start = 1 + n + i * (i + 1) // 2
            copy_strided(1, i + 1, packed, start, 0, 1, covariance, i * n, 0, 1)
            copy_strided(1, i + 1, packed, start, 0, 1, covariance, i, 0, n)
        return mean, covariance

    def fit(self, samples: "Any" = None) -> "PCA":
        """Rows given here replace the samples so far. A refit overwrites the results in place."""
        n, k = self.n_features, self.n_components
        if samples is not None:
            fresh = PCA(n, k)
            fresh.add(samples)
            model = fresh.fit()._model
            multiply(fresh._sums, 1, self._sums)  # as a kernel, it is refused during an `add`
            self._adopt(model)
            return self
        mean, covariance = self._moments()
        # Beside one huge variance, such as an outlier's, Jacobi keeps the small ones far better.
        w, V = lazy("_eigh").eigh(covariance, None, "jacobi")
        del covariance
        w = maximum(w[::-1], 0)
        components = V[:, n - k :].T[::-1]
        for i in range(k):
            row = components[i]
            # scikit-learn makes the very largest entry positive; eigh has settled the true ties.
            if -min(row.data) > 1.00001 * max(row.data):
                components[i] = -row
        total = lazy("_measures").norm(w, 1)
        self._adopt((mean, components, w[:k], w[:k] / (total or 1)))
        return self

    def _adopt(self, model: "Any") -> None:
        if not self._model:
            own = [part.copy() for part in model]
            transform = bind_projection("PCA.transform", "x", own[0], own[1])
            distance = _bind_distance(own[0], own[1], self._square)
            if not self._model:  # or a callback has fitted it meanwhile
                self._model, self.transform, self._distance = own, transform, distance
                self.mean_, self.components_ = own[:2]
                self.explained_variance_, self.explained_variance_ratio_ = own[2:]
        multiply(self.mean_, 1, self.mean_)  # refused if an interrupted kernel is reading it
        # With no loop or branch in between, no callback can see half of a model.
        memoryview(self.mean_.data)[:] = model[0].data
        memoryview(self.components_.data)[:] = model[1].data
        memoryview(self.explained_variance_.data)[:] = model[2].data
        memoryview(self.explained_variance_ratio_.data)[:] = model[3].data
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
        out = matmul(scores, self.components_, out)
        add(out, self.mean_, out)
        if fits != self._fits:
            check(CHANGED, "PCA.inverse_transform")
        return out

    def residual(self, x: "Any") -> "Any":
        """The squared distance from x to its reconstruction; for several rows, a vector."""
        result = self._distance(x)
        value = result.data[0]  # before the branch, where a callback could replace it
        return value if result is self._square else result

    def _distance_once_fitted(self, x: "Any") -> Matrix:
        self._require_fit()
        return self._distance(x)

    def save(self, path: str) -> None:
        """The sums go too, so a loaded model can go on learning."""
        self._require_fit()
        # `map` takes no branch between the copies, so they are all of one moment.
        lazy("_stored").save(path, b"PCA ", list(map(snapshot, self._model + [self._sums])))

    @staticmethod
    def load(path: str) -> "PCA":
        stored = lazy("_stored").load(path, b"PCA ", _stored_shapes)
        pca = PCA(len(stored[0]), len(stored[1]))
        pca._sums.load(stored.pop())
        pca._adopt(stored)
        return pca
