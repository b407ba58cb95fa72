"""Roll, pitch and yaw from an accelerometer and a calibrated magnetometer."""

import random
from array import array
from math import cos, radians, sin

import linalg32 as la
from linalg32.align import Wahba

DIP = radians(60)  # of the Earth's field, where you are
# What the two sensors read when level and facing north: x north, y east, z down.
WORLD = la.array([[0, 0, -1], [cos(DIP), 0, sin(DIP)]])


def read_sensors(raw: "array[int]", angles: "list[float]") -> None:
    """Stands in for your drivers: three counts from each sensor, with 0.5% of noise."""
    R = la.eye(3)
    for axis in range(3):
        c, s, turn = cos(radians(angles[axis])), sin(radians(angles[axis])), la.eye(3)
        i, j = (axis + 1) % 3, (axis + 2) % 3
        turn[i, i], turn[i, j], turn[j, i], turn[j, j] = c, -s, s, c
        R = turn @ R
    for i, value in enumerate((WORLD @ R).ravel()):
        raw[i] = round((value + random.uniform(-0.005, 0.005)) * (16384 if i < 3 else 500))


wahba = Wahba(2, normalize=True)  # the two sensors have different units
weights = la.array([4, 1])  # trust gravity more than the magnetic field


def estimate(roll_pitch_yaw: la.Matrix, raw: "array[int]") -> None:
    wahba.run(raw, WORLD, weights)
    R = wahba.R  # turns the sensor's axes into the world's
    sines = la.array([R[2, 1], -R[2, 0], R[1, 0]])
    cosines = la.array([R[2, 2], la.norm(R[2, 1:]), R[0, 0]])
    roll_pitch_yaw[:] = la.degrees(la.arctan2(sines, cosines))


random.seed(2)
raw = array("h", [0] * 6)
fast_estimate = la.plan(estimate, la.zeros(3), raw)

truth, found = la.zeros((60, 3)), la.zeros((60, 3))
for i in range(60):
    angles = [40 * sin(i / 6), 25 * cos(i / 9), 4.0 * i - 120]
    read_sensors(raw, angles)
    fast_estimate(found[i], raw)
    truth[i] = angles

worst = abs(found - truth).max(axis=0)
print("largest error: roll %.2f, pitch %.2f, yaw %.2f degrees" % tuple(worst))
