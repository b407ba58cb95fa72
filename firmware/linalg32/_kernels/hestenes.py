"""The sweeps of the one-sided Jacobi SVD. Every float operation allocates, so they are spared."""

from math import cos, ldexp, sqrt, tan

from .jacobi import angle
from .lines import copy, dot, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NEGLIGIBLE = ldexp(1, -100)  # a squared length
_PACKED_ENTRIES = 1024  # they take 20 bytes each


def orthogonalize(sets: "Any", tolerance: float, limit: int) -> "tuple[int, float]":
    """Rotate the vectors of the first (array, lines) until orthogonal, and a second's alike.

    Returns the number of sweeps and an estimate of the largest cosine that is left.
    """
    count, length = len(sets[0][1]), len(sets[0][1][0])
    packed = count * length <= _PACKED_ENTRIES
    work = [(_pack(sets), rows(count, length))] if packed else sets
    (w, lines), inner = work[0], _real_dot if packed else dot
    # Each one's squared length, scale, number and line.
    vectors: Any = [[0.0, 1.0, j, lines[j]] for j in range(count)]
    done, left = 0, 1.0
    while done < limit and left > tolerance:
        # The updated squares are good enough unless nearly parallel vectors have cancelled.
        for vector in vectors if left > 0.25 else ():
            _, scale, _, line = vector
            vector[0] = inner(w, line, w, line) * scale * scale
        done, left = done + 1, _sweep(work, inner, vectors[:], tolerance)
    for vector in vectors:
        if packed:
            _unpack(sets, w, vector)
        else:
            _apply_scale(sets, vector)
    return done, left


def _sweep(sets: "Any", inner: "Any", waiting: "list[Any]", tolerance: float) -> float:
    """Rotate every pair once.

    A vector is what is stored times its scale. A rotation leaves its cosine in the scales, which
    saves a third of the work (Gentleman 1973).
    """
    w = sets[0][0]
    bar = worst_overlap = tolerance * tolerance
    worst_turn = 0.0
    while waiting:
        waiting.sort()  # taking the longest first saves sweeps (de Rijk 1989)
        pivot = waiting.pop()
        for other in reversed(waiting):
            first, p_scale, p, p_line = pivot
            second, q_scale, q, q_line = other
            if second < NEGLIGIBLE:
                break
            between = inner(w, p_line, w, q_line) * p_scale * q_scale
            overlap = (between / first) * (between / second)  # the squared cosine
            if overlap <= bar:
                continue
            turn = angle(first - second, between)
            c, t, ratio = cos(turn), tan(turn), q_scale / p_scale
            for x, lines in sets:
                _shear(x, lines[p], lines[q], t * ratio, t / ratio)
            shift = t * between
            pivot[0], pivot[1] = first + shift, p_scale * c
            other[0], other[1] = abs(second - shift), q_scale * c
            if p_scale < 0.25 or q_scale < 0.25:  # or what is stored could outgrow float32
                _apply_scale(sets, pivot)
                _apply_scale(sets, other)
            if overlap > worst_overlap:
                worst_overlap = overlap
            if turn * turn > worst_turn:
                worst_turn = turn * turn
    # A rotation disturbs the pairs already done by at most its sine times their cosines.
    return max(tolerance, worst_overlap, sqrt(worst_overlap * worst_turn))


def _shear(x: "Any", p: range, q: range, up: float, down: float) -> None:
    """(p, q) becomes (p + up q, q - down p)."""
    offset = q.start - p.start
    for i in p:
        j = i + offset
        first = x[i]
        second = x[j]
        x[i] = first + second * up
        x[j] = second - first * down


def _apply_scale(sets: "Any", vector: "list[Any]") -> None:
    _, scale, j, _ = vector
    for x, lines in sets:
        copy(x, lines[j], x, lines[j], scale)
    vector[1] = 1.0


def _pack(sets: "Any") -> "list[complex]":
    """The two sets as the real and imaginary parts of one, so that one operation turns both."""
    w, lines = sets[0]
    packed = [w[i] + 0j for line in lines for i in line]
    for v, v_lines in sets[1:]:
        for j, line in enumerate(v_lines):
            at = j * len(lines[0])
            for i in line:
                packed[at] += 1j * v[i]
                at += 1
    return packed


def _unpack(sets: "Any", packed: "list[complex]", vector: "list[Any]") -> None:
    _, scale, j, line = vector
    for part, (x, lines) in enumerate(sets):
        at = line.start
        for i in lines[j]:
            x[i] = (packed[at].imag if part else packed[at].real) * scale
            at += 1


def _real_dot(x: "list[complex]", xs: range, y: "list[complex]", ys: range) -> float:
    """The dot product of the real parts."""
    total, offset = 0j, ys.start - xs.start
    for i in xs:
        total += y[i + offset] * x[i].real
    return total.real
