"""A Givens update that loses nothing to rounding, for columns that are nearly dependent.

The triangle is the sum of a high and a low part. It changes by small steps, whose rounding the low
part keeps.

With forgetting, old rows fade while rounding is renewed by each new one, so at a steady set point
it would soon be all that is left of the other directions. There, what remains of a new entry once
the columns before it are taken out is dropped if it is only rounding.
"""

from math import sqrt

from ..._noise_level import noise_level
from ..lines import power_toward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def rotate_finely(row: "Any", x: "Any", forgetting: float) -> None:
    """Fade the triangle, whose low and then high part start `x`, and rotate the row into it."""
    w, keep = len(row), sqrt(forgetting)
    loss, noise = (forgetting - 1) / (1 + keep), 2 * noise_level(w) if forgetting < 1 else 0
    # For each entry: the largest term that has cancelled in it, and the largest in its column.
    cancelled, tallest, largest_sine = [abs(value) for value in row], [0.0] * w, 0.0
    for i in range(w):
        p, q = keep * x[(w + i) * w + i], row[i]
        c, s, spread = 1.0, 0.0, 0.0
        doubt = max(cancelled[i], largest_sine * tallest[i])
        if abs(q) > (noise * doubt if i < w - 1 else 0):
            factor = power_toward(max(abs(p), abs(q)))
            p, q = p * factor, q * factor
            length = sqrt(p * p + q * q)
            c, s = p / length, q / length
            spread, largest_sine = doubt * factor / length * c, max(largest_sine, abs(s))
        shrink = c * loss - s * s / (1 + c)  # c * keep - 1, without its cancellation
        for j in range(i, w):
            low, at = i * w + j, (w + i) * w + j
            old = x[at]
            step = c * keep * x[low] + shrink * old + s * row[j]
            x[at] = old + step
            x[low] = step - (x[at] - old)
            row[j] = c * row[j] - s * keep * old
            cancelled[j] = max(cancelled[j], spread * abs(x[at]))
            tallest[j] = max(tallest[j], abs(x[at]))
