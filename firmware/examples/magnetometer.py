"""Calibrate a magnetometer: take out its offset (hard iron) and its distortion (soft iron)."""

import random
from array import array
from math import cos, sin, sqrt

import linalg32 as la
from linalg32.fit import Calibration, Ellipsoid

HARD_IRON = la.array([1450, -620, 2300])
SOFT_IRON = la.array([[560, 70, -20], [70, 410, 40], [-20, 40, 490]])


def read_sensor(raw: "array[int]") -> None:
    """Stands in for your driver: a sensor that is turned by hand, with 5 counts of noise."""
    z, angle = random.uniform(-1, 1), random.uniform(0, 6.283)
    across = sqrt(1 - z * z)
    field = SOFT_IRON @ [across * cos(angle), across * sin(angle), z] + HARD_IRON
    for axis in range(3):
        raw[axis] = round(field[axis] + random.uniform(-5, 5))


random.seed(1)
raw = array("h", [0, 0, 0])

ellipsoid = Ellipsoid()
for _ in range(300):
    read_sensor(raw)
    ellipsoid.add(raw)
ellipsoid.solve().save("compass.cal")

# From now on, after each start:
calibration = Calibration.load("compass.cal")
print("offset: %.1f %.1f %.1f counts" % tuple(calibration.offset))
print("radial error: %.2f%%" % (100 * calibration.rms))

field, before, after = la.zeros(3), la.zeros((120, 3)), la.zeros((120, 3))
for i in range(120):
    read_sensor(raw)
    calibration.apply(raw, out=field)
    before[i], after[i] = raw, field
strengths = la.norm(after, axis=1)
print("corrected field strength: %.3f to %.3f" % (strengths.min(), strengths.max()))
