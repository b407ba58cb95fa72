"""The amplitude, phase and offset of a tone of known frequency, by least squares on 32 samples."""


def make(np):
    t = np.linspace(0, 0.031, 32)

    def step(found, samples, hertz):
        angles = 2 * np.pi * hertz[0] * t
        A = np.column_stack((np.cos(angles), np.sin(angles), np.ones(32)))
        c = np.linalg.lstsq(A, samples, rcond=None)[0]
        found[0] = np.hypot(c[0], c[1])
        found[1] = np.arctan2(c[1], c[0])
        found[2] = c[2]

    return step, (np.zeros(3), 1.5 * np.cos(2 * np.pi * 50 * t - 0.4) + 0.3, np.array([50.0]))
