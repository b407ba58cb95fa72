"""Learn how a healthy machine vibrates, and notice a fault that hardly changes the level."""

import random
from array import array
from math import pi, sin

from linalg32.pca import PCA

WINDOW = 24  # samples in one turn of the shaft


def read_turn(window: "array[int]", damaged: bool) -> None:
    """Stands in for your ADC: two harmonics that vary with the load, and a bearing's knock."""
    load, start = random.uniform(200, 400), random.uniform(0, 2 * pi)
    for i in range(WINDOW):
        angle = start + 2 * pi * i / WINDOW
        window[i] = round(2048 + load * (sin(angle) + 0.3 * sin(2 * angle)) + random.uniform(-8, 8))
    if damaged:
        window[random.randrange(WINDOW)] += 70


random.seed(3)
window = array("h", [0] * WINDOW)

pca = PCA(WINDOW, 4)  # a sine and a cosine for each harmonic
for _ in range(150):
    read_turn(window, False)
    pca.add(window)
pca.fit()
pca.save("machine.pca")
print("4 components explain %.2f%% of the variance" % (100 * sum(pca.explained_variance_ratio_)))

# Set the alarm from healthy turns that the model has not seen.
limit = 0.0
for _ in range(40):
    read_turn(window, False)
    limit = max(limit, 2 * pca.residual(window))

swings, residuals = [], []
for turn in range(90):
    read_turn(window, damaged=turn >= 60)
    swings.append(max(window) - min(window))
    residuals.append(pca.residual(window))
alarms = [turn for turn in range(90) if residuals[turn] > limit]
print("%d alarms, the first at turn %d" % (len(alarms), alarms[0]))
