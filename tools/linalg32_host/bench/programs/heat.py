"""Heat spreading over a 12x12 plate with a thermostat: a stencil made of shifted slices."""


def make(np):
    def step(T, heater):
        inner = T[1:-1, 1:-1]
        around = T[:-2, 1:-1] + T[2:, 1:-1] + T[1:-1, :-2] + T[1:-1, 2:]
        inner += 0.2 * (around - 4 * inner) + heater * np.clip(60 - inner, 0, 5)
        T[0] = T[1]

    heater = np.zeros((10, 10))
    heater[3:6, 4:8] = 0.1
    return step, (np.full((12, 12), 20.0), heater)
