"""Sums of a quadric's terms, with the most suspect samples held back.

A sample that has gone into the sums cannot come out again. So the 32 that lie furthest from a
rough fit wait in a store, and each new sample pushes only the tamest into the sums. The rough fit
is first a sphere about the medians, then the sphere of the sums, and then their quadric.

`sums` has the layout of givens.py.
"""

from array import array
from math import isfinite, ldexp

from ..._statuses import ARGUMENT, NOT_FINITE, OK, RANGE
from ..binding.storage import Dense
from ..lines import dot, finite, largest
from .givens import add_row, rotate_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HELD = 32
_TERMS, _SPHERE_TERMS = 10, 4
_LAST, _AREA = _TERMS - 1, _TERMS * _TERMS  # the others are fitted to the last term
# In `store`: how many are held, where terms are measured from, the lowest score, how stale the
# rough fit is, what a tame sample adds to that, the fit's factors, the scores, and all x, y and z.
_COUNT, _ORIGIN, _BAR, _STALENESS, _STEP, _FACTORS, _SCORES, _AXES = 0, 1, 4, 5, 6, 7, 16, 48
# Then how many samples to pass over before the next is kept, and between two that are; how many are
# kept, and those.
_WAIT, _GAP, _KEPT_COUNT, _KEPT, _MOST_KEPT = 144, 145, 146, 147, 96
_SURPRISE = 0.087  # twelve samples that are held back make the fit stale
_PATIENCE = 16  # and so do this many more tame ones than the sums hold
_SPHERE_FROM, _QUADRIC_FROM = 11.5, 47.5  # samples in the sums
_LARGEST_SAMPLE = 1e16
_WORST_SCORE = ldexp(1, 126)
_DEPENDENT = ldexp(1, -12)  # a term that the others explain this well is left out of the fit


def _terms(x: "Any", sample: "Any") -> "Any":
    u, v, w = (sample[i] - x[_ORIGIN + i] for i in range(3))
    uu, vv, ww = u * u, v * v, w * w
    return array("f", (1, u, v, w, u * v, u * w, v * w, uu - vv, uu + vv - 2 * ww, uu + vv + ww))


def _held_terms(x: "Any", i: int) -> "Any":
    return _terms(x, [x[_AXES + axis * _HELD + i] for axis in range(3)])


def _score(x: "Any", row: "Any") -> float:
    misfit = abs(dot(row, range(_LAST), x, range(_FACTORS, _SCORES)) - row[_LAST])
    return misfit if misfit < _WORST_SCORE else _WORST_SCORE


def _median(values: "Any") -> float:
    return sorted(values)[len(values) // 2]


def _fit(x: "Any", triangle: "Any", terms: int) -> None:
    p = array("f", (0,) * _LAST)
    for i in range(terms - 1, -1, -1):
        start = _TERMS * i
        pivot = triangle[start + i]
        if abs(pivot) > _DEPENDENT * largest(triangle, range(i, start + i + 1, _TERMS)):
            known = dot(triangle, range(start, start + terms), p, range(terms))
            p[i] = (triangle[start + _LAST] - known) / pivot
            if not isfinite(p[i]):
                p[i] = 0
    x[_FACTORS:_SCORES] = p


def _review(x: "Any", count: int, sums: "Any") -> None:
    """Renew the rough fit, and score the held samples again."""
    for i in range(_TERMS):
        rotate_row(sums, _TERMS * i, sums, _AREA, _TERMS)
    summed = sums[_AREA] * sums[_AREA]  # the first term is 1
    if summed < 0.5:
        for axis in range(3):
            start = _AXES + axis * _HELD
            x[_ORIGIN + axis] = _median(x[start : start + count])
        x[_FACTORS:_SCORES] = array("f", (0,) * _LAST)
        x[_FACTORS] = _median([_held_terms(x, i)[_LAST] for i in range(count)])
    if summed > _SPHERE_FROM:
        _fit(x, sums[_AREA : 2 * _AREA], _LAST if summed > _QUADRIC_FROM else _SPHERE_TERMS)
    for i in range(count):
        x[_SCORES + i] = _score(x, _held_terms(x, i))
    x[_STALENESS], x[_STEP] = 0, 1 / (summed + _PATIENCE)


def _keep(x: "Any", sample: "Any") -> None:
    """Keep samples at even steps: when there is no room left, every other one."""
    x[_WAIT] -= 1
    if x[_WAIT] >= 0:
        return
    count = int(x[_KEPT_COUNT])
    for axis in range(3):
        x[_KEPT + 3 * count + axis] = sample[axis]
    count += 1
    if count == _MOST_KEPT:
        count, x[_GAP] = count // 2, 2 * x[_GAP] + 1
        for i in range(3 * count):
            x[_KEPT + i] = x[_KEPT + i + i // 3 * 3 + 3]
    x[_KEPT_COUNT], x[_WAIT] = count, x[_GAP]


def _check(store: "Any") -> int:
    return OK if 0 <= store.data[_COUNT] <= _HELD else ARGUMENT


def ellipsoid_add(xyz: "Any", store: "Any", sums: "Any") -> int:
    """Zeros before the first other sample are passed over."""
    status = _check(store)
    if status:
        return status
    sample, count = xyz.data, int(store.data[_COUNT])
    if not finite(sample):
        return NOT_FINITE
    if not max(map(abs, sample)) < _LARGEST_SAMPLE:
        return RANGE
    if not (count or any(sample)):
        return OK
    # Copies, so that Ctrl-C and callbacks find the two in step.
    x, own = store.data[:], Dense(sums.data[:], sums.shape)
    row = _terms(x, sample)
    score, place = _score(x, row), count
    if count < _HELD:
        x[_COUNT], x[_STALENESS] = count + 1, 1
    else:
        is_suspect = score > x[_BAR]
        if is_suspect:
            place = min(range(_HELD), key=lambda i: x[_SCORES + i])
            row = _held_terms(x, place)
        x[_STALENESS] += _SURPRISE if is_suspect else x[_STEP]
        status = add_row(row, own, 1)
        if status:
            return status
    if place < _HELD:
        x[_SCORES + place] = score
        for axis in range(3):
            x[_AXES + axis * _HELD + place] = sample[axis]
    if x[_COUNT] == _HELD and (place < _HELD or x[_STALENESS] >= 1):
        if x[_STALENESS] >= 1:
            _review(x, _HELD, own.data)
        x[_BAR] = min(x[_SCORES:_AXES])
    _keep(x, sample)
    memoryview(store.data)[:], memoryview(sums.data)[:] = x, own.data
    return OK


def ellipsoid_held(store: "Any", sums: "Any", rows: "Any") -> int:
    status = _check(store)
    if status or not store.data[_COUNT] >= 1:
        return status or ARGUMENT
    x, count = store.data, int(store.data[_COUNT])
    _review(x, count, sums.data)
    for at, i in enumerate(sorted(range(count), key=lambda i: (x[_SCORES + i], i))):
        memoryview(rows.data)[_TERMS * at : _TERMS * (at + 1)] = _held_terms(x, i)
    return OK
