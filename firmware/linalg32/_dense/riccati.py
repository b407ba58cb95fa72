"""The algebraic Riccati equations, by doubling (Anderson 1978; Chu, Fan and Lin 2005).

What a guess lacks obeys another Riccati equation, with the closed loop for `a` and the residual for
`q`. Solving that again and again wins back the digits that doubling loses in float32.
"""

from math import exp, frexp, ldexp

import linalg32 as la

from .._functions import Matrix
from .._loading import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_shared = lazy("_dense.equations")
_DIED_OUT = 1e-5  # the terms that are left have its square
_MOST_BALANCING_PASSES = 40
# Multiples of the identity. Zero fails if r is singular, or if q does not see an unstable mode.
_GUESSES = (0, 1, 1e3)


def solve_discrete_are(a: "Any", b: "Any", q: "Any", r: "Any") -> Matrix:
    """The stabilising x = a.T x a - a.T x b inv(r + b.T x b) b.T x a + q."""
    return _solve(_Discrete("solve_discrete_are", a, b, q, r))


def solve_continuous_are(a: "Any", b: "Any", q: "Any", r: "Any") -> Matrix:
    """The stabilising x with a.T x + x a - x b inv(r) b.T x + q = 0."""
    return _solve(_Continuous("solve_continuous_are", a, b, q, r))


def _solve(equation: "Any") -> Matrix:
    for guess in _GUESSES:
        try:
            x = _shared.refine(la.eye(len(equation.a)) * guess, equation.correction)
            if x is not None and equation.is_stabilised_by(x):
                return x / equation.units / equation.units[:, None]
        except la.LinAlgError:
            pass  # an overflow or a singular step, which is how doubling diverges
    raise la.LinAlgError(
        "%s: found no stabilising solution. Within float32's precision, b must reach every mode "
        "that is not stable, and q must weigh every mode on the edge of stability" % equation.name
    )


class _Equation:
    """The checked operands, with each state in a unit that brings the solution near 1."""

    def __init__(self, name: str, a: "Any", b: "Any", q: "Any", r: "Any") -> None:
        given = _shared.operands(name, a=a, b=b, q=q, r=r)
        n, m = len(given["a"]), given["b"].shape[1]
        for key, shape in ("b", (n, m)), ("q", (n, n)), ("r", (m, m)):
            _shared.require_shape(name, key, given[key], shape)
            # The exact test first, since is_symmetric loads a pack.
            if key != "b" and la.any(given[key] != given[key].T):
                if not la.is_symmetric(given[key]):
                    raise ValueError("%s: %s is not symmetric" % (name, key))
                given[key] = _shared.symmetric_part(given[key])
        self.name = name
        self.a, self.b, self.q, self.r = [given[key] for key in "abqr"]
        self.units = units = _balancing_units(self.a, self.reach(), self.q)
        self.a = self.a * units / units[:, None]
        self.b = self.b / units[:, None]
        self.q = self.q * units * units[:, None]

    def reach(self) -> Matrix:
        """About b inv(r) b.T: how cheaply the inputs move the states."""
        raise NotImplementedError


class _Discrete(_Equation):
    def reach(self) -> Matrix:
        costs = abs(la.diagonal(self.r + self.b.T @ self.q @ self.b))
        return self.b / la.where(costs, costs, 1) @ self.b.T

    def _feedback(self, x: Matrix) -> "tuple[Matrix, Matrix, Matrix]":
        """The inputs' cost, the gain, and the closed loop less the identity."""
        weighted = self.b.T @ x
        cost = self.r + weighted @ self.b
        gain = la.solve(cost, weighted @ self.a)
        return cost, gain, self.a - la.eye(len(x)) - self.b @ gain

    def correction(self, x: Matrix) -> Matrix:
        cost, gain, step = self._feedback(x)
        residual = _shared.change_in_a_step(step, x) + self.q + gain.T @ self.r @ gain
        return _double(step + la.eye(len(x)), self.b @ la.solve(cost, self.b.T), residual)

    def is_stabilised_by(self, x: Matrix) -> bool:
        moves = la.eigvals(self._feedback(x)[2])  # the poles less 1
        growth = moves.real * (moves.real + 2) + moves.imag * moves.imag
        return la.max(growth) < -4 * _shared.EPS


class _Continuous(_Equation):
    def reach(self) -> Matrix:
        try:
            return self.b @ la.solve(self.r, self.b.T)
        except la.LinAlgError:
            raise la.LinAlgError(self.name + ": r is singular, or too small")

    def correction(self, x: Matrix) -> Matrix:
        gain = la.solve(self.r, self.b.T @ x)
        loop, reach, identity = self.a - self.b @ gain, self.reach(), la.eye(len(x))
        moved = x @ loop
        residual = moved + moved.T + self.q + gain.T @ self.r @ gain
        # Cayley's transform gives a discrete equation. It loses least about the final poles' mean
        # size, and must keep clear of the poles that are still unstable.
        logarithm = la.slogdet(la.block([[loop, -reach], [-residual, -loop.T]]))[1]
        rate = max(exp(logarithm / (2 * len(x))), 2 * la.max(la.eigvals(loop).real))
        shifted = loop - identity * rate
        inverse = la.inv(shifted)
        joint = la.inv(shifted.T + residual @ inverse @ reach) * (2 * rate)
        return _double(identity + joint.T, inverse @ reach @ joint, joint @ residual @ inverse)

    def is_stabilised_by(self, x: Matrix) -> bool:
        poles = la.eigvals(self.a - self.reach() @ x)
        return la.max(poles.real) < -_shared.EPS * max(map(abs, poles))


def _double(a: Matrix, g: Matrix, h: Matrix) -> Matrix:
    """The x = a.T x inv(I + g x) a + h. Each pass doubles the horizon that h is the cost of."""
    identity, factors = la.eye(len(a)), la.LU(len(a))
    for _ in range(_shared.MOST_DOUBLINGS):
        g, h = _shared.symmetric_part(g), _shared.symmetric_part(h)
        if _shared.peak(a) < _DIED_OUT:
            return h
        factors.run(identity + g @ h)
        loop = factors.solve(a)
        a, g, h = a @ loop, g + a @ factors.solve(g) @ a.T, h + a.T @ h @ loop
    raise la.LinAlgError


def _balancing_units(a: Matrix, reach: Matrix, q: Matrix) -> Matrix:
    """Powers of two in which what drives each state is about as large as what it drives."""
    links, reach, q = abs(a - la.diag(la.diagonal(a))), abs(reach), abs(q)
    units = la.ones(len(a))
    # Without any cost, only the inputs can set the scale.
    least = 0 if la.any(q) else _shared.peak(a)
    for _ in range(_MOST_BALANCING_PASSES):
        inward = (links @ units + reach @ (1 / units)) / units
        outward = ((1 / units) @ links + q @ units) * units + least
        # A quarter of the gap, since all the states move at once.
        steps = [
            int((frexp(i)[1] - frexp(o)[1]) / 4) if i and o else 0 for i, o in zip(inward, outward)
        ]
        if not any(steps):
            break
        units = units * [ldexp(1, step) for step in steps]
    return units
