"""The sweeps of the one-sided Jacobi SVD. Every float operation allocates, so they are spared.

Here a set is a list of vectors, and the indices of the entries in each.
"""

from math import atan2, cos, ldexp, sqrt, tan

from .lines import dot, scale

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NEGLIGIBLE = ldexp(1, -100)  # a squared length
# Well under that, so that a vector left alone on an estimate of its length is never kept.
_LEFT_ALONE = NEGLIGIBLE / 16
_LARGE = ldexp(1, 40)


def orthogonalize(
    arrays: "Any", squares: "Any", tolerance: float, limit: int
) -> "tuple[int, float]":
    """Rotate the lines of the first (array, lines) until orthogonal, and a second's alike.

    Their squared lengths go into `squares`. Returns the number of sweeps and an estimate of the
    largest cosine that is left.
    """
    sets = work = [_as_set(x, lines) for x, lines in arrays]
    count, inner = len(sets[0][0]), dot
    if _has_room_to_pack(count * len(sets[0][1])):
        work, inner = [_pack(*sets)], _real_dot
    w, along = work[0]
    records: Any = [[0.0, 1.0, j] for j in range(count)]  # squared length, scale, number
    done, left = 0, 1.0
    while done < limit and left > tolerance:
        # The updated squares are good enough unless nearly parallel vectors have cancelled.
        for record in records if left > 0.25 else ():
            _, size, j = record
            record[0] = inner(w[j], along, w[j], along) * size * size
        done, left = done + 1, _sweep(work, inner, records[:], tolerance)
    for record in records:
        if work is sets:
            _apply_scale(sets, record)
        else:
            _unpack(sets, w, record)
    vectors, along = sets[0]
    for j, x in enumerate(vectors):
        squares[j] = dot(x, along, x, along)
    return done, left


def _sweep(sets: "Any", inner: "Any", waiting: "list[Any]", tolerance: float) -> float:
    """Rotate every pair once.

    A vector is what is stored times its scale. A rotation leaves its cosine in the scales, which
    saves a third of the work (Gentleman 1973).
    """
    w, along = sets[0]
    bar = worst_overlap = tolerance * tolerance
    worst_turn = 0.0
    while waiting:
        waiting.sort()  # taking the longest first saves sweeps (de Rijk 1989)
        pivot = waiting.pop()
        for other in reversed(waiting):
            first, p_scale, p = pivot
            second, q_scale, q = other
            if second < _LEFT_ALONE:
                break
            between = inner(w[p], along, w[q], along) * p_scale * q_scale
            overlap = (between / first) * (between / second)  # the squared cosine
            if overlap <= bar:
                continue
            turn = 0.5 * atan2(between + between, first - second)
            c, t, ratio = cos(turn), tan(turn), q_scale / p_scale
            for vectors, indices in sets:
                _shear(vectors[p], vectors[q], indices, t * ratio, t / ratio)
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


def _shear(x: "Any", y: "Any", indices: range, up: float, down: float) -> None:
    for i in indices:
        first = x[i]
        second = y[i]
        x[i] = first + second * up
        y[i] = second - first * down


def _apply_scale(sets: "Any", record: "list[Any]") -> None:
    for vectors, indices in sets:
        scale(vectors[record[2]], indices, record[1])
    record[1] = 1.0


def _as_set(x: "Any", lines: "list[range]") -> "Any":
    entries, first = memoryview(x), lines[0]
    return [entries[line.start :] for line in lines], range(0, first.stop - first.start, first.step)


def _has_room_to_pack(entries: int) -> bool:
    """Packed entries take 20 bytes each, and the sweeps need room for their spent floats."""
    try:
        return entries <= 256 or (entries <= 4096 and bool(bytearray(60 * entries)))
    except MemoryError:
        return False


def _pack(long: "Any", short: "Any" = ((), ())) -> "Any":
    """Two sets as the real and imaginary parts of one, so that one operation turns both."""
    packed = [[x[i] + 0j for i in long[1]] for x in long[0]]
    for z, y in zip(packed, short[0]):
        at = 0
        for i in short[1]:
            if y[i]:
                z[at] += 1j * y[i]
            at += 1
    return packed, range(len(long[1]))


def _unpack(sets: "Any", packed: "Any", record: "list[Any]") -> None:
    _, size, j = record
    for part, (vectors, indices) in enumerate(sets):
        x, z, at = vectors[j], packed[j], 0
        for i in indices:
            x[i] = (z[at].imag if part else z[at].real) * size
            at += 1


def _real_dot(x: "Any", xs: range, y: "Any", ys: range) -> float:
    """The dot product of the real parts of two packed vectors."""
    total = 0j
    for i in xs:
        total += x[i] * y[i]
    # The imaginary parts are near unit vectors, so what they add to a large sum is lost in it.
    if abs(total.real) < _LARGE:
        total = 0j
        for i in xs:
            total += x[i].real * y[i]
    return total.real
