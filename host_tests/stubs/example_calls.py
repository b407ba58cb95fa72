"""An expression for every name in the stubs, and arguments that each callable accepts."""

from dataclasses import dataclass
from inspect import Parameter

from public_names import MODULES, Name, names_in, public

# It runs on the board and on the host, and mypy reads it. No default gives what another value does.
SETUP = """
from array import array
import linalg32 as la
import linalg32
from linalg32.fit import Calibration, Ellipsoid, LeastSquares
from linalg32.pca import PCA

S = la.array([[0.9, 0.2, -0.1], [0.2, 0.5, 0.3], [-0.1, 0.3, 0.7]])
tall = la.array([[0.1, 0.8], [0.4, -0.3], [0.7, 0.6], [-0.2, 0.5]])
v, w = la.array([0.3, 0.8, 0.45]), la.array([0.2, 0.6, 0.7])
signs = [[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
sphere = la.vstack([la.array(signs) / 3**0.5, la.eye(3), -la.eye(3)]) * [1, 2, 3]
svd, eigh, eig = la.SVD(3, 3), la.Eigh(3), la.Eig(3)
lu, cholesky, qr = la.LU(3), la.Cholesky(3), la.QR(3, 3)
svd.run(S); eigh.run(S); eig.run(S); lu.run(S); cholesky.run(S); qr.run(S)
la.save("saved.npy", S)
PCA(3, 2).fit(sphere).save("pca.bin")
Calibration(v, S).save("calibration.bin")

def line() -> LeastSquares:
    model = LeastSquares(3)
    model.add(S, v)
    model.solve()
    return model

def ellipsoid() -> Ellipsoid:
    model = Ellipsoid()
    model.add(sphere)
    return model
"""
INSTANCES = {
    "Matrix": "tall.copy()",
    "ComplexMatrix": "eig.V",
    **{name: name.lower() for name in ("SVD", "Eigh", "Eig", "LU", "Cholesky", "QR")},
    "LeastSquares": "line()",
    "Polynomial": "linalg32.fit.polyfit(v, w, 1)",
    "Ellipsoid": "ellipsoid()",
    "Calibration": "Calibration(v, S)",
    "PCA": "PCA(3, 2).fit(sphere)",
    "finfo": "linalg32.numpy.finfo(float)",
    "Wahba": "linalg32.align.Wahba(3)",
    "IncrementalSVD": "linalg32.large.IncrementalSVD(3, 1)",
}
_BY_PARAMETER = {
    "S": "a A b q r re source target arr matrix",
    "w": "z x1 x2 ar ary array test_elements",
    "v": "x v p f xyz row offset chebyshev element columns rows y fp condition",
    "3": "n m M N n_features count",
    "2": "shape k deg repeats reps n_components",
    "1": "indices_or_sections pad_width axis shift obj indices fill_value value alpha start",
    "4": "stop",
    "0.5": "val",
    "[v, w]": "arrays",
    "tall": "values",
    "tall.T": "bands",
    "S * 0": "im",
    "int": "dtype",
}
_ARGUMENTS = {name: text for text, names in _BY_PARAMETER.items() for name in names.split()}
_BY_CALLABLE = {
    "svd svdvals qr norm pinv cumsum cumprod sort argsort diff tril triu flip roll": ["tall"],
    "cov fliplr flipud corrcoef": ["tall"],
    "sqrt log log2 log10 expand_dims convolve correlate searchsorted": ["v"],
    "lowrank": ["la.ones((3, 3))"],
    "cond": ["S"],
    "matmul": ["tall", "tall.T"],
    "digitize": ["v", "[0.3, 0.5]"],
    "bincount": ["[0, 2, 2]"],
    "finfo": ["float"],
    "insert": ["v", "1", "2"],
    "power": ["v"],
    "view": ["array('f', [1, 2])"],
    "reshape": ["tall", "8"],
    "Matrix.reshape": ["8"],
    "Matrix.item": ["1"],
    "Matrix.dot": ["tall.T"],
    "copy_block": ["v", "S.copy()"],
    "add_scaled": ["w.copy()"],
    "fill_diagonal": ["S.copy()"],
    "quantile percentile": ["tall", "0.5"],
    "interp": ["v", "[0.4, 0.5, 0.6]"],
    "ix_": ["[0, 1]", "[1]"],
    "multi_dot": ["[S, S]"],
    "solve_discrete_lyapunov": ["S / 2"],
    "randomized_svd": ["la.sin(la.arange(256) ** 2).reshape(16, 16)"],
    "LeastSquares.add": ["v", "1"],
    "PCA.inverse_transform": ["[1, 2]"],
    "plan": ["lambda: S @ S"],
    "save PCA.save Calibration.save": ["'other'"],
    "load": ["'saved.npy'"],
    "PCA.load": ["'pca.bin'"],
    "Calibration.load Ellipsoid.load": ["'calibration.bin'"],
}
_FIRST = {name: texts for names, texts in _BY_CALLABLE.items() for name in names.split()}


@dataclass
class Use:
    expression: str
    name: Name
    key: str  # the name, with its class if it has one

    @property
    def required(self):
        """The text of the arguments that have no default."""
        parameters = self.name.signature.parameters.values()
        names = [p.name for p in parameters if p.default is p.empty and p.kind != p.VAR_POSITIONAL]
        first = [] if "cplx" in self.expression else _FIRST.get(self.key, [])
        return first + [_ARGUMENTS[name] for name in names[len(first) :]]

    @property
    def call(self):
        return self.with_arguments(self.required) if self.name.signature else self.expression

    def with_arguments(self, arguments):
        return f"{self.expression}({', '.join(arguments)})"

    def same_calls(self):
        """Other ways to write `call`: by keyword, and with the stub's defaults spelled out."""
        parameters = list(self.name.signature.parameters.values())
        if any(p.kind == p.VAR_POSITIONAL for p in parameters):
            return []
        defaults = [p for p in parameters if p.default not in (p.empty, ...)]
        by_keyword = [
            text if p.kind == p.POSITIONAL_ONLY else f"{p.name}={text}"
            for p, text in zip(parameters, self.required, strict=False)
        ]
        by_place = [repr(p.default) for p in defaults if p.kind != Parameter.KEYWORD_ONLY]
        one_by_one = [[*self.required, f"{p.name}={p.default!r}"] for p in defaults]
        ways = [by_keyword, self.required + by_place, *one_by_one]
        return [self.with_arguments(way) for way in ways if way != self.required]


def classes():
    found = [name for module in MODULES for name in public(names_in(module)).values()]
    found.append(names_in("linalg32._complex_matrix")["ComplexMatrix"])
    return {name.name: name for name in found if name.members}


def uses():
    """One for each function, class, member and constant, under the first name that it has."""
    found = {}
    for module in MODULES:
        for word, name in public(names_in(module)).items():
            found.setdefault(name, Use(f"{module}.{word}", name, word))
    return list(found.values()) + [
        Use(f"{INSTANCES[owner]}.{word}", name, f"{owner}.{word}")
        for owner, parent in classes().items()
        for word, name in public(parent.members).items()
    ]
